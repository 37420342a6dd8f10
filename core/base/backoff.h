#pragma once

#include <algorithm>
#include <chrono>

namespace uproar {

/// The waits between tries to reach a server: none at first, then twice as long each time.
class Backoff {
public:
    [[nodiscard]] std::chrono::milliseconds next()
    {
        using namespace std::chrono_literals;
        const std::chrono::milliseconds wait = m_wait;
        // Whatever is sent during a wait is lost, so the waits stay short for the first minute or so.
        m_wait = std::clamp<std::chrono::milliseconds>(2 * m_wait, 500ms, ++m_tries < 20 ? 4s : 15s);
        return wait;
    }

    /// A server that accepts and at once hangs up must not be tried ever faster.
    void noteConnection(std::chrono::steady_clock::duration lasted)
    {
        if (lasted > std::chrono::seconds(5))
            *this = {};
    }

private:
    std::chrono::milliseconds m_wait{};
    int m_tries = 0;
};

} // namespace uproar
