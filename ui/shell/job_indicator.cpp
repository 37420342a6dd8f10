#include "ui/shell/job_indicator.h"

#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/shell/widgets.h"

#include <QAction>
#include <QProgressBar>

namespace uproar {

JobIndicator::JobIndicator(JobRunner& runner, const QString& name)
{
    constexpr int steps = 1000;
    QLabel* text = plainLabel(name);
    auto* bar = new QProgressBar;
    bar->setRange(0, steps);
    bar->setTextVisible(false);
    bar->setFixedWidth(120);
    bar->setAccessibleName(name);
    auto* cancel = new QAction(iconOf(Glyph::close), tr("Cancel: %1").arg(name), this);
    QToolButton* button = buttonFor(cancel);
    button->setIconSize({14, 14});

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(text);
    row->addWidget(bar);
    row->addWidget(button);
    if (!runner.isRunning())
        hide();

    connect(cancel, &QAction::triggered, this, [this, &runner] {
        runner.cancel();
        Q_EMIT cancelled();
    });
    connect(&runner, &JobRunner::runningChanged, this, [=, this](bool running) {
        m_stage.clear();
        text->setText(name);
        bar->setValue(0);
        setVisible(running);
    });
    connect(&runner, &JobRunner::progressed, this, [=, this](const QString& stage, double fraction) {
        text->setText(fontMetrics().elidedText(stage, Qt::ElideRight, 280) + timeLeft(stage, fraction));
        bar->setValue(static_cast<int>(fraction * steps));
    });
}

QString JobIndicator::timeLeft(const QString& stage, double fraction)
{
    // A stage that carries on from the last one's progress is part of the same stretch of work.
    const bool startsAnew = std::exchange(m_lastFraction, fraction) > fraction || fraction == 0 || m_stage.isEmpty();
    if (std::exchange(m_stage, stage) != stage && startsAnew) {
        m_sinceStage.start();
        m_firstFraction = fraction;
    }
    const double elapsed = static_cast<double>(m_sinceStage.elapsed()) / 1000;
    if (elapsed < 2 || fraction <= m_firstFraction || fraction > 1)
        return {};
    return tr(", %1 left").arg(qText(fromSeconds(1 + (elapsed * (1 - fraction) / (fraction - m_firstFraction)))));
}

} // namespace uproar
