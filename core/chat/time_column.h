#pragma once

// Private to this module.

#include "base/chat_answers.h"
#include "chat/fields.h"
#include "table/time_text.h"

namespace uproar {

/// Where the column lies that a user names by its heading, or by a number from 1. 0 gives a place past the last.
[[nodiscard]] Result<std::size_t> placeNamed(const std::string& path, std::span<const std::string> headings,
                                             const std::string& answer, bool mayBeNone);

/// What the times of a chat table mean. Its headings seldom say.
class TimeColumn {
public:
    /// Looks through a copy of `table`. Where its times could mean two things, the error holds a question.
    [[nodiscard]] static Result<TimeColumn> of(const std::string& path, const ChatAnswers& answers, const Table& table,
                                               std::size_t column, std::size_t dateColumn);

    /// An offset or a Unix time. The rows must be read in order.
    [[nodiscard]] std::optional<double> secondsIn(const Table& row);
    void describe(ChatOrigin& origin) const;

private:
    enum class Kind { spelled, besideDate, timeOfDay };

    [[nodiscard]] Result<> learnClock(const std::string& path, const ChatAnswers& answers, Table table);
    [[nodiscard]] Result<> learnUnit(const std::string& path, const ChatAnswers& answers, Table table);
    [[nodiscard]] std::string dateIn(const Table& row) const;

    std::size_t m_column = 0;
    std::size_t m_dateColumn = 0;
    Kind m_kind = Kind::spelled;
    TimeSpelling m_spelling;
    std::optional<Date> m_firstDate;
    DayClock m_day;
    std::optional<double> m_firstOfDay;
};

} // namespace uproar
