#include "chat/fields.h"
#include "chat/json_records.h"
#include "chat/xml_scan.h"
#include "table/time_text.h"

#include <array>

namespace uproar {
namespace {

struct Row {
    enum { time, type, colour, author, text, width };
    std::array<std::string, width> cells;
    std::size_t count = 0;

    void take(std::string_view path, std::string_view value)
    {
        if (path == "[]" && count < width)
            cells[count++] = value;
    }
};

void addRow(ChatBuilder& chat, Row& row)
{
    if (row.count == Row::width - 1) // the author is null
        std::swap(row.cells[Row::author], row.cells[Row::text]);
    else if (row.count < Row::width)
        chat.skipUnreadable();
    const std::string& type = row.cells[Row::type];
    Placement placement = type == "1" || type == "top" ? Placement::top : Placement::scrolling;
    placement = type == "2" || type == "bottom" ? Placement::bottom : placement;
    // The server escapes both for HTML, and the player signs every comment alike unless it is told a name.
    const std::string& author = row.cells[Row::author];
    chat.add(parseNumber(row.cells[Row::time]),
             Comment{{},
                     unescaped(row.cells[Row::text]),
                     author == "DIYgod" ? "" : unescaped(author),
                     parseColour(row.cells[Row::colour]),
                     placement});
}

} // namespace

Result<> readDplayerJson(const Reading& reading, ChatBuilder& chat)
{
    std::string code = "0";
    std::string reason;
    UPROAR_CHECK(readRecords<Row>(
        reading, chat, [&](Row& row) { addRow(chat, row); },
        [&](std::string_view path, std::string_view value) {
            if (path == "code" || path == "msg")
                (path == "code" ? code : reason) = value;
        }));
    if (code != "0")
        return failure("%1 holds a server's error %2, and no comments: %3", chat.path(), excerpt(code),
                       excerpt(reason));
    return {};
}

} // namespace uproar
