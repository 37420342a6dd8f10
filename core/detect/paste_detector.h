#pragma once

#include "detect/comment_window.h"
#include "detect/usage_counts.h"

#include <unordered_map>

namespace uproar {

/// Recognises a sentence that many accounts paste, whatever each adds to it, by its shingles: runs of three words
/// without digits.
/// It is a bot wave if the accounts are new to the chat, and otherwise a giveaway if it makes half of the chat.
class PasteDetector {
public:
    /// Takes in the newest second, which begins at `firstNewIndex` of `history`, and sets `Exclusion::botWave` or
    /// `Exclusion::giveaway` on the pasted comments of the window.
    void update(CommentHistory& history, std::size_t firstNewIndex);

private:
    struct Entry {
        int second = 0;
        std::vector<std::uint64_t> shingles; // none unless the comment is a sentence
        bool isLong = false; // or is an advert, or a newcomer's sentence of 20 letters
        bool isPasted = false;
        bool isFromNewcomer = false;
        bool isFromIdleSender = false; // who had not written in the seconds before, and so counts as one more sender
    };
    struct Tally {
        int commentCount = 0;
        int longCount = 0;
        int newcomerCount = 0;
        int senderCount = 0;
    };
    struct Wave {
        Exclusion reason = Exclusion::none;
        int lastSecond = 0;
    };
    struct Sender {
        int firstSecond = 0;
        int lastSecond = 0;
    };

    [[nodiscard]] Entry createEntry(const CommentRecord& record);
    void addToTallies(const Entry& entry, int sign);
    [[nodiscard]] Exclusion classifyTally(const Tally& tally) const;
    void markIfPasted(CommentRecord& record, Entry& entry);

    std::deque<Entry> m_window; // ends with the same comments as the history
    std::unordered_map<std::uint64_t, Tally> m_tallies; // by shingle
    std::unordered_map<std::uint64_t, Wave> m_waves; // by shingle
    std::unordered_map<std::uint64_t, Sender> m_senders;
    UsageCounts m_shingleCounts; // of the comments before the window that were not pasted
    double m_baselineNewcomerFraction = 1;
    int m_nextPurgeSecond = 0;
};

} // namespace uproar
