#include "chat/time_column.h"

#include <cmath>

namespace uproar {
namespace {

constexpr std::size_t rowsLookedAt = 20'000;

/// Whether sorted numbers, if they were seconds, would make too long or too slow a chat to be believed.
bool mayBeMilliseconds(std::span<const double> numbers, bool areWhole)
{
    const double spacing
        = 2 * (numbers[numbers.size() * 3 / 4] - numbers[numbers.size() / 4]) / static_cast<double>(numbers.size());
    const bool areOverADay = numbers[numbers.size() / 2] > 24 * 3600;
    return areWhole ? areOverADay || (numbers.size() >= 8 && spacing > 120) : areOverADay && spacing > 60;
}

} // namespace

Result<std::size_t> placeNamed(const std::string& path, std::span<const std::string> headings,
                               const std::string& answer, bool mayBeNone)
{
    const auto named = std::ranges::find(headings, keyword(answer), keyword);
    const double number = parseNumber(answer).value_or(
        named == headings.end() ? -1 : static_cast<double>(named - headings.begin() + 1));
    if (number < (mayBeNone ? 0 : 1) || number > static_cast<double>(headings.size()))
        return failure("%1 has no column \"%2\"", path, excerpt(answer));
    return static_cast<std::size_t>(number) - 1;
}

Result<TimeColumn> TimeColumn::of(const std::string& path, const ChatAnswers& answers, const Table& table,
                                  std::size_t column, std::size_t dateColumn)
{
    TimeColumn times;
    times.m_column = column;
    times.m_dateColumn = dateColumn;
    UPROAR_CHECK(times.learnClock(path, answers, table));
    if (times.m_kind == Kind::spelled)
        UPROAR_CHECK(times.learnUnit(path, answers, table));
    return times;
}

std::string TimeColumn::dateIn(const Table& row) const
{
    return std::string(row.cell(m_dateColumn)).append(" ").append(row.cell(m_column));
}

Result<> TimeColumn::learnClock(const std::string& path, const ChatAnswers& answers, Table table)
{
    if (!table.next())
        return {};
    const std::string first(table.cell(m_column));
    m_firstDate = parseDate(first);
    if (answers.timeUnit == "clock" || (answers.timeUnit.empty() && DayClock().seconds(first))) {
        // A video's export may have the day on which each comment was sent beside its offset.
        constexpr double latestStart = 5 * 3600;
        const bool startsLate = DayClock().seconds(first) > latestStart || first.ends_with('M');
        bool staysLate = true;
        for (Table below = table; below.next() && below.line() - table.line() < 50;)
            staysLate = staysLate
                && (DayClock().seconds(below.cell(m_column)) > latestStart || DayClock().seconds(first) > 20 * 3600);
        if (!answers.timeUnit.empty() || (startsLate && staysLate)) {
            m_firstDate = parseDate(dateIn(table));
            m_kind = m_firstDate ? Kind::besideDate : Kind::timeOfDay;
        }
    }
    if (m_kind == Kind::timeOfDay && answers.timeUnit.empty() && !first.ends_with('M'))
        return askWhetherTimeOfDay(path, first);
    return {};
}

Result<> TimeColumn::learnUnit(const std::string& path, const ChatAnswers& answers, Table table)
{
    const std::string heading(table.heading(m_column));
    const std::string name = heading.empty() ? std::to_string(table.places()[m_column] + 1) : excerpt(heading);
    const Result<TimeSpelling> found = answers.decimalMark.empty() ? TimeSpelling::of(path, table, {m_column})
                                                                   : TimeSpelling({}, answers.decimalMark == "comma");
    if (!found)
        return unanswered(Question::Topic::decimalMark,
                          message("%1: the commas in the column \"%2\" could mark decimals or thousands", path, name),
                          "--decimal comma or --decimal point");
    const std::optional<double> unit = unitOf(answers.timeUnit.empty() ? heading : ' ' + answers.timeUnit);
    m_spelling = TimeSpelling(unit, found->hasDecimalComma());

    std::vector<double> numbers;
    for (const TimeSpelling bare({}, found->hasDecimalComma()); numbers.size() < rowsLookedAt && table.next();) {
        if (const auto number = table.cell(m_column).contains(':') ? std::nullopt : bare.seconds(table.cell(m_column)))
            numbers.push_back(*number);
    }
    std::ranges::sort(numbers);
    if (const auto ofDates = numbers.empty() ? std::nullopt : unitOfUnixTime(numbers[numbers.size() / 2]);
        ofDates && answers.timeUnit.empty()) {
        m_spelling = TimeSpelling(ofDates, found->hasDecimalComma());
        return {};
    }
    if (unit || numbers.empty())
        return {};

    const bool areWhole = std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); });
    constexpr double firstSerial = 36'526; // the year 2000, in a spreadsheet's days
    if (!areWhole && numbers.size() > 1 && numbers.front() > firstSerial && numbers.back() < 2 * firstSerial
        && numbers.back() - numbers.front() < 2)
        return failure("%1: the column \"%2\" holds a spreadsheet's day numbers. Format it like 2024-01-05 20:00:01, "
                       "and save it again",
                       path, name);
    if (mayBeMilliseconds(numbers, areWhole))
        return unanswered(Question::Topic::timeUnit,
                          message("%1: the column \"%2\" could count seconds or milliseconds", path, name),
                          "--time-unit s or --time-unit ms");
    return {};
}

std::optional<double> TimeColumn::secondsIn(const Table& row)
{
    if (m_kind == Kind::spelled)
        return m_spelling.seconds(row.cell(m_column));
    if (m_kind == Kind::besideDate)
        return unixTimeIn(dateIn(row));
    return m_day.seconds(row.cell(m_column)).transform([this](double time) {
        return time - *(m_firstOfDay = m_firstOfDay.value_or(time));
    });
}

void TimeColumn::describe(ChatOrigin& origin) const
{
    origin.utcOffset = m_firstDate ? m_firstDate->utcOffset : std::nullopt;
    origin.isWallClock = m_kind == Kind::timeOfDay;
}

} // namespace uproar
