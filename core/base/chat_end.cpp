#include "base/chat_end.h"

using namespace std::chrono_literals;

namespace uproar {
namespace {

constexpr std::size_t maxStrayCount = 5;
constexpr std::size_t minCommentsPerStray = 20;
constexpr std::int64_t minSilenceInMeanGaps = 50;

} // namespace

void ChatEndFinder::add(std::span<const Comment> comments)
{
    for (const Comment& comment : comments) {
        if (comment.time < 0s)
            continue;
        ++m_commentCount;
        m_firstTime = std::min(m_firstTime, comment.time);
        m_latestTimes.insert(std::ranges::upper_bound(m_latestTimes, comment.time, std::greater()), comment.time);
        if (m_latestTimes.size() > maxStrayCount + 1)
            m_latestTimes.pop_back();
    }
}

MediaTime ChatEndFinder::findEnd() const
{
    return m_latestTimes.empty() ? MediaTime{} : m_latestTimes[countStrays()] + 1us;
}

std::size_t ChatEndFinder::countStrays() const
{
    for (std::size_t count = std::min(maxStrayCount, m_commentCount / (minCommentsPerStray + 1)); count > 0; --count) {
        const MediaTime length = m_latestTimes[count] - m_firstTime;
        const MediaTime meanGap = length / static_cast<std::int64_t>(m_commentCount - count);
        const MediaTime minSilence
            = std::max<MediaTime>(minSilenceInMeanGaps * meanGap, std::clamp<MediaTime>(length / 4, 10min, 1h));
        if (m_latestTimes[count - 1] - m_latestTimes[count] > minSilence)
            return count;
    }
    return 0;
}

} // namespace uproar
