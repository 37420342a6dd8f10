#pragma once

#include "base/job.h"

#include <QObject>
#include <QThreadPool>

namespace uproar {

/// Runs jobs one after another off the GUI thread. They are cancelled with their runner, and nothing from a cancelled
/// job is delivered.
class JobRunner : public QObject {
    Q_OBJECT
public:
    enum class Urgency {
        normal,
        background, // the job, and any threads that it starts, give way to playback
    };

    explicit JobRunner(Urgency urgency = Urgency::normal);
    ~JobRunner() override;

    /// `work` owns its inputs, and takes a `const Job&`. `done` gets its result on this object's thread.
    template <class Work, class Done>
    void enqueue(Work work, Done done)
    {
        setPending(m_pending + 1);
        m_pool.start([this, work = std::move(work), done = std::move(done), job = newJob()] {
            if (job.isCancelled())
                return;
            applyUrgency();
            deliver(job, [this, done, result = work(job)]() mutable {
                setPending(m_pending - 1);
                done(std::move(result));
            });
        });
    }

    /// The same, in place of whatever is running.
    template <class Work, class Done>
    void start(Work work, Done done)
    {
        cancel();
        enqueue(std::move(work), std::move(done));
    }

    /// For a job to call: runs `action` on this object's thread, unless the job has been cancelled by then.
    template <class Action>
    void deliver(const Job& job, Action action)
    {
        QMetaObject::invokeMethod(
            this,
            [stop = job.stop, action = std::move(action)]() mutable {
                if (!stop.stop_requested())
                    action();
            },
            Qt::QueuedConnection);
    }

    void cancel();
    [[nodiscard]] bool isRunning() const { return m_pending > 0; }

Q_SIGNALS:
    void progressed(const QString& stage, double fraction);
    void runningChanged(bool running);

private:
    [[nodiscard]] Job newJob();
    void applyUrgency() const;
    void setPending(int pending);

    Urgency m_urgency;
    int m_pending = 0;
    std::stop_source m_stop;
    QThreadPool m_pool;
};

} // namespace uproar
