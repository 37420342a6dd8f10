#include "table/table.h"

#include "table/text_file.h"

#include <algorithm>
#include <array>

namespace uproar {
namespace {

constexpr int linesSearchedForHeader = 50;
constexpr std::size_t longestQuotedCell = 1 << 18; // bounds the search that a stray quote starts
constexpr std::size_t mostCells = 4096;
constexpr std::size_t absent = std::string_view::npos;

void skipLineEnd(std::string_view& text)
{
    while (text.starts_with("\r\r\n")) // what Python's csv module writes on Windows
        text.remove_prefix(1);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
}

bool startsFormula(std::string_view text)
{
    const std::size_t first = text.find_first_not_of("' ");
    return first != absent && std::string_view("=+-@\t\r").contains(text[first]);
}

} // namespace

std::string keyword(std::string_view text)
{
    std::string word;
    for (const char byte : trimmed(text.substr(0, text.find("（", 1)))) {
        if (!word.empty() && (byte == '(' || byte == '['))
            break;
        if (byte >= 'A' && byte <= 'Z')
            word += static_cast<char>(byte - 'A' + 'a');
        else if ((byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || static_cast<unsigned char>(byte) > 127)
            word += byte;
    }
    return word;
}

Table::Table(std::string_view text, char separator, int line)
    : m_fromHeader(text)
    , m_rest(text)
    , m_separator(separator)
    , m_nextLine(line)
{
}

std::optional<Table> Table::search(std::string_view text, const std::function<bool(Table&)>& isHeader)
{
    for (int line = 1; line <= linesSearchedForHeader && !text.empty(); ++line) {
        for (const char separator : {',', ';', '\t', '|'}) {
            Table table(text, separator, line);
            table.readRow();
            if (isHeader(table))
                return table;
        }
        text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
        skipLineEnd(text);
    }
    return std::nullopt;
}

std::optional<Table> Table::find(std::string_view text, std::span<const Column> columns)
{
    return search(text, [columns](Table& table) { return table.matchHeader(columns); });
}

std::optional<Table> Table::guess(std::string_view text, std::span<const Column> columns)
{
    return search(text, [columns](Table& table) {
        std::ignore = table.matchHeader(columns);
        const auto filled
            = std::ranges::count_if(table.m_header, [](const auto& cell) { return !trimmed(cell).empty(); });
        Table below = table;
        int balance = 0;
        for (int row = 0; row < 8 && below.next(); ++row)
            balance += below.m_cells.size() == table.m_header.size() && !below.m_overlong ? 1 : -1;
        return filled >= 2 && balance > 0;
    });
}

void Table::readHeaderAsRow()
{
    m_rest = m_fromHeader;
    m_nextLine = m_line;
    m_header.assign(m_header.size(), {});
    m_places.assign(m_places.size(), absent);
}

bool Table::matchHeader(std::span<const Column> columns)
{
    m_header = m_cells;
    std::vector<std::string> headings(m_header.size());
    std::ranges::transform(m_header, headings.begin(), keyword);
    bool isComplete = true;
    for (const Column& column : columns) {
        std::size_t place = absent;
        for (const std::string_view name : column.names) {
            if (const auto found = std::ranges::find(headings, name); found != headings.end() && place == absent)
                place = static_cast<std::size_t>(found - headings.begin());
        }
        isComplete = isComplete && (place != absent || !column.required);
        m_places.push_back(place);
    }
    return isComplete;
}

/// Gives nothing, and consumes nothing, where the quote that opens the cell turns out to be part of its text.
std::optional<std::string> Table::readQuoted()
{
    const std::size_t opening = m_rest.find_first_not_of(' ');
    if (opening == absent || m_rest[opening] != '"')
        return std::nullopt;
    const std::string_view window = m_rest.substr(0, longestQuotedCell);
    std::string cell;
    for (std::size_t at = opening + 1;;) {
        const std::size_t quote = window.find('"', at);
        if (quote == absent) {
            m_cut = window.size() == m_rest.size() && !window.contains('\n');
            return std::nullopt;
        }
        cell += window.substr(at, quote - at);
        if (m_rest.substr(quote).starts_with("\"\"")) {
            cell += '"';
            at = quote + 2;
            continue;
        }
        const std::size_t after = std::min(m_rest.find_first_not_of(' ', quote + 1), m_rest.size());
        if (after < m_rest.size() && m_rest[after] != m_separator && m_rest[after] != '\r' && m_rest[after] != '\n')
            return std::nullopt;
        m_rest.remove_prefix(after);
        m_nextLine += static_cast<int>(std::ranges::count(cell, '\n'));
        return cell;
    }
}

void Table::readRow()
{
    m_cells.clear();
    m_line = m_nextLine++;
    m_overlong = false;
    const std::size_t width = m_header.empty() ? mostCells : m_header.size();
    while (true) {
        std::optional<std::string> cell = readQuoted();
        if (!cell) {
            const auto isEnd = [this](char byte) { return byte == m_separator || byte == '\n' || byte == '\r'; };
            cell.emplace(m_rest.begin(), std::ranges::find_if(m_rest, isEnd));
            m_rest.remove_prefix(cell->size());
        }
        if (m_cells.size() < width) {
            m_cells.push_back(std::move(*cell));
        } else if (!trimmed(*cell).empty()) {
            m_cells.back() += m_separator + *cell;
            m_overlong = true;
        }
        if (!m_rest.starts_with(m_separator))
            break;
        m_rest.remove_prefix(1);
    }
    m_cut = m_rest.empty() && (m_cut || m_cells.size() < m_header.size());
    skipLineEnd(m_rest);
}

bool Table::next()
{
    while (!m_rest.empty()) {
        readRow();
        if (m_cells != m_header
            && !std::ranges::all_of(m_cells, [](const auto& cell) { return trimmed(cell).empty(); }))
            return true;
    }
    return false;
}

std::string_view Table::cell(std::size_t column) const
{
    return m_places[column] < m_cells.size() ? trimmed(m_cells[m_places[column]]) : std::string_view();
}

std::string_view Table::heading(std::size_t column) const
{
    return m_places[column] >= m_header.size() ? std::string_view() : trimmed(m_header[m_places[column]]);
}

std::string textCell(std::string_view text)
{
    std::string cell = startsFormula(text) ? "'" : "";
    for (const char byte : text)
        cell.append(byte == '"' ? 2 : 1, byte);
    return text.find_first_of(",;\t\"\r\n") == absent ? cell : '"' + cell + '"';
}

std::string_view withoutFormulaGuard(std::string_view cell)
{
    return cell.starts_with('\'') && startsFormula(cell) ? cell.substr(1) : cell;
}

} // namespace uproar
