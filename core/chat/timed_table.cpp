#include "chat/timed_table.h"

#include "chat/time_column.h"
#include "table/text_file.h"

#include <QRegularExpression>

namespace uproar {
namespace {

enum : std::size_t { whenColumn, valueColumn, dayColumn };

const std::vector<Column> timedColumns{
    {{"offset", "seconds", "videotime", "time", "timestamp", "datetime", "timecode", "createdat", "ordertime", "时间",
      "下单时间", "订单创建时间", "创建时间"},
     true},
    {{"value", "count", "orders", "quantity", "amount", "total", "viewers", "数值", "数量", "金额"}},
    {{"date", "day", "日期"}}};

Result<std::string> textOfTable(const std::string& path, const std::string& encoding)
{
    UPROAR_TRY(file, TextFile::open(path, encoding));
    const Result<std::string> text = file.validRest();
    return file.hasInvalidBytes() && encoding.empty() ? askForEncoding(path) : text;
}

Result<Table> timedTableIn(const std::string& path, std::string_view text)
{
    std::optional<Table> table
        = Table::find(text, timedColumns).or_else([&] { return Table::guess(text, timedColumns); });
    if (!table || !Table(*table).next())
        return failure("%1 is no table with a heading and rows below it", path);
    return *table;
}

/// Without a currency's sign. Empty for anything else.
std::string digitsIn(std::string_view cell)
{
    static const QRegularExpression amount(
        QStringLiteral(R"(^(-?)[A-Z]{0,3}\p{Sc}? ?(-?\d[\d.,\s']*(?:[Ee][-+]?\d+)?)(?:\p{Sc}|元|[A-Z]{3})?$)"),
        QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch match
        = amount.match(QString::fromUtf8(cell).normalized(QString::NormalizationForm_KC));
    return (match.captured(1) + match.captured(2))
        .removeIf([](QChar unit) { return unit.isSpace() || unit == u'\''; })
        .toStdString();
}

Result<> placeColumns(const std::string& path, const ChatAnswers& answers, Table& table)
{
    const std::vector<std::string> headings = table.headings();
    const auto lacks = [&](std::size_t column) { return table.places()[column] >= headings.size(); };
    for (const auto& [column, answer] :
         {std::pair(whenColumn, answers.timeColumn), std::pair(valueColumn, answers.textColumn)}) {
        if (answer.empty())
            continue;
        UPROAR_TRY(place, placeNamed(path, headings, answer, column == valueColumn));
        table.place(column, place);
    }
    Table first = table;
    std::ignore = first.next();
    std::vector<std::size_t> clocks;
    for (std::size_t place = 0; place < first.cells().size(); ++place) {
        if (const std::string_view cell = trimmed(first.cells()[place]);
            cell.contains(':') && TimeSpelling().seconds(cell))
            clocks.push_back(place);
    }
    if (lacks(whenColumn) && clocks.size() != 1)
        return unanswered(Question::Topic::columns, message("%1 does not say which column holds the time", path),
                          "--time-column, with a heading or a number from 1");
    if (lacks(whenColumn))
        table.place(whenColumn, clocks.front());
    // A number beside the time is a value, unless it is an order's number.
    if (const std::size_t other = table.places()[whenColumn] == 0 ? 1 : 0; lacks(valueColumn)
        && answers.textColumn.empty() && first.cells().size() == 2 && headings.size() == 2
        && !digitsIn(trimmed(first.cells()[other])).empty()
        && !QString::fromStdString(keyword(headings[other]))
                .contains(QRegularExpression(QStringLiteral("(id|no|number|order|号)$"))))
        table.place(valueColumn, other);
    return {};
}

Result<char> decimalMarkOf(const std::string& path, const ChatAnswers& answers, Table table)
{
    if (!answers.decimalMark.empty())
        return answers.decimalMark == "comma" ? ',' : '.';
    bool isOpen = false;
    while (table.next()) {
        const std::string digits = digitsIn(table.cell(valueColumn));
        const std::size_t last = digits.find_last_of(".,");
        if (last != std::string::npos
            && (digits.size() - last != 4 || digits.find_first_of(".,") != digits.find(digits[last])))
            return digits[last];
        isOpen = isOpen || (last != std::string::npos && table.separator() != ',');
    }
    if (isOpen)
        return unanswered(Question::Topic::decimalMark,
                          message("%1: the marks in the column \"%2\" could stand before decimals or thousands", path,
                                  excerpt(table.heading(valueColumn))),
                          "--decimal comma or --decimal point");
    return '.';
}

} // namespace

Result<TimedTable> readTimedTable(const std::string& path, const ChatAnswers& answers)
{
    UPROAR_TRY(text, textOfTable(path, answers.encoding));
    UPROAR_TRY(table, timedTableIn(path, text));
    UPROAR_CHECK(placeColumns(path, answers, table));
    UPROAR_TRY(times, TimeColumn::of(path, answers, table, whenColumn, dayColumn));
    UPROAR_TRY(mark, decimalMarkOf(path, answers, table));
    ChatOrigin origin;
    times.describe(origin);

    const bool hasValues = table.places()[valueColumn] < table.headings().size();
    TimedTable found{.valueHeading = std::string(table.heading(valueColumn))};
    for (DayClock day; table.next();) {
        std::string digits = hasValues ? digitsIn(table.cell(valueColumn)) : "1";
        std::erase(digits, mark == '.' ? ',' : '.');
        std::ranges::replace(digits, ',', '.');
        const std::optional<double> value = parseNumber(digits);
        const std::optional<double> time
            = origin.isWallClock ? day.seconds(table.cell(whenColumn)) : times.secondsIn(table);
        if (time && value && std::abs(*value) < 1e15 && !table.isOverlong())
            found.rows.push_back({*time, *value});
        else
            ++found.skipped;
    }
    if (found.rows.empty())
        return failure(hasValues ? R"(%1 has no row with a time in "%2" and a number in "%3")"
                                 : "%1 has no row with a time in \"%2\"",
                       path, excerpt(table.heading(whenColumn)), excerpt(found.valueHeading));
    if (origin.isWallClock)
        found.clock = TimedTable::Clock::timeOfDay;
    else if (!isWithinLimit(found.rows[found.rows.size() / 2].seconds))
        found.clock = TimedTable::Clock::date;
    return found;
}

Result<std::vector<std::string>> headingsOfTimedTable(const std::string& path, const std::string& encoding)
{
    UPROAR_TRY(text, textOfTable(path, encoding));
    UPROAR_TRY(table, timedTableIn(path, text));
    return table.headings();
}

} // namespace uproar
