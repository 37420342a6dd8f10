#pragma once

#include "ui/library/library.h"

#include <QTimer>

namespace uproar {

/// Analyses the listed recordings that the cache has no scores for, the quickest first. The queue is nothing but that
/// difference, so it survives a restart. It gives way to the open recording and to training.
class AnalysisQueue : public QObject {
    Q_OBJECT
public:
    enum class State { none, waiting, running, failed };

    AnalysisQueue(Session& session, Library& library);

    [[nodiscard]] State stateOf(const Recording& recording) const;
    [[nodiscard]] bool isPaused() const { return m_isPaused; }
    /// Going on also tries again what has failed.
    void setPaused(bool paused);
    [[nodiscard]] JobRunner& runner() { return m_runner; }

Q_SIGNALS:
    void changed();

private:
    void advance();
    void forgetTries();
    [[nodiscard]] bool mustGiveWay() const;

    Session& m_session;
    Library& m_library;
    std::string m_running;
    std::map<std::string, std::pair<Recording, bool>> m_tried; // as it was then, and whether that failed
    bool m_isPaused = false;
    QTimer m_patience;
    JobRunner m_runner{JobRunner::Urgency::background};
};

} // namespace uproar
