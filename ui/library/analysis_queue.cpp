#include "ui/library/analysis_queue.h"

namespace uproar {

AnalysisQueue::AnalysisQueue(Session& session, Library& library)
    : m_session(session)
    , m_library(library)
{
    // Opening a recording whose scores are cached is over before this, and interrupts nothing.
    m_patience.setInterval(std::chrono::milliseconds(300));
    m_patience.setSingleShot(true);
    connect(&m_patience, &QTimer::timeout, this, &AnalysisQueue::advance);
    for (const JobRunner* runner : {&session.analysing(), &session.training(), &session.evaluating()})
        connect(runner, &JobRunner::runningChanged, &m_patience, qOverload<>(&QTimer::start));
    connect(&library, &Library::changed, this, [this] {
        if (!m_patience.isActive())
            advance();
    });
    connect(&session, &Session::modelsChanged, this, &AnalysisQueue::forgetTries);
    connect(&session, &Session::projectClosing, this, &AnalysisQueue::forgetTries);
}

void AnalysisQueue::forgetTries()
{
    m_runner.cancel();
    m_tried.clear();
}

void AnalysisQueue::setPaused(bool paused)
{
    m_isPaused = paused;
    forgetTries();
    m_library.reload();
}

bool AnalysisQueue::mustGiveWay() const
{
    return m_isPaused || m_session.analysing().isRunning() || m_session.training().isRunning()
        || m_session.evaluating().isRunning();
}

AnalysisQueue::State AnalysisQueue::stateOf(const Recording& recording) const
{
    const Library::Entry& entry = m_library.entryOf(recording.id);
    if (recording.id == m_session.recording().id ? m_session.analysing().isRunning() && !entry.isPrepared
                                                 : recording.id == m_running && m_runner.isRunning())
        return State::running;
    if (entry.isPrepared || entry.isVideoMissing || recording.isLive() || recording.shelf != Shelf::listed
        || !m_session.assignee().empty())
        return State::none;
    const auto tried = m_tried.find(recording.id);
    if (tried == m_tried.end() || tried->second.first != recording)
        return State::waiting;
    return tried->second.second ? State::failed : State::none;
}

void AnalysisQueue::advance()
{
    if (mustGiveWay())
        m_runner.cancel();
    const std::vector<Recording>& recordings = m_session.recordings();
    const auto isWaiting
        = [this](const Recording& recording) { // the open one is the session's, until only its index is missing
              return stateOf(recording) == State::waiting
                  && (recording.id != m_session.recording().id || m_session.analysis()->isComplete);
          };
    auto waiting = recordings | std::views::filter(isWaiting);
    const auto next
        = std::ranges::min_element(waiting, {}, [](const Recording& recording) { return recording.video.end; });
    if (!mustGiveWay() && !m_runner.isRunning() && m_library.isCurrent() && m_session.project() != nullptr
        && next != waiting.end()) {
        m_running = next->id;
        m_runner.start(
            [path = m_session.project()->path(), recording = *next,
             left = std::ranges::distance(waiting)](const Job& job) -> Result<> {
                UPROAR_TRY(workspace, Workspace::open(path));
                UPROAR_CHECK(prepare(workspace, recording, job.stepOf(message("Queue: %1 to analyse", left), 0, 1)));
                return {};
            },
            [this, recording = *next](const Result<>& done) {
                m_tried[recording.id] = {recording, !done};
                if (!done && !done.error().cancelled)
                    m_session.report(
                        {message("\"%1\" could not be analysed: %2", recording.name, done.error().message)});
                m_library.reload();
            });
    }
    Q_EMIT changed();
}

} // namespace uproar
