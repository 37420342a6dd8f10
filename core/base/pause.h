#pragma once

#include <condition_variable>

namespace uproar {

/// Ends early on a stop.
inline void pause(std::chrono::milliseconds length, const std::stop_token& stop)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, length, [] { return false; });
}

} // namespace uproar
