#pragma once

#include "base/message.h"
#include "table/table.h"

#include <chrono>

namespace uproar {

/// A whole string as a finite number with a decimal point, whatever the locale.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);

/// Seconds since 1970, from a date with a time: ISO 8601, "2024/1/5 20:00:00" or "5.1.2024 20:00:00". One that names no
/// zone is in the machine's own.
struct Date {
    double seconds = 0;
    std::optional<std::chrono::seconds> utcOffset; // unless it is given in UTC, which says nothing about its writer
};
[[nodiscard]] std::optional<Date> parseDate(std::string_view text);

/// What a bare number counts, in seconds, if a heading such as "time (ms)" says so.
[[nodiscard]] std::optional<double> unitOf(std::string_view heading);

/// How a table's column spells its times. One cell cannot tell whether "1,234" is above a thousand; a column can.
class TimeSpelling {
public:
    /// `unit` is what a bare number counts, in seconds.
    explicit TimeSpelling(std::optional<double> unit = {}, bool decimalComma = false)
        : m_unit(unit)
        , m_decimalComma(decimalComma)
    {
    }

    /// Looks through the given columns of a copy of `table`. Fails where the commas could mean either thing.
    [[nodiscard]] static Result<TimeSpelling> of(const std::string& path, Table table,
                                                 std::initializer_list<std::size_t> columns);

    /// Seconds from "75.5", "1:15.5", "0:01:15,500" or "1m15.5s". A date with a time gives seconds since 1970.
    [[nodiscard]] std::optional<double> seconds(std::string_view cell) const;
    [[nodiscard]] bool hasDecimalComma() const { return m_decimalComma; }

private:
    std::optional<double> m_unit; // in seconds
    bool m_decimalComma = false;
};

} // namespace uproar
