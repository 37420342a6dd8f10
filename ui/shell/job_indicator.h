#pragma once

#include "ui/shell/job_runner.h"

#include <QElapsedTimer>
#include <QWidget>

namespace uproar {

/// A runner's stage, progress, time left and cancel button. Hidden while it is idle.
class JobIndicator : public QWidget {
    Q_OBJECT
public:
    JobIndicator(JobRunner& runner, const QString& name);

Q_SIGNALS:
    void cancelled();

private:
    [[nodiscard]] QString timeLeft(const QString& stage, double fraction);

    QString m_stage;
    double m_firstFraction = 0;
    double m_lastFraction = 0;
    QElapsedTimer m_sinceStage;
};

} // namespace uproar
