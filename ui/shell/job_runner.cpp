#include "ui/shell/job_runner.h"

#include "base/priority.h"
#include "ui/shell/text.h"

#include <QDeadlineTimer>

using namespace std::chrono_literals;

namespace uproar {

JobRunner::JobRunner(Urgency urgency)
    : m_urgency(urgency)
{
    m_pool.setMaxThreadCount(1);
    m_pool.setExpiryTimeout(-1); // fonts and OpenMP teams are kept for each thread, and are slow to set up again
}

JobRunner::~JobRunner()
{
    m_stop.request_stop(); // the pool's destructor then waits for the worker
}

void JobRunner::cancel()
{
    std::exchange(m_stop, {}).request_stop();
    setPending(0);
}

Job JobRunner::newJob()
{
    const std::stop_token stop = m_stop.get_token();
    return {stop, [this, stop, due = QDeadlineTimer(), stage = Message()](const Progress& progress) mutable {
                if (!due.hasExpired() && stage == progress.stage)
                    return;
                due.setRemainingTime(100ms);
                stage = progress.stage;
                deliver({stop}, [this, progress] { Q_EMIT progressed(qText(progress.stage), progress.fraction); });
            }};
}

void JobRunner::applyUrgency() const
{
    if (m_urgency == Urgency::background && !giveWay())
        QThread::currentThread()->setPriority(QThread::LowestPriority);
}

void JobRunner::setPending(int pending)
{
    if ((std::exchange(m_pending, pending) > 0) != isRunning())
        Q_EMIT runningChanged(isRunning());
}

} // namespace uproar
