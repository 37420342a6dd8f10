#pragma once

#include "detect/moments.h"

namespace uproar {

/// Finds moments without hindsight, a second at a time. The last one grows while its eruption goes on.
class Alerts {
public:
    explicit Alerts(int delaySeconds)
        : m_delay(delaySeconds)
    {
    }

    /// The next second of a chat. `chat` holds at least the last two minutes' events and the last 15 seconds' comments.
    void hear(float weight, float dispersion, const Chat& chat, std::span<const TimeSpan> gaps);
    /// The next segment of a stream without chat.
    void see(float reI, float threshold);

    /// The next second is the first again. No moment is added for the time that has been covered.
    void startOver() { m_quietUntil = std::exchange(m_now, {}); }

    /// In order of time.
    [[nodiscard]] const std::vector<Moment>& moments() const { return m_moments; }

private:
    /// Whether the last moment takes in the newest second.
    [[nodiscard]] bool extendsLast();

    std::chrono::seconds m_delay;
    std::chrono::seconds m_now{};
    std::chrono::seconds m_quietUntil{};
    Audience m_recent; // its weights alone
    std::vector<Moment> m_moments;
};

} // namespace uproar
