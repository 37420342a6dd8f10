#include "chat/chat_downloader.h"
#include "chat/fields.h"
#include "chat/readers.h"
#include "chat/time_column.h"

#include <ranges>

namespace uproar {
namespace {

enum : std::size_t { timeColumn, textColumn, senderColumn, colourColumn, modeColumn, dateColumn };

// Offsets come before "timestamp", which may be a date, where a file has both.
const std::vector<Column> columns{
    {{"timeinseconds",
      "contentoffsetseconds",
      "offsetseconds",
      "stime",
      "seconds",
      "times",
      "timesec",
      "timeseconds",
      "timems",
      "offsetms",
      "videooffsettimemsec",
      "offset",
      "videotime",
      "time",
      "timestamp",
      "timestampms",
      "timecode",
      "datetime",
      "createdat",
      "时间",
      "出现时间"},
     true},
    {{"text", "message", "comment", "content", "body", "messagebody", "msg", "弹幕", "弹幕内容", "内容"}, true},
    {{"user", "username", "sender", "author", "authordisplayname", "authorname", "commenter", "name", "userid", "uid",
      "用户", "用户名"}},
    {{"color", "colour", "usercolor", "颜色"}},
    {{"mode"}},
    {{"date", "day", "日期"}}};

bool isTime(std::string_view cell)
{
    return TimeSpelling().seconds(trimmed(cell)).has_value();
}

bool has(const Table& table, std::size_t column)
{
    return table.places()[column] < table.headings().size();
}

/// With the columns that it names or that leave no choice.
std::optional<Table> tableIn(std::string_view text)
{
    if (std::optional<Table> named = Table::find(text, columns))
        return named;
    std::optional<Table> table = Table::guess(text, columns);
    if (!table || std::ranges::none_of(table->headings(), isTime))
        return table;
    const std::vector<std::string> first = table->headings();
    table->readHeaderAsRow();
    if (first.size() == 2 && isTime(first[0]) != isTime(first[1])) {
        table->place(timeColumn, isTime(first[0]) ? 0 : 1);
        table->place(textColumn, isTime(first[0]) ? 1 : 0);
    }
    return table;
}

Result<> takeAnswers(const std::string& path, const ChatAnswers& answers, Table& table)
{
    const std::vector<std::string>& headings = table.headings();
    for (const auto& [column, answer] :
         std::views::enumerate(std::array{answers.timeColumn, answers.textColumn, answers.senderColumn})) {
        if (answer.empty())
            continue;
        UPROAR_TRY(place, placeNamed(path, headings, answer, column == senderColumn));
        table.place(column, place);
    }
    if (has(table, timeColumn) && has(table, textColumn))
        return {};
    return unanswered(Question::Topic::columns,
                      message("%1 does not say which columns hold the time and the text", path),
                      "--time-column and --text-column, each with a heading or a number from 1");
}

/// chat-downloader's CSV has its JSON's keys for headings, in the order of the alphabet.
std::vector<std::string> downloaderFieldsIn(const Table& table)
{
    std::vector<std::string> fields;
    for (const std::string& heading : table.headings())
        fields.push_back(QString::fromUtf8(trimmed(heading)).toLower().toStdString());
    const auto isThere = [&](const std::string& field) { return std::ranges::contains(fields, field); };
    return isThere("message") && (isThere("message_type") || isThere("time_in_seconds"))
            && (isThere("timestamp") || isThere("time_text"))
        ? fields
        : std::vector<std::string>();
}

void addDownloaderRow(ChatBuilder& chat, const Table& table, std::span<const std::string> fields,
                      std::optional<double> time)
{
    DownloaderItem item;
    for (const auto& [field, cell] : std::views::zip(fields, table.cells())) {
        if (!trimmed(cell).empty())
            item.take(field, trimmed(cell));
    }
    item.offset = time;
    item.text = table.cell(textColumn);
    item.addTo(chat);
}

} // namespace

bool hasChatHeader(std::string_view opening)
{
    return Table::find(opening, columns).has_value();
}

bool looksLikeTimedTable(std::string_view opening)
{
    std::optional<Table> table = tableIn(opening);
    return table && table->next() && std::ranges::any_of(table->cells(), isTime);
}

TableOpening openingOfTable(std::string_view opening, const ChatAnswers& answers)
{
    std::optional<Table> known = tableIn(opening);
    if (!known)
        return {};
    Table& table = *known;
    std::ignore = takeAnswers({}, answers, table);
    TableOpening found{table.headings(), {}, {table.places().begin(), table.places().begin() + colourColumn}};
    while (found.rows.size() < 50 && table.next())
        found.rows.push_back(table.cells());
    return found;
}

Result<> readChatTable(const Reading& reading, ChatBuilder& chat)
{
    UPROAR_TRY(text, reading.file.rest());
    if (reading.file.bytes().isCut())
        text.resize(text.rfind('\n') + 1);
    std::optional<Table> found = tableIn(text);
    if (!found)
        return failure("%1 is no table: its rows differ in width", chat.path());
    Table& table = *found;
    UPROAR_CHECK(takeAnswers(chat.path(), reading.answers, table));
    UPROAR_TRY(times, TimeColumn::of(chat.path(), reading.answers, table, timeColumn, dateColumn));
    const std::vector<std::string> downloaderFields = downloaderFieldsIn(table);
    if (!downloaderFields.empty())
        chat.setFormat("chatdl-csv");

    times.describe(chat.origin());
    while (table.next() && !chat.mustStop()) {
        const std::optional<Placement> placement = placementOfMode(table.cell(modeColumn));
        if (table.isCut()
            && (table.cell(textColumn).empty() || table.cell(textColumn).starts_with('"') || !downloaderFields.empty()))
            chat.warnOfCut();
        else if (!downloaderFields.empty())
            addDownloaderRow(chat, table, downloaderFields, times.secondsIn(table));
        else if (placement)
            chat.add(times.secondsIn(table),
                     Comment{.text = std::string(table.cell(textColumn)),
                             .sender = std::string(table.cell(senderColumn)),
                             .colour = parseColour(table.cell(colourColumn)),
                             .placement = *placement});
    }
    return {};
}

} // namespace uproar
