#include "chat/fields.h"

#include "chat/chat_builder.h"
#include "table/text_file.h"
#include "table/time_text.h"

#include <charconv>
#include <cmath>

namespace uproar {

std::optional<Placement> placementOfMode(std::string_view mode)
{
    const double number = parseNumber(mode).value_or(1);
    if (number >= 7)
        return std::nullopt;
    if (number == 4 || mode == "bottom")
        return Placement::bottom;
    return number == 5 || mode == "top" ? Placement::top : Placement::scrolling;
}

std::uint32_t parseColour(std::string_view text)
{
    const bool hexadecimal = text.starts_with('#');
    text.remove_prefix(hexadecimal ? 1 : 0);
    std::uint32_t colour = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), colour, hexadecimal ? 16 : 10);
    if (error != std::errc() || end != text.data() + text.size())
        return white;
    if (colour > white && text.size() == 9) // some Bilibili files spell white 255255255
        return ((colour / 1'000'000 % 256) << 16U) | ((colour / 1000 % 1000 % 256) << 8U) | (colour % 1000 % 256);
    return colour & white;
}

std::optional<double> secondsIn(std::string_view number, double unit)
{
    return parseNumber(number).transform([unit](double count) { return count * unit; });
}

std::optional<double> unitOfUnixTime(double number)
{
    if (number <= earliestDate)
        return std::nullopt;
    return std::pow(1000.0, -std::floor(std::log(number / earliestDate) / std::log(1000.0)));
}

std::optional<double> unixTimeIn(std::string_view text)
{
    if (const std::optional<double> number = parseNumber(text))
        return unitOfUnixTime(*number).transform([&](double unit) { return *number * unit; });
    return parseDate(text).transform([](const Date& date) { return date.seconds; });
}

std::unexpected<Error> askWhetherTimeOfDay(const std::string& path, std::string_view firstTime)
{
    return unanswered(Question::Topic::timeUnit,
                      message("%1 begins at %2, which could be a time of day or an offset", path, excerpt(firstTime)),
                      "--time-unit clock for a time of day, or --time-unit s for an offset");
}

std::optional<double> DayClock::seconds(std::string_view text)
{
    constexpr double day = 24 * 3600;
    const std::size_t half = text.find_first_of("APap");
    std::optional<double> time = TimeSpelling().seconds(trimmed(text.substr(0, half)));
    if (!time || *time < 0 || *time >= day || std::ranges::count(text, ':') != 2)
        return std::nullopt;
    if (half != std::string_view::npos)
        time = std::fmod(*time, day / 2) + (text[half] == 'P' || text[half] == 'p' ? day / 2 : 0);
    // A smaller step back is a line of history, or the end of summer time.
    *time += day * std::floor(m_last / day);
    if (*time < m_last - (day / 2))
        *time += day;
    else if (*time > m_last + (day * 0.9) && m_last >= day)
        *time -= day;
    m_last = std::max(m_last, *time);
    return time;
}

void setPrice(Event& event, std::string_view price)
{
    constexpr std::string_view digits = "0123456789";
    const std::size_t first = price.find_first_of(digits);
    if (first == std::string_view::npos)
        return;
    const std::string_view written = price.substr(first, price.find_last_of(digits) + 1 - first);
    const std::size_t mark = written.find_last_of(".,");
    std::string number;
    for (std::size_t at = 0; at < written.size(); ++at) {
        if (digits.contains(written[at]))
            number += written[at];
        else if (at == mark && written.size() - at <= 3) // three digits after it are thousands
            number += '.';
    }
    event.amount = parseNumber(number).value_or(0);
    event.currency = std::string(trimmed(price.substr(0, first))).append(trimmed(price.substr(first + written.size())));
}

EventKind kindOfNotice(std::string_view name)
{
    if (name == "raid")
        return EventKind::raid;
    if (name.contains("paid_") || name.contains("Paid"))
        return EventKind::paid;
    return (name.contains("gift") || name.contains("Gift")) && !name.contains("edemption") ? EventKind::gift
                                                                                           : EventKind::notice;
}

std::optional<double> withBacklogInPlace(std::optional<double> offset, std::string_view shownTime)
{
    return offset == 0 && shownTime.starts_with('-') ? TimeSpelling().seconds(shownTime).value_or(0) : offset;
}

} // namespace uproar
