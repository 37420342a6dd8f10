#include "detect/paste_detector.h"

#include "detect/combine_hashes.h"
#include "text/mood.h"
#include "text/word_vectors.h"

#include <cctype>
#include <cmath>

namespace uproar {
namespace {

constexpr std::size_t shingleLength = 3;
constexpr std::size_t maxShingledWords = 40;
constexpr std::size_t minLongSentenceLength = 2 * minSentenceLength;
constexpr std::size_t minLongSentenceLetters = 20;
constexpr int minPastingSenders = 8;
constexpr int senderIdleSeconds = 15;
constexpr int newcomerSeconds = 120;
constexpr int senderMemorySeconds = 3600;
constexpr int waveTimeoutSeconds = 30;
constexpr double newcomerUpdateRate = 1.0 / 100; // for each comment

/// A comment of fewer words than a shingle is one shingle.
std::vector<std::uint64_t> computeShingles(const Tokens& tokens)
{
    std::vector<std::uint64_t> words; // each once, so that a repeated emote has no shingle
    for (const std::u32string& word : tokens.words | std::views::take(maxShingledWords)) {
        if (const std::uint64_t hash = stableHash(word);
            word.find_first_of(U"0123456789") == std::u32string::npos && !std::ranges::contains(words, hash))
            words.push_back(hash);
    }
    if (words.size() < 2)
        return {};
    return {std::from_range,
            std::views::slide(words, static_cast<std::ptrdiff_t>(std::min(shingleLength, words.size())))
                | std::views::transform(combineHashes)};
}

/// Returns whether `text` has a link, or one of the words with which adverts spell one out or lure viewers away.
bool looksLikeAdvert(std::string_view text)
{
    const auto isAlphanumericAt = [text](std::size_t index) {
        return index < text.size() && std::isalnum(static_cast<unsigned char>(text[index])) != 0;
    };
    const auto endsDomain = [&](std::string_view suffix) {
        const std::size_t index = text.find(suffix);
        return index != std::string_view::npos && isAlphanumericAt(index - 1)
            && !isAlphanumericAt(index + suffix.size());
    };
    return std::ranges::any_of(std::array{".com", ".net", ".org", ".gg", ".tv", ".ly"}, endsDomain)
        || std::ranges::any_of(std::array{"://", " dot com", "free followers", "加微信", "加群"},
                               [text](const char* part) { return text.contains(part); });
}

/// Newcomers congratulate in the same words, too.
bool isReaction(std::string_view text)
{
    const CommentMood mood = classifyMood(text, false);
    return mood.isOutburst || (mood.feeling == Feeling::applause && !looksLikeAdvert(text));
}

} // namespace

PasteDetector::Entry PasteDetector::createEntry(const CommentRecord& record)
{
    const std::size_t length = measurePhrase(record.tokens.phrase);
    Entry entry{.second = record.second, .isFromIdleSender = true};
    if (record.senderHash != 0) {
        const auto [sender, isNew] = m_senders.try_emplace(record.senderHash, record.second, record.second);
        entry.isFromNewcomer = record.second - sender->second.firstSecond <= newcomerSeconds;
        entry.isFromIdleSender = isNew || record.second - sender->second.lastSecond > senderIdleSeconds;
        sender->second.lastSecond = record.second;
    }
    entry.isLong = length >= minLongSentenceLength || looksLikeAdvert(record.text)
        || (entry.isFromNewcomer && record.tokens.phrase.size() >= minLongSentenceLetters);
    if ((entry.isLong || length >= minSentenceLength) && record.exclusion == Exclusion::none)
        entry.shingles = computeShingles(record.tokens);
    return entry;
}

void PasteDetector::addToTallies(const Entry& entry, int sign)
{
    for (const std::uint64_t shingle : entry.shingles) {
        Tally& tally = m_tallies[shingle];
        tally.longCount += entry.isLong ? sign : 0;
        tally.newcomerCount += entry.isFromNewcomer ? sign : 0;
        tally.senderCount += entry.isFromIdleSender ? sign : 0;
        tally.commentCount += sign;
        if (tally.commentCount == 0)
            m_tallies.erase(shingle);
    }
}

Exclusion PasteDetector::classifyTally(const Tally& tally) const
{
    if (tally.senderCount < minPastingSenders)
        return Exclusion::none;
    // Newcomers say nothing in a chat where most comments come from them anyway.
    if (10 * tally.newcomerCount >= 9 * tally.commentCount && m_baselineNewcomerFraction < 0.6
        && 10 * tally.commentCount >= std::ssize(m_window))
        return Exclusion::botWave;
    return 2 * tally.longCount >= std::ssize(m_window) ? Exclusion::giveaway : Exclusion::none;
}

void PasteDetector::markIfPasted(CommentRecord& record, Entry& entry)
{
    const auto isInWave = [this](std::uint64_t shingle) { return m_waves.contains(shingle); };
    const auto matchCount = std::ranges::count_if(entry.shingles, isInWave);
    if (record.exclusion != Exclusion::none || matchCount == 0 || 3 * matchCount < std::ssize(entry.shingles))
        return;
    for (const std::uint64_t shingle : entry.shingles | std::views::filter(isInWave)) {
        Wave& wave = m_waves[shingle];
        wave.lastSecond = std::max(wave.lastSecond, record.second);
        record.exclusion = wave.reason;
    }
    entry.isPasted = true;
}

void PasteDetector::update(CommentHistory& history, std::size_t firstNewIndex)
{
    const int now = history.back().second;
    if (now >= m_nextPurgeSecond) {
        m_nextPurgeSecond = now + (senderMemorySeconds / 6);
        std::erase_if(m_senders,
                      [now](const auto& entry) { return entry.second.lastSecond < now - senderMemorySeconds; });
    }
    std::erase_if(m_waves, [now](const auto& entry) { return entry.second.lastSecond < now - waveTimeoutSeconds; });
    for (const CommentRecord& record : history | std::views::drop(firstNewIndex))
        addToTallies(m_window.emplace_back(createEntry(record)), 1);
    for (const std::size_t size = history.size() - findWindowStart(history); m_window.size() > size;
         m_window.pop_front()) {
        addToTallies(m_window.front(), -1);
        if (!m_window.front().isPasted)
            m_shingleCounts.addComment(m_window.front().second, m_window.front().shingles);
    }

    const auto newestFirst = std::views::zip(std::views::reverse(history), std::views::reverse(m_window));
    const auto newRecords = newestFirst | std::views::take(history.size() - firstNewIndex);
    bool hasNewWave = false;
    for (auto [record, entry] : newRecords) {
        for (const std::uint64_t shingle : entry.shingles) {
            const Exclusion reason = m_waves.contains(shingle) ? Exclusion::none : classifyTally(m_tallies[shingle]);
            if (reason != Exclusion::none && m_shingleCounts.isUncommon(shingle) && !isReaction(record.text)) {
                m_waves[shingle] = {reason, now};
                hasNewWave = true;
            }
        }
    }
    for (auto [record, entry] : newestFirst | std::views::take(hasNewWave ? m_window.size() : newRecords.size()))
        markIfPasted(record, entry);
    for (auto [record, entry] : newRecords) {
        if (record.exclusion == Exclusion::none)
            m_baselineNewcomerFraction
                = std::lerp(m_baselineNewcomerFraction, entry.isFromNewcomer ? 1.0 : 0.0, newcomerUpdateRate);
    }
}

} // namespace uproar
