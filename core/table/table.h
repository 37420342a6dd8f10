#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace uproar {

/// A column that a reader looks for. Headings are compared in lower case, without spaces, punctuation or a unit in
/// brackets; where several of the names are present, the earliest in the list wins.
struct Column {
    std::vector<std::string_view> names;
    bool required = false;
};

/// A cursor over delimited text as people save it: any of `,` `;` `|` and tab, any line end, titles above the header,
/// and empty rows. Copying it remembers the place. The text must outlive it.
class Table {
public:
    /// Empty unless one of the first 50 lines names every required column.
    [[nodiscard]] static std::optional<Table> find(std::string_view text, std::span<const Column> columns);
    /// For a table with other headings: the first of those lines that is as wide as the rows below it.
    [[nodiscard]] static std::optional<Table> guess(std::string_view text, std::span<const Column> columns);

    /// Before the first `next`: the header is a row like the others, and names nothing.
    void readHeaderAsRow();
    /// Where each column lies, counted from 0. Past the last one where the table lacks it.
    [[nodiscard]] const std::vector<std::size_t>& places() const { return m_places; }
    void place(std::size_t column, std::size_t place) { m_places[column] = place; }
    [[nodiscard]] const std::vector<std::string>& headings() const { return m_header; }
    [[nodiscard]] const std::vector<std::string>& cells() const { return m_cells; }

    /// Moves to the next row that holds anything and is not the header again.
    [[nodiscard]] bool next();

    /// `column` indexes the list given to `find`. Empty where the table or the row lacks it.
    [[nodiscard]] std::string_view cell(std::size_t column) const;
    [[nodiscard]] std::string_view heading(std::size_t column) const;
    [[nodiscard]] char separator() const { return m_separator; }
    /// Where the row starts, counted from 1.
    [[nodiscard]] int line() const { return m_line; }
    /// Whether the file ends in the middle of this row.
    [[nodiscard]] bool isCut() const { return m_cut; }
    /// Whether the row has more cells than the header. They are joined to the last column, as unquoted text would be.
    [[nodiscard]] bool isOverlong() const { return m_overlong; }

private:
    Table(std::string_view text, char separator, int line);

    [[nodiscard]] static std::optional<Table> search(std::string_view text,
                                                     const std::function<bool(Table&)>& isHeader);
    void readRow();
    [[nodiscard]] std::optional<std::string> readQuoted();
    [[nodiscard]] bool matchHeader(std::span<const Column> columns);

    std::string_view m_fromHeader;
    std::string_view m_rest;
    char m_separator;
    int m_line = 0;
    int m_nextLine;
    bool m_cut = false;
    bool m_overlong = false;
    std::vector<std::string> m_cells;
    std::vector<std::string> m_header;
    std::vector<std::size_t> m_places;
};

/// A heading or a keyword as `Column::names` spells it.
[[nodiscard]] std::string keyword(std::string_view text);

/// Text as one CSV cell that a spreadsheet will not run as a formula, and the way back from what `Table` read.
[[nodiscard]] std::string textCell(std::string_view text);
[[nodiscard]] std::string_view withoutFormulaGuard(std::string_view cell);

} // namespace uproar
