#pragma once

// Private to this module.

#include "live/take.h"

namespace uproar {

/// Tells the watcher of one recording whatever is new.
class Reporter {
public:
    /// Both must outlive it.
    Reporter(const Take& take, const std::function<void(LiveNews)>& onNews)
        : m_take(take)
        , m_onNews(onNews)
    {
    }

    /// `backlog` is how much could have been scored and has not.
    void tell(std::optional<Analysis> analysis, MediaTime backlog, Reception& reception);
    /// `goesOn` says that the stream does, in another recording.
    void tellOfEnd(bool goesOn);

    /// Segments come in bursts, and their scores after them.
    static constexpr std::chrono::seconds usualBacklog{15};

private:
    void send();

    const Take& m_take;
    const std::function<void(LiveNews)>& m_onNews;
    LiveNews m_news;
    SteadyClock::time_point m_keptUp = SteadyClock::now();
};

} // namespace uproar
