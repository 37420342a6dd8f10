#pragma once

// Private to this module.

#include "base/message.h"
#include "base/pause.h"
#include "base/time.h"

#include <array>
#include <map>
#include <mutex>
#include <set>
#include <stop_token>

namespace uproar {

using SteadyClock = std::chrono::steady_clock;

/// What the threads that take in one recording tell each other.
class Reception {
public:
    enum Side { video, chat };

    /// The recording's time that is being broadcast now. It runs on through an outage, which is what keeps the chat in
    /// step. Empty until it has been set.
    [[nodiscard]] std::optional<MediaTime> now() const;
    /// The stream has got at least this far. Pictures that come late do not put the clock back, but slow it a little.
    void observe(MediaTime edge);

    /// Something has arrived.
    void stir();
    [[nodiscard]] SteadyClock::duration idleTime() const;

    void setTrouble(Side side, std::optional<Message> trouble);
    [[nodiscard]] std::optional<Message> trouble() const;

    /// Only the first of each kind is kept.
    void warn(const Message& warning);
    [[nodiscard]] std::vector<Message> takeWarnings();

    /// Where time zero of a followed video lies, for the chat file that has its name.
    void notePart(const std::string& path, MediaTime zero);
    [[nodiscard]] std::optional<MediaTime> zeroOfNamesake(const std::string& chatPath) const;
    [[nodiscard]] std::string latestPart() const;

private:
    mutable std::mutex m_mutex;
    std::optional<SteadyClock::time_point> m_zero;
    SteadyClock::time_point m_observed;
    SteadyClock::time_point m_stirred = SteadyClock::now();
    std::array<std::optional<Message>, 2> m_troubles;
    std::map<std::string, MediaTime> m_zeros;
    std::string m_latestPart;
    std::set<std::string> m_warned;
    std::vector<Message> m_warnings;
};

} // namespace uproar
