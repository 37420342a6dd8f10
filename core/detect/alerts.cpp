#include "detect/alerts.h"

#include "base/span_set.h"
#include "detect/chat_content.h"

using namespace std::chrono_literals;

namespace uproar {
namespace {

/// A giveaway proves itself only by going on for a minute. Until then, a sentence that half of the chat pastes is
/// taken for one, and a word or an emote is not.
bool looksPasted(const Content& content)
{
    return content.phraseShare >= 0.5F && !content.phraseIsOutburst
        && measurePhrase(content.phrase) >= minSentenceLength;
}

} // namespace

bool Alerts::extendsLast()
{
    constexpr auto longestPause = 10s;
    if (m_moments.empty() || m_now - m_moments.back().eruption.end > longestPause)
        return false;
    Moment& moment = m_moments.back();
    moment.span.end += m_now - std::exchange(moment.eruption.end, m_now);
    return true;
}

void Alerts::hear(float weight, float dispersion, const Chat& chat, std::span<const TimeSpan> gaps)
{
    ++m_now;
    m_recent.weight.push_back(weight);
    if (m_recent.weight.size() > eruptionMemory)
        m_recent.weight.erase(m_recent.weight.begin());
    const MediaTime first = m_now - std::chrono::seconds(m_recent.weight.size());
    m_recent.dispersion = dispersion;
    m_recent.gaps.clear();
    for (const TimeSpan gap : overlapping(gaps, {first, m_now}))
        m_recent.gaps.push_back({gap.begin - first, gap.end - first});

    std::optional<Eruption> eruption = eruptionAtEnd(m_recent);
    if (!eruption || m_now <= m_quietUntil || extendsLast())
        return;
    eruption->span = {eruption->span.begin + first, m_now};
    const MediaTime begin = std::max<MediaTime>(eruption->span.begin - m_delay, {});
    if (!overlapping(gaps, {begin - std::chrono::seconds(segmentReach), m_now}).empty())
        return; // the chat is greeting the stream's return
    std::vector comments(std::from_range, commentsIn(chat.comments, eruption->span));
    const auto moderatedCount = std::ranges::count(comments, Exclusion::moderated, &Comment::exclusion);
    std::erase_if(comments, [](const Comment& comment) { return comment.exclusion != Exclusion::none; });
    if (moderatedCount > std::ssize(comments))
        return;
    const Content content = contentOf(comments);
    if (std::optional<Moment> moment = momentOf(chat, *eruption, content, looksPasted(content))) {
        moment->span = {begin, begin + eruption->span.length()};
        moment->score = eruption->timesUsual;
        moment->raised = m_now;
        m_moments.push_back(std::move(*moment));
    }
}

void Alerts::see(float reI, float threshold)
{
    constexpr auto warmUp = 15s; // of the running mean's scale
    if (++m_now > warmUp && reI > threshold && !extendsLast())
        m_moments.emplace_back(pictureMoment({m_now - 1s, m_now}, reI)).raised
            = m_now + std::chrono::seconds(segmentReach - 1);
}

} // namespace uproar
