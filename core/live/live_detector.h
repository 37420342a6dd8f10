#pragma once

// Private to this module.

#include "detect/live_scorer.h"
#include "live/take.h"
#include "workflow/action_features.h"
#include "workflow/pipeline.h"

namespace uproar {

/// Reads a take's two files as they grow, and scores them. Nothing waits for it, so it may fall behind and catch up.
class LiveDetector {
public:
    /// The take must outlive it, and its tape must be closed before this is destroyed.
    LiveDetector(const Take& take, const Detector& detector, const Cache& cache, bool givesWay);

    /// Waits a little if there is nothing to do. Empty if that is still so. `isOver` says that both files are closed.
    [[nodiscard]] std::optional<Analysis> advance(bool isOver);
    [[nodiscard]] int scored() const { return m_scorer.scored(); }
    /// Whether all of a take that is over has been scored.
    [[nodiscard]] bool isDone() const { return m_isDone; }
    /// How much could have been scored and has not.
    [[nodiscard]] MediaTime backlog() const;

    /// After the take has gained a chat.
    void expectChat() { m_scorer.expectChat(); }
    /// Ends the decoding, and leaves its features in the cache for the finished recording.
    void handOver();

private:
    void decode(const std::stop_token& stop);
    [[nodiscard]] bool takePictures(std::vector<Message>& warnings);
    [[nodiscard]] bool takeChat(const ChatJournal::Extent& extent, std::vector<Message>& warnings);

    const Take& m_take;
    LiveScorer m_scorer;
    LiveScorer::Known m_known;
    bool m_isBusy = true;
    bool m_isDone = false;
    std::optional<ActionFeatures> m_features;

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    Matrix m_rows{0, actionSize};
    std::optional<Result<>> m_decoded;
    std::jthread m_decoding;
};

} // namespace uproar
