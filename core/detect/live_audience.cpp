#include "detect/live_audience.h"

#include "base/moderation.h"
#include "base/piles.h"

using namespace std::chrono_literals;

namespace uproar {

void LiveAudience::add(Chat chat, int seconds)
{
    m_recent.append(std::move(chat));
    m_heard = seconds;
}

/// Whether it is a pile depends on the next seconds, and on the next comment, which is not waited for for ever.
bool LiveAudience::mayYetBeExplained(std::span<const Comment> pile) const
{
    const MediaTime time = pile.front().time;
    return m_heard < secondOf(time) + (m_recent.comments.back().time == time ? 30 : 4);
}

Audience LiveAudience::advance(int settled, const std::vector<TimeSpan>& gaps, bool isOver, const OnSecond& onSecond)
{
    int end = std::min(settled, m_heard);
    if (end <= m_taken)
        return {};
    m_stream.setGaps(gaps);
    std::vector<std::span<const Comment>> piles = pilesIn(m_recent.comments);
    std::erase_if(piles, [this](std::span<const Comment> pile) { return secondOf(pile.front().time) < m_taken; });
    for (const std::span<const Comment> pile : piles) {
        if (!isOver && mayYetBeExplained(pile))
            end = std::min(end, secondOf(pile.front().time));
    }

    for (; m_taken < end; ++m_taken) {
        const std::chrono::seconds second(m_taken);
        const auto findComment
            = [this](MediaTime time) { return std::ranges::lower_bound(m_recent.comments, time, {}, &Comment::time); };
        const auto laterRemovals = std::ranges::lower_bound(m_recent.removals, second + 1s, {}, &Removal::time);
        // A removal cannot change the scores of earlier seconds, but it keeps their comments from raising an alert.
        applyRemovals({m_recent.comments.begin(), findComment(second + 1s)},
                      {m_recent.removals.begin(), laterRemovals});
        m_recent.removals.erase(m_recent.removals.begin(), laterRemovals);
        const std::span said(findComment(second), findComment(second + 1s));
        for (auto [comment, exclusion] : std::views::zip(said, m_stream.addSecond(said, piles)))
            comment.exclusion = exclusion;
        const float weight = m_stream.weightOf(m_taken);
        m_stream.completeUpTo(m_taken + 1 - audienceLookAhead);
        onSecond(weight, m_stream.dispersion(), m_recent);
    }
    forget();
    return m_stream.drain();
}

void LiveAudience::forget()
{
    std::vector<Comment>& comments = m_recent.comments;
    const std::chrono::seconds now(m_taken);
    // The instant before a pile counts, however long ago it was.
    if (const auto kept = std::ranges::lower_bound(comments, now - 15s, {}, &Comment::time); kept != comments.begin())
        comments.erase(comments.begin(), std::ranges::lower_bound(comments, std::prev(kept)->time, {}, &Comment::time));
    std::erase_if(m_recent.events, [now](const Event& event) { return event.time < now - 2min; });
}

} // namespace uproar
