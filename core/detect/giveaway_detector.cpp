#include "detect/giveaway_detector.h"

#include "text/mood.h"

#include <cmath>
#include <unordered_map>
#include <unordered_set>

namespace uproar {
namespace {

constexpr int minRunSeconds = 45;
constexpr int minRunSecondsIfKnown = 15;
constexpr int idleTimeoutSeconds = 30;
constexpr int onsetSeconds = 30; // a phrase is on the rise for this long before it dominates
constexpr int chantMarginSeconds = 15;
constexpr std::size_t minSenderCount = 5;
constexpr std::ptrdiff_t minCommentCount = 12;
constexpr double minRateRatio = 1.8;
constexpr std::size_t minPermanentLength = 20; // by `measurePhrase`
constexpr double rateMemorySeconds = 900;
constexpr std::size_t maxKnownPhrases = 100;

bool isSentenceOrCommand(const CommentRecord& record)
{
    return isBotCommand(record.text) || measurePhrase(record.tokens.phrase) >= minSentenceLength;
}

std::size_t countSenders(std::span<const CommentRecord* const> records)
{
    std::unordered_set<std::uint64_t> senders;
    for (const CommentRecord* record : records)
        senders.insert(record->senderHash != 0 ? record->senderHash : record->index);
    return senders.size();
}

/// Returns a record with the commonest text among `records`, which is not empty.
const CommentRecord& findCommonestText(std::span<const CommentRecord* const> records)
{
    std::unordered_map<std::string_view, int> counts;
    for (const CommentRecord* record : records)
        ++counts[record->text];
    return **std::ranges::max_element(records, {}, [&](const CommentRecord* record) { return counts[record->text]; });
}

} // namespace

/// A sentence stays excluded for the rest of the stream, also inside a longer comment. A shorter phrase may be a real
/// reaction later on, so it is excluded only while its giveaway lasts.
bool GiveawayDetector::isExcluded(const CommentRecord& record) const
{
    return std::ranges::any_of(m_knownPhrases, [&](const auto& entry) {
        const auto& [stemHash, phrase] = entry;
        return (stemHash == record.stemHash
                && (isBotCommand(record.text) || record.second - phrase.lastActiveSecond <= idleTimeoutSeconds))
            || (!phrase.sentence.empty() && record.tokens.phrase.contains(phrase.sentence));
    });
}

void GiveawayDetector::recogniseRun(CommentHistory& history, std::uint64_t stemHash, const Run& run, bool isMajority)
{
    const auto selectSince = [&](int second) {
        return std::ranges::subrange(std::ranges::lower_bound(history, second, {}, &CommentRecord::second),
                                     history.end());
    };
    const auto records = selectSince(run.startSecond - onsetSeconds);
    std::vector<const CommentRecord*> matches;
    for (const CommentRecord& record : records) {
        if (record.stemHash == stemHash)
            matches.push_back(&record);
    }
    const CommentRecord& example = findCommonestText(matches);
    if (std::ssize(matches) < minCommentCount || matches.size() == records.size()
        || classifyMood(example.text, std::ranges::any_of(records, containsHan, &CommentRecord::text)).isOutburst)
        return;

    const int now = history.back().second;
    const auto includedCount
        = std::ranges::count(selectSince(run.startSecond), Exclusion::none, &CommentRecord::exclusion);
    const int runSeconds = now + 1 - std::max(run.startSecond, history.front().second);
    if (static_cast<double>(includedCount) < minRateRatio * run.rateBefore * runSeconds) {
        if (!isMajority)
            return;
        if (!isSentenceOrCommand(example)) {
            const TimeSpan chant{std::chrono::seconds(run.startSecond - chantMarginSeconds),
                                 std::chrono::seconds(now + chantMarginSeconds)};
            (m_chants.empty() || m_chants.back().begin != chant.begin ? m_chants.emplace_back() : m_chants.back())
                = chant;
            return;
        }
    }
    if (m_knownPhrases.size() >= maxKnownPhrases)
        m_knownPhrases.erase(std::ranges::min_element(m_knownPhrases, {},
                                                      [](const auto& entry) { return entry.second.lastActiveSecond; }));
    m_knownPhrases[stemHash]
        = {measurePhrase(example.tokens.phrase) >= minPermanentLength ? example.tokens.phrase : U"", now};
    for (CommentRecord& record : records) {
        if (record.exclusion == Exclusion::none && isExcluded(record))
            record.exclusion = Exclusion::giveaway;
    }
}

void GiveawayDetector::updateBaseline(const CommentHistory& history, std::size_t firstNewIndex)
{
    const int now = history.back().second;
    const auto newCount
        = std::ranges::count(history | std::views::drop(firstNewIndex), Exclusion::none, &CommentRecord::exclusion);
    const double decay = std::exp(-(now - std::exchange(m_previousSecond, now).value_or(now - 1)) / rateMemorySeconds);
    m_trailingCount = (m_trailingCount * decay) + static_cast<double>(newCount);
    m_trailingSeconds = std::lerp(rateMemorySeconds, m_trailingSeconds, decay);

    const std::size_t firstIndex = history.front().index;
    const std::size_t windowIndex = firstIndex + findWindowStart(history);
    for (std::size_t index = std::max(m_nextUncountedIndex, firstIndex); index < windowIndex; ++index) {
        if (const CommentRecord& record = history[index - firstIndex]; record.exclusion == Exclusion::none)
            m_stemCounts.addComment(record.second, {&record.stemHash, 1});
    }
    m_nextUncountedIndex = windowIndex;
}

void GiveawayDetector::update(CommentHistory& history, std::size_t firstNewIndex)
{
    const int now = history.back().second;
    for (CommentRecord& record : history | std::views::drop(firstNewIndex)) {
        if (record.exclusion == Exclusion::none && isExcluded(record))
            record.exclusion = Exclusion::giveaway;
    }
    updateBaseline(history, firstNewIndex);

    const auto window = history | std::views::drop(findWindowStart(history));
    const auto includedCount = std::ranges::count(window, Exclusion::none, &CommentRecord::exclusion);
    for (auto& entry : m_knownPhrases) {
        // The giveaway lasts while its phrase makes a fifth of the chat.
        const auto count = std::ranges::count_if(window, [&](const CommentRecord& record) {
            return record.stemHash == entry.first && record.exclusion == Exclusion::giveaway;
        });
        if (count > 0 && 4 * count >= includedCount)
            entry.second.lastActiveSecond = now;
    }

    std::vector<const CommentRecord*> included;
    for (const CommentRecord& record : window) {
        if (record.exclusion == Exclusion::none)
            included.push_back(&record);
    }
    std::ranges::stable_sort(included, {}, &CommentRecord::stemHash);
    const auto newIncludedCount = std::ranges::count(included, now, &CommentRecord::second);
    const bool isStreamStart = m_trailingSeconds < onsetSeconds; // a draw may be under way, with no baseline before it
    const std::map<std::uint64_t, Run> previousRuns = std::exchange(m_runs, {});
    for (const auto group :
         included | std::views::chunk_by([](auto a, auto b) { return a->stemHash == b->stemHash; })) {
        if (group.size() < minSenderCount)
            continue;
        // A draw may have several sentences, so one of them needs only a fifth of the window, where a word needs half.
        const std::uint64_t stemHash = group.front()->stemHash;
        const std::ptrdiff_t divisor
            = std::ranges::any_of(group, [](auto record) { return isSentenceOrCommand(*record); }) ? 5 : 2;
        if (divisor * std::ssize(group) < includedCount || countSenders(group) < minSenderCount)
            continue;
        const auto previous = previousRuns.find(stemHash);
        const Run& run = m_runs[stemHash] = previous != previousRuns.end()
            ? previous->second
            : Run{now, m_trailingCount / m_trailingSeconds, isStreamStart || m_stemCounts.isUncommon(stemHash)};
        const bool isKnown = m_knownPhrases.contains(stemHash);
        // A burst fills the window for a while after its end, so the phrase must have its share of the newest second
        // too.
        const auto newCount = std::ranges::count(group, now, &CommentRecord::second);
        if ((isKnown || run.wasUncommon) && now - run.startSecond >= (isKnown ? minRunSecondsIfKnown : minRunSeconds)
            && newCount > 0 && divisor * newCount >= newIncludedCount)
            recogniseRun(history, stemHash, run, 2 * std::ssize(group) >= includedCount);
    }
}

} // namespace uproar
