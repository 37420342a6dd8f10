#pragma once

#include "base/time.h"

namespace uproar {

/// Media time that runs smoothly between the moments at which it is set. Qt reports its position only every 50 ms.
class MediaClock {
public:
    [[nodiscard]] MediaTime now() const
    {
        return m_anchor + std::chrono::duration_cast<MediaTime>((Clock::now() - m_anchored) * m_speed);
    }

    /// A speed of 0 holds the time.
    void set(MediaTime time, double speed)
    {
        m_anchor = time;
        m_anchored = Clock::now();
        m_speed = speed;
    }

    /// Leans towards the time of a frame that has just been shown, without passing its jitter on to the comments.
    void follow(MediaTime shown)
    {
        const MediaTime error = shown - now();
        set(now() + (std::chrono::abs(error) > std::chrono::milliseconds(300) ? error : error / 16), m_speed);
    }

private:
    using Clock = std::chrono::steady_clock;

    MediaTime m_anchor{};
    Clock::time_point m_anchored;
    double m_speed = 0;
};

} // namespace uproar
