#pragma once

#include "base/chat_answers.h"
#include "base/comment.h"

#include <memory>

namespace uproar {

/// Follows a chat file while its recorder writes it. The pieces add up to what `readChat` gives for the whole, on the
/// same clock. Files that are not written item by item, such as gzipped ones, are read whole whenever they change.
class ChatTail {
public:
    explicit ChatTail(std::string path, ChatAnswers answers = {});
    ChatTail(ChatTail&&) noexcept;
    ChatTail& operator=(ChatTail&&) noexcept;
    ~ChatTail();

    /// The complete items that are new, from about a megabyte at most, with the file's origin and the piece's warnings.
    /// None while the file is
    /// missing. With `isOver`, a last line counts without its end.
    [[nodiscard]] Result<Chat> next(bool isOver = false);
    /// Whether `next` has more to give at once.
    [[nodiscard]] bool isBehind() const;
    /// Whether the file has become shorter than what has been read, or another has taken its name.
    [[nodiscard]] bool isReplaced() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace uproar
