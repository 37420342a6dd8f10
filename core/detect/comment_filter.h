#pragma once

#include "detect/giveaway_detector.h"
#include "detect/paste_detector.h"
#include "detect/replay_detector.h"

namespace uproar {

/// Decides, one second at a time and from the past alone, which comments are no reaction of the audience: replayed
/// backlogs, giveaways and bot waves, beside those that the reader has excluded. Its memory is bounded.
class CommentFilter {
public:
    /// A comment that was recognised only after its second had been scored.
    struct LateExclusion {
        std::size_t index = 0; // among all the comments that were added
        Exclusion reason = Exclusion::none;
    };

    /// Classifies all the `comments` of one second, which is later than the previous one. Returns a record for each,
    /// valid until the next call.
    [[nodiscard]] std::ranges::subrange<CommentHistory::const_iterator> addSecond(std::span<const Comment> comments);
    /// Returns the exclusions of earlier seconds' comments that were decided since the last call.
    [[nodiscard]] std::vector<LateExclusion> takeLateExclusions();
    /// Returns the spans since the last call in which the chat chanted one word. Their comments are not excluded.
    [[nodiscard]] std::vector<TimeSpan> takeChants() { return m_giveaways.takeChants(); }

private:
    void retireOldestRecord();

    CommentHistory m_history;
    std::deque<Exclusion> m_reported; // for each record, its exclusion as the caller knows it
    std::vector<LateExclusion> m_lateExclusions;
    std::size_t m_commentCount = 0;
    ReplayDetector m_replays;
    PasteDetector m_pastes;
    GiveawayDetector m_giveaways;
};

/// Returns the comments of each second that has any. `comments` is sorted by time.
[[nodiscard]] inline auto splitBySecond(std::span<const Comment> comments)
{
    return comments
        | std::views::chunk_by([](const Comment& a, const Comment& b) { return secondOf(a.time) == secondOf(b.time); });
}

/// Sets `Comment::exclusion` throughout `chat`, with hindsight.
void markExcludedComments(Chat& chat);

} // namespace uproar
