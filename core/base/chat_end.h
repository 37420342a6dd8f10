#pragma once

#include "base/comment.h"

namespace uproar {

/// Finds where a chat ends, ignoring up to five stray comments that follow a long silence. Its memory is constant.
class ChatEndFinder {
public:
    ChatEndFinder() = default;
    explicit ChatEndFinder(std::span<const Comment> comments) { add(comments); }

    /// Accepts comments in any order. Those before time 0 are ignored.
    void add(std::span<const Comment> comments);
    /// Returns the time just past the last comment that is not a stray, or 0 if there is none.
    [[nodiscard]] MediaTime findEnd() const;
    [[nodiscard]] std::size_t countStrays() const;

private:
    std::vector<MediaTime> m_latestTimes; // descending
    MediaTime m_firstTime = MediaTime::max();
    std::size_t m_commentCount = 0;
};

} // namespace uproar
