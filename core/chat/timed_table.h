#pragma once

#include "base/chat_answers.h"

namespace uproar {

/// Any table with a time in each row, such as a shop's orders.
struct TimedTable {
    enum class Clock {
        offset, // from the start of a recording
        date, // since 1970
        timeOfDay, // since the first day's midnight
    };
    struct Row {
        double seconds = 0;
        double value = 1;
    };

    Clock clock = Clock::offset;
    std::string valueHeading; // empty where the rows are counted
    std::vector<Row> rows;
    int skipped = 0;
};

/// Its times are spelled as a chat table's may be. `answers.textColumn` names the values, and 0 counts the rows.
[[nodiscard]] Result<TimedTable> readTimedTable(const std::string& path, const ChatAnswers& answers);

[[nodiscard]] Result<std::vector<std::string>> headingsOfTimedTable(const std::string& path,
                                                                    const std::string& encoding);

} // namespace uproar
