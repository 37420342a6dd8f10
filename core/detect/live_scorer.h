#pragma once

#include "detect/alerts.h"
#include "detect/live_audience.h"
#include "detect/stream.h"

#include <future>
#include <thread>

namespace uproar {

/// The detector for a stream that has not ended. Its memory does not follow the stream's length, and its results do not
/// depend on how or when the stream's parts arrive. Under a model they are those of `analysisOf`, to the bit.
class LiveScorer {
public:
    /// Without a model it begins with running means. If it adapts, it then fits one to the stream so far, three times.
    LiveScorer(const std::optional<Model>& model, Branches present, Adapting adapting);

    /// All that was said from `heard()` until `seconds`.
    void hear(Chat chat, int seconds) { m_audience.add(std::move(chat), seconds); }
    /// For a stream that began without chat. That is then heard from its start, and counts from the next segment on.
    void expectChat();
    /// The next segments' action features.
    void see(const Matrix& rows);
    [[nodiscard]] int heard() const { return m_audience.heard(); }
    [[nodiscard]] int scored() const { return m_scored; }
    /// How many action features wait for the chat.
    [[nodiscard]] int waiting() const { return static_cast<int>(m_actions.size()); }

    struct Known {
        int settled = 0; // the gaps before this second are final
        std::vector<TimeSpan> gaps;
        std::optional<int> seconds; // the stream's length, once it has ended
        bool hasAllChat = false;
        bool hasAllPictures = false;
    };

    /// The curves of the segments that can now be scored, with all the moments and drift tests so far. `score` is
    /// RE_IA.
    [[nodiscard]] Analysis advance(const Known& known);

private:
    struct Heard {
        std::vector<float> features;
        float excitement = 0;
    };

    [[nodiscard]] bool takeSegment(const Known& known, Segments& segments, Curve& excitement);
    void score(const Segments& segments, const Curve& excitement, const Known& known, Analysis& news);
    void fitOwnModel();
    [[nodiscard]] int nextFittingStep() const;

    Branches m_present;
    Adapter m_adapter;
    std::shared_ptr<const WordTable> m_words; // which the audience's features refer to
    LiveAudience m_audience;
    Alerts m_alerts;
    std::deque<Heard> m_heard; // both from second `m_taken` on
    std::deque<std::vector<float>> m_actions;
    std::vector<ChatSignals::Use> m_uses;
    int m_seen = 0;
    int m_audienceRows = 0;
    int m_taken = 0;
    int m_scored = 0;

    std::deque<int> m_fitsAt;
    Segments m_kept; // from the start, until the last fit
    Curve m_keptExcitement;
    std::future<std::optional<Adapter>> m_fitted;
    std::jthread m_fitting;
};

} // namespace uproar
