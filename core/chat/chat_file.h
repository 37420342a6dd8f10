#pragma once

#include "base/chat_answers.h"
#include "base/comment.h"
#include "base/job.h"

namespace uproar {

/// Reads a chat file, recognised by its content. A damaged file gives its complete comments, and warnings. Where it is
/// ambiguous, the error holds a question.
[[nodiscard]] Result<Chat> readChat(const std::string& path, const ChatAnswers& answers = {}, const Job& job = {});

/// The first few thousand comments as these answers would read them, in some milliseconds.
[[nodiscard]] ChatPreview previewChat(const std::string& path, const ChatAnswers& answers);

/// What a file is, as far as its start tells. No video container is text.
enum class FileKind {
    binary,
    otherText,
    unnamedTable, // it has times, and would be read once someone says which columns to take
    lossyChat, // made from another chat file, which is the better one if it is there
    table, // any other chat of the same name is likely to be its source
    chat,
};
[[nodiscard]] Result<FileKind> kindOfFile(const std::string& path);

} // namespace uproar
