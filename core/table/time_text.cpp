#include "table/time_text.h"

#include "table/text_file.h"

#include <QDateTime>
#include <QRegularExpression>

#include <charconv>
#include <cmath>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

constexpr std::size_t longestTimeText = 64;

std::optional<double> parseGrouped(QString text, bool decimalComma)
{
    static const QRegularExpression spaces(uR"((?<=\d)[ '’\x{A0}\x{202F}](?=\d{3}(?!\d)))"_s);
    static const QRegularExpression points(uR"(\.(?=\d{3}(?!\d)))"_s);
    text.remove(spaces);
    if (decimalComma)
        text.remove(points).replace(u',', u'.');
    else
        text.remove(u',');
    return parseNumber(text.toStdString());
}

/// "1:02:03" and "1:02:03.45" as programs write them on every line, without the cost of a regular expression.
std::optional<double> parsePlainClock(std::string_view text)
{
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos || text.size() < colon + 6 || text[colon + 3] != ':'
        || text.find_first_not_of("0123456789:.") != std::string_view::npos)
        return std::nullopt;
    const auto hours = parseNumber(text.substr(0, colon));
    const auto minutes = parseNumber(text.substr(colon + 1, 2));
    const auto seconds = parseNumber(text.substr(colon + 4));
    if (!hours || !minutes || !seconds || text.find('.') < colon + 6 || *minutes >= 60 || *seconds >= 60)
        return std::nullopt;
    return (*hours * 3600) + (*minutes * 60) + *seconds;
}

/// "1:15.5", "0:01:15,500" and "1m15.5s", without a sign.
std::optional<double> parseDuration(const QString& text)
{
    static const QRegularExpression clock(uR"(^(?:(\d+):(?=[0-5]?\d:))?(\d+):([0-5]?\d(?:[.,]\d+)?)$)"_s);
    static const QRegularExpression lettered(
        uR"(^(?:PT)?(?=\d)(?:(\d+) ?h ?)?(?:(\d+(?:[.,]\d+)?) ?m(?:in)? ?)?(?:(\d+(?:[.,]\d+)?) ?s(?:ec(?:ond)?s?)?)?$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = (text.contains(u':') ? clock : lettered).match(text);
    if (!match.hasMatch())
        return std::nullopt;
    const auto part = [&](int index) { return match.captured(index).replace(u',', u'.').toDouble(); };
    return (part(1) * 3600) + (part(2) * 60) + part(3);
}

} // namespace

std::optional<double> unitOf(std::string_view heading)
{
    static const std::vector<std::pair<QRegularExpression, double>> units{
        {QRegularExpression(uR"((?:[^a-z]|time|start|end|offset)(?:ms|msec|millis|milliseconds)\W*$|毫秒)"_s), 1e-3},
        {QRegularExpression(uR"([^a-z](?:us|µs|usec|microseconds)\W*$)"_s), 1e-6},
        {QRegularExpression(uR"([^a-z:](?:min|minutes)\W*$)"_s), 60},
        {QRegularExpression(uR"((?:^|[^a-z])(?:s|sec|secs|seconds)\W*$|秒)"_s), 1}};
    const QString text = QString::fromUtf8(heading).toLower();
    for (const auto& [pattern, seconds] : units) {
        if (pattern.match(text).hasMatch())
            return seconds;
    }
    return std::nullopt;
}

std::optional<Date> parseDate(std::string_view text)
{
    if (text.size() > longestTimeText || !text.contains(':'))
        return std::nullopt;
    const QString written = QString::fromUtf8(trimmed(text)).replace(u" UTC"_s, u"Z"_s).replace(u'/', u'-');
    QDateTime date = QDateTime::fromString(written, Qt::ISODateWithMs);
    // As spreadsheets write them. With slashes and the year last, nothing tells the day from the month.
    if (!date.isValid() && text.size() >= 14)
        date = QDateTime::fromString(written, written.contains(u'-') ? u"yyyy-M-d H:mm:ss"_s : u"d.M.yyyy H:mm:ss"_s);
    if (!date.isValid())
        return std::nullopt;
    return Date{static_cast<double>(date.toMSecsSinceEpoch()) / 1000,
                date.timeSpec() == Qt::UTC ? std::nullopt : std::optional(std::chrono::seconds(date.offsetFromUtc()))};
}

std::optional<double> parseNumber(std::string_view text)
{
    text = trimmed(text);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number))
        return std::nullopt;
    return number;
}

Result<TimeSpelling> TimeSpelling::of(const std::string& path, Table table, std::initializer_list<std::size_t> columns)
{
    static const QRegularExpression couldBeThousands(uR"(^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$)"_s);
    static const QRegularExpression number(uR"(^[-+]?[\d.,' \x{A0}\x{202F}]+(?:[eE][-+]?\d+)?$)"_s);
    TimeSpelling spelling(unitOf(table.heading(*columns.begin())));
    std::optional<Error> doubt;
    bool sawPoint = false;
    while (table.next()) {
        for (const std::size_t column : columns) {
            const std::string_view cell = table.cell(column);
            if (!cell.contains(',') || cell.size() > longestTimeText) {
                sawPoint = sawPoint || cell.contains('.');
            } else if (const QString text = QString::fromUtf8(cell); couldBeThousands.match(text).hasMatch()) {
                sawPoint = sawPoint || cell.contains('.');
                if (!doubt)
                    doubt = {message("%1, line %2: the comma in \"%3\" could mark decimals or thousands. Write the "
                                     "times with a decimal point",
                                     path, table.line(), cell)};
            } else if (number.match(text).hasMatch()) {
                spelling.m_decimalComma = true;
                return spelling;
            }
        }
    }
    if (doubt && !sawPoint) {
        // Spreadsheets separate with semicolons exactly where the comma is taken for decimals.
        if (table.separator() != ';')
            return std::unexpected(*doubt);
        spelling.m_decimalComma = true;
    }
    return spelling;
}

std::optional<double> TimeSpelling::seconds(std::string_view cell) const
{
    const double unit = m_unit.value_or(1);
    if (const auto number = parseNumber(cell); number && !(m_decimalComma && cell.contains('.')))
        return *number * unit;
    if (cell.size() > longestTimeText)
        return std::nullopt;

    if (const std::optional<Date> date = cell.size() >= 19 && cell[4] == '-' ? parseDate(cell) : std::nullopt)
        return date->seconds;
    if (const std::optional<double> clock = parsePlainClock(cell))
        return clock;

    QString text = QString::fromUtf8(cell).normalized(QString::NormalizationForm_KC).replace(u'−', u'-');
    const double sign = text.startsWith(u'-') ? -1 : 1;
    if (text.startsWith(u'-') || text.startsWith(u'+'))
        text.remove(0, 1);
    if (const auto duration = parseDuration(text))
        return sign * *duration;
    if (const auto number = parseGrouped(text, m_decimalComma))
        return sign * *number * unit;
    return parseDate(cell).transform([](const Date& date) { return date.seconds; });
}

} // namespace uproar
