#pragma once

#include "detect/comment_window.h"

#include <unordered_map>

namespace uproar {

/// Recognises a backlog that a recorder has received again: within seconds, many different texts come a second time,
/// each from the sender who wrote it before.
class ReplayDetector {
public:
    /// Takes in the newest second, which begins at `firstNewIndex` of `history`, and sets `Exclusion::replayed` on the
    /// repeats of the last few seconds if they are a replay.
    void update(CommentHistory& history, std::size_t firstNewIndex);

private:
    struct Entry {
        int second = 0;
        std::uint64_t key = 0; // of the sender and the text
        int earlierCount = 0; // of the same key in memory
    };

    std::deque<Entry> m_entries; // ends with the same comments as the history, and reaches further back
    std::unordered_map<std::uint64_t, int> m_keyCounts;
    double m_baselineRepeatFraction = 0;
};

} // namespace uproar
