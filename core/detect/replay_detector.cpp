#include "detect/replay_detector.h"

#include "text/mood.h"

#include <cmath>
#include <set>

namespace uproar {
namespace {

constexpr int memorySeconds = 3600;
constexpr std::size_t minMemoryCount = 1000; // in a slow chat, a backlog reaches further back than that
constexpr std::size_t maxMemoryCount = 100'000;
constexpr int windowSeconds = 4;
constexpr std::size_t minDistinctPhrases = 8;
constexpr int maxEarlierCount = 2; // a text that has come more often is a catchphrase, and no evidence of a replay
constexpr double minRepeatFraction = 0.5;
constexpr double minExcessOverBaseline = 0.35;
constexpr double baselineUpdateRate = 1.0 / 200; // for each comment

} // namespace

void ReplayDetector::update(CommentHistory& history, std::size_t firstNewIndex)
{
    const int now = history.back().second;
    while (m_entries.size() > maxMemoryCount
           || (m_entries.size() > minMemoryCount && m_entries.front().second < now - memorySeconds)) {
        if (const auto count = m_keyCounts.find(m_entries.front().key); --count->second == 0)
            m_keyCounts.erase(count);
        m_entries.pop_front();
    }
    for (const CommentRecord& record : history | std::views::drop(firstNewIndex)) {
        const std::uint64_t key = record.senderHash + (31 * std::hash<std::string>()(record.text));
        m_entries.push_back({now, key, m_keyCounts[key]++});
    }

    const auto newestFirst = std::views::zip(std::views::reverse(history), std::views::reverse(m_entries));
    const auto isRareRepeat
        = [](const Entry& entry) { return entry.earlierCount > 0 && entry.earlierCount <= maxEarlierCount; };
    // Where the sender is unknown, a common text is as likely to be another viewer's.
    const auto isEvidence = [&](const CommentRecord& record, const Entry& entry) {
        return record.senderHash != 0 ? entry.earlierCount > 0 : isRareRepeat(entry);
    };
    std::vector<CommentRecord*> repeats;
    std::vector<const CommentRecord*> rareRepeats;
    double commentCount = 0;
    double evidenceCount = 0;
    for (auto [record, entry] :
         newestFirst | std::views::take(history.size() - findWindowStart(history, windowSeconds))) {
        if (record.exclusion != Exclusion::none && record.exclusion != Exclusion::replayed)
            continue;
        ++commentCount;
        evidenceCount += isEvidence(record, entry) ? 1 : 0;
        if (entry.earlierCount > 0)
            repeats.push_back(&record);
        if (isRareRepeat(entry))
            rareRepeats.push_back(&record);
    }
    // People repeat their own laughter and cheers in a real reaction too, so those are no evidence.
    const auto hasDistinctPhrases = [&] {
        const std::size_t requiredCount = std::max(minDistinctPhrases, repeats.size() / 5);
        std::set<std::uint64_t> seenPhrases;
        std::size_t count = 0;
        return std::ranges::any_of(rareRepeats, [&](const CommentRecord* record) {
            return seenPhrases.insert(record->stemHash).second && !classifyMood(record->text, false).isOutburst
                && ++count >= requiredCount;
        });
    };
    const double requiredFraction = std::max(minRepeatFraction, m_baselineRepeatFraction + minExcessOverBaseline);
    if (rareRepeats.size() >= minDistinctPhrases && evidenceCount >= requiredFraction * commentCount
        && hasDistinctPhrases()) {
        for (CommentRecord* record : repeats)
            record->exclusion = Exclusion::replayed;
    }
    for (auto [record, entry] : newestFirst | std::views::take(history.size() - firstNewIndex)) {
        if (record.exclusion == Exclusion::none)
            m_baselineRepeatFraction
                = std::lerp(m_baselineRepeatFraction, isEvidence(record, entry) ? 1.0 : 0.0, baselineUpdateRate);
    }
}

} // namespace uproar
