#pragma once

#include "base/comment.h"

namespace uproar {

/// What a user can say about a chat file that does not say it itself. Empty leaves it to the file.
struct ChatAnswers {
    std::string timeColumn; // a heading, or a number from 1
    std::string textColumn;
    std::string senderColumn;
    std::string timeUnit; // of a bare number: s, ms, us or min. Or "clock", where 20:00:01 is a time of day
    std::string decimalMark; // point or comma
    std::string encoding; // a name that ICU knows

    friend bool operator==(const ChatAnswers&, const ChatAnswers&) = default;
};

/// The start of a chat table, for choosing its columns.
struct TableOpening {
    std::vector<std::string> headings; // empty ones where it has no header
    std::vector<std::vector<std::string>> rows;
    std::vector<std::size_t> places; // of the time, the text and the sender. Past the last column where unknown
};

struct ChatPreview {
    Result<Chat> chat;
    TableOpening table; // empty for other formats
};

} // namespace uproar
