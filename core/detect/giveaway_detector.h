#pragma once

#include "detect/comment_window.h"
#include "detect/usage_counts.h"

#include <map>
#include <optional>
#include <utility>

namespace uproar {

/// Recognises the phrase of a giveaway: one that fills the chat for 45 seconds, and is no laughter or cheer. A single
/// word must also raise the chat's rate, since audiences chant words too.
class GiveawayDetector {
public:
    /// Takes in the newest second, which begins at `firstNewIndex` of `history`, and sets `Exclusion::giveaway` on the
    /// comments with such a phrase: on the new ones, and on those since its run began when it is first recognised.
    void update(CommentHistory& history, std::size_t firstNewIndex);
    /// Returns the runs since the last call that were no giveaway only because their word did not raise the rate.
    [[nodiscard]] std::vector<TimeSpan> takeChants() { return std::exchange(m_chants, {}); }

private:
    struct KnownPhrase {
        std::u32string sentence; // excluded for the rest of the stream; empty for a shorter phrase
        int lastActiveSecond = 0;
    };
    /// The time for which one stem has made a large part of the window.
    struct Run {
        int startSecond = 0;
        double rateBefore = 0; // in comments a second
        bool wasUncommon = false;
    };

    [[nodiscard]] bool isExcluded(const CommentRecord& record) const;
    void updateBaseline(const CommentHistory& history, std::size_t firstNewIndex);
    void recogniseRun(CommentHistory& history, std::uint64_t stemHash, const Run& run, bool isMajority);

    std::map<std::uint64_t, KnownPhrase> m_knownPhrases; // by stem
    std::map<std::uint64_t, Run> m_runs; // by stem
    std::vector<TimeSpan> m_chants;
    UsageCounts m_stemCounts; // of the included comments before the window
    std::size_t m_nextUncountedIndex = 0;
    double m_trailingCount = 0; // of included comments, and of seconds, both with an exponential decay
    double m_trailingSeconds = 0;
    std::optional<int> m_previousSecond;
};

} // namespace uproar
