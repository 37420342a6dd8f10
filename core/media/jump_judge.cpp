#include "media/jump_judge.h"

#include "base/file_part.h"

#include <algorithm>

namespace uproar {

void JumpJudge::notePicture(MediaTime end, Instant now)
{
    constexpr std::size_t secondsKept = 40;
    m_zero = std::min<Instant>(m_zero.value_or(now - end), now - end);
    if (m_lateness.empty() || m_lateness.back().first != secondOf(end))
        m_lateness.emplace_back(secondOf(end), MediaTime{});
    m_lateness.back().second = std::max(m_lateness.back().second, std::chrono::floor<MediaTime>(now - end - *m_zero));
    if (m_lateness.size() > secondsKept)
        m_lateness.pop_front();
}

MediaTime JumpJudge::lengthOf(MediaTime stated, MediaTime end, Instant now) const
{
    if (!m_zero)
        return stated;
    MediaTime usual{}; // a segment's first picture is late by the segment's length
    for (const auto& [second, lateness] : m_lateness) {
        if (second < secondOf(end) - 1) // the last few were held back until the stream went on
            usual = std::max(usual, lateness);
    }
    const MediaTime passed = std::chrono::floor<MediaTime>(now - end - *m_zero) - usual;
    if (passed < shortestGap + (usual / 2))
        return std::min(stated, MediaTime{});
    return stated >= shortestGap && std::chrono::abs(stated - passed) < usual + shortestGap ? stated : passed;
}

} // namespace uproar
