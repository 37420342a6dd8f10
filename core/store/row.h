#pragma once

// Private to this module.

#include <SQLiteCpp/SQLiteCpp.h>

#include <variant>
#include <vector>

namespace uproar {

/// On its way to a like table in another file.
using Row = std::vector<std::variant<std::int64_t, std::string>>;

inline Row rowIn(const SQLite::Statement& from)
{
    Row row(static_cast<std::size_t>(from.getColumnCount()));
    for (int index = 0; index < std::ssize(row); ++index) {
        if (const SQLite::Column cell = from.getColumn(index); cell.isInteger())
            row[index] = cell.getInt64();
        else
            row[index] = cell.getString();
    }
    return row;
}

/// Binds as many cells as the statement has parameters.
inline SQLite::Statement& bound(SQLite::Statement& statement, const Row& row)
{
    statement.reset();
    for (int index = 0; index < statement.getBindParameterCount(); ++index)
        std::visit([&](const auto& value) { statement.bind(index + 1, value); }, row[index]);
    return statement;
}

/// "?, ?, ?"
inline std::string parameters(int count)
{
    std::string list = "?";
    while (--count > 0)
        list += ", ?";
    return list;
}

} // namespace uproar
