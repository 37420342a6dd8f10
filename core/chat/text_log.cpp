// Lines of "[time] name: text": Chatterino's logs, with the time of day, and TwitchDownloader's text export, with an
// offset or a date.

#include "chat/fields.h"
#include "chat/readers.h"
#include "table/time_text.h"

#include <QTimeZone>

#include <ranges>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

constexpr std::string_view sessionStart = "# Start logging at ";

struct LogLine {
    std::string_view time;
    std::string_view sender; // empty for a line of the system's
    std::string_view text;
};

bool isLogin(std::string_view word)
{
    return !word.empty()
        && std::ranges::all_of(word, [](unsigned char byte) { return std::isalnum(byte) != 0 || byte == '_'; });
}

/// Chatterino names senders by their logins, and writes its own lines alike but for that.
std::optional<LogLine> parseLine(std::string_view line, bool hasLogins)
{
    const std::size_t closing = line.substr(0, 48).find("] ");
    if (!line.starts_with('[') || closing == std::string_view::npos || !line.substr(0, closing).contains(':'))
        return std::nullopt;
    LogLine parsed{line.substr(1, closing - 1), {}, trimmed(line.substr(closing + 1))};
    const std::size_t colon = parsed.text.find(':');
    if (colon == std::string_view::npos || (colon + 1 < parsed.text.size() && parsed.text[colon + 1] != ' '))
        return parsed;
    // A login may follow its bearer's name in another script, or a channel.
    const std::string_view names = parsed.text.substr(0, colon);
    const std::size_t space = names.find(' ');
    if (space == std::string_view::npos || (!isLogin(names.substr(0, space)) && isLogin(names.substr(space + 1))))
        parsed = {parsed.time, names.substr(space + 1), parsed.text.substr(colon + 1)};
    else if (!hasLogins && colon <= 64)
        parsed = {parsed.time, names, parsed.text.substr(colon + 1)};
    return parsed;
}

/// Returns the login in Chatterino's notice of a timeout or a ban, and nothing for any other `notice`.
std::string_view findBannedLogin(std::string_view notice)
{
    const std::string_view login = notice.substr(0, notice.find(' '));
    const std::string_view rest = notice.substr(login.size());
    return rest.starts_with(" has been timed out") || rest.starts_with(" has been permanently banned") ? login : "";
}

/// Turns times of day into Unix time.
class SessionClock {
public:
    /// "2022-07-09 02:57:29 Tokyo Standard Time". A zone that has no known name is taken for this machine's.
    bool start(std::string_view header, ChatOrigin& origin)
    {
        QDateTime date = QDateTime::fromString(QString::fromUtf8(header.substr(0, 19)), Qt::ISODate);
        if (header.size() < 19 || !date.isValid())
            return false;
        const QByteArray name = QByteArrayView(trimmed(header.substr(19, 64))).toByteArray();
        const QByteArray fromWindows = QTimeZone::windowsIdToDefaultIanaId(name);
        if (!fromWindows.isEmpty() || name == "UTC" || name == "GMT")
            date.setTimeZone(QTimeZone(fromWindows.isEmpty() ? name : fromWindows));
        m_day = {};
        m_midnight = static_cast<double>(date.toSecsSinceEpoch()) - m_day.seconds(header.substr(11, 8)).value_or(0);
        if (!origin.zero)
            origin = {wallTimeAt(static_cast<double>(date.toSecsSinceEpoch())), true,
                      std::chrono::seconds(date.offsetFromUtc())};
        return true;
    }

    /// Without a header it counts from the first line.
    std::optional<double> seconds(std::string_view text)
    {
        return m_day.seconds(text).transform(
            [this](double time) { return *(m_midnight = m_midnight.value_or(-time)) + time; });
    }

private:
    std::optional<double> m_midnight;
    DayClock m_day;
};

/// For the first time of a log without a header. An offset starts near zero, or has no zero before its hours.
Result<bool> isTimeOfDay(std::string_view time, const Reading& reading)
{
    if (!reading.answers.timeUnit.empty() || time.ends_with('M'))
        return reading.answers.timeUnit == "clock" || time.ends_with('M');
    if (time.find(':') != 2 || time.starts_with("00") || !DayClock().seconds(time))
        return false;
    return askWhetherTimeOfDay(reading.file.path(), time);
}

} // namespace

bool looksLikeTextLog(std::string_view opening)
{
    return opening.starts_with(sessionStart)
        || std::ranges::any_of(std::views::split(opening, '\n') | std::views::take(50), [](const auto& text) {
               const std::optional<LogLine> line = parseLine(trimmed(std::string_view(text)), false);
               return line && !line->sender.empty() && line->time.find_first_of("0123456789") <= 1;
           });
}

Result<> readTextLog(const Reading& reading, ChatBuilder& chat)
{
    SessionClock clock;
    std::optional<bool> hasTimesOfDay;
    for (std::optional<std::string_view> whole; !chat.mustStop() && (whole = reading.file.nextLine());) {
        const std::string_view text = trimmed(*whole);
        const std::optional<LogLine> line = parseLine(text, hasTimesOfDay == true);
        if (text.starts_with(sessionStart) && clock.start(text.substr(sessionStart.size()), chat.origin()))
            hasTimesOfDay = true;
        else if (!line && !text.empty() && !text.starts_with('#'))
            chat.skipUnreadable();
        if (!line)
            continue;
        if (!hasTimesOfDay) {
            UPROAR_TRY(isSo, isTimeOfDay(line->time, reading));
            hasTimesOfDay = chat.origin().isWallClock = isSo;
        }
        const bool hasDate = line->time.size() >= 19;
        const std::optional<double> time
            = *hasTimesOfDay && !hasDate ? clock.seconds(line->time) : TimeSpelling().seconds(line->time);
        if (line->sender.empty()) {
            chat.add(time, Event{.text = std::string(line->text)});
            chat.add(time, Removal{.authorKey = hashId(findBannedLogin(line->text))});
        } else {
            chat.add(time,
                     Comment{.text = std::string(line->text),
                             .sender = std::string(line->sender),
                             .authorKey = hashId(line->sender)});
        }
    }
    if (hasTimesOfDay == true)
        chat.setFormat("chatterino");
    return {};
}

} // namespace uproar
