#include "detect/comment_filter.h"

#include "text/word_vectors.h"

#include <utility>

namespace uproar {
namespace {

constexpr int historySeconds = 150; // covers the longest window, and a giveaway from its onset to its recognition

/// Viewers add words to a giveaway's phrase. Returns what its variants share: a bot command's name, the first four of a
/// phrase's ideographs, or else the whole phrase.
std::u32string findStem(std::string_view text, const Tokens& tokens)
{
    constexpr std::size_t stemLength = 4;
    if (isBotCommand(text) && tokens.words.size() > 1)
        return tokens.words[0] + tokens.words[1];
    const std::u32string prefix = tokens.phrase.substr(0, stemLength);
    return std::ranges::all_of(prefix, isIdeograph) ? prefix : tokens.phrase;
}

} // namespace

void CommentFilter::retireOldestRecord()
{
    if (const CommentRecord& record = m_history.front(); record.exclusion != m_reported.front())
        m_lateExclusions.push_back({record.index, record.exclusion});
    m_history.pop_front();
    m_reported.pop_front();
}

std::ranges::subrange<CommentHistory::const_iterator> CommentFilter::addSecond(std::span<const Comment> comments)
{
    if (comments.empty())
        return {m_history.cend(), m_history.cend()};
    const int second = secondOf(comments.front().time);
    while (!m_history.empty() && m_history.front().second < second - historySeconds)
        retireOldestRecord();
    const std::size_t firstNewIndex = m_history.size();
    for (const Comment& comment : comments) {
        Tokens tokens = tokenise(comment.text);
        const std::uint64_t senderHash = comment.sender.empty() ? 0 : std::hash<std::string>()(comment.sender);
        m_history.push_back({m_commentCount++, second, senderHash, stableHash(findStem(comment.text, tokens)),
                             comment.exclusion, comment.text, std::move(tokens)});
    }
    m_giveaways.update(m_history, firstNewIndex);
    m_pastes.update(m_history, firstNewIndex);
    m_replays.update(m_history, firstNewIndex);

    const std::ranges::subrange records(m_history.cend() - std::ssize(comments), m_history.cend());
    m_reported.append_range(std::views::transform(records, &CommentRecord::exclusion));
    return records;
}

std::vector<CommentFilter::LateExclusion> CommentFilter::takeLateExclusions()
{
    for (auto [record, reported] : std::views::zip(m_history, m_reported)) {
        if (std::exchange(reported, record.exclusion) != record.exclusion)
            m_lateExclusions.push_back({record.index, record.exclusion});
    }
    return std::exchange(m_lateExclusions, {});
}

void markExcludedComments(Chat& chat)
{
    // As for scoring, the comments before time 0 are left out.
    const std::span comments(std::ranges::lower_bound(chat.comments, MediaTime{}, {}, &Comment::time),
                             chat.comments.end());
    CommentFilter filter;
    for (const std::span<const Comment> second : splitBySecond(comments)) {
        for (const CommentRecord& record : filter.addSecond(second))
            comments[record.index].exclusion = record.exclusion;
    }
    for (const auto [index, reason] : filter.takeLateExclusions())
        comments[index].exclusion = reason;
}

} // namespace uproar
