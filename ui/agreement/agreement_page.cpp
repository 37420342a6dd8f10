#include "ui/agreement/agreement_page.h"

#include "ui/agreement/report_view.h"
#include "ui/exchange/label_choices.h"
#include "ui/shell/widgets.h"

#include <QDoubleSpinBox>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace uproar {

AgreementPage::AgreementPage(Session& session, const QList<QAction*>& tasks, QAction* openQueue)
    : m_session(session)
    , m_labels(new LabelChoices(session, LabelChoices::Rounds::offered))
    , m_bin(numberBox(0.01, 3600, toSeconds(AgreementSettings().bin), tr(" s")))
    , m_tolerance(numberBox(0, 3600, toSeconds(AgreementSettings().tolerance), tr(" s")))
    , m_queue(pushButtonFor(openQueue))
    , m_area(scrollingArea(tr("Agreement")))
{
    m_bin->setAccessibleName(tr("Bins"));
    m_tolerance->setAccessibleName(tr("Tolerance"));
    m_tolerance->setToolTip(tr("How far apart two labels may start and still be the same event"));
    m_queue->setObjectName("primary");
    QList<QWidget*> controls{
        m_labels, plainLabel(tr("Bins"), "quiet"), m_bin, plainLabel(tr("Tolerance"), "quiet"), m_tolerance, nullptr};
    std::ranges::transform(tasks, std::back_inserter(controls), pushButtonFor);
    QWidget* bar = rowOf(controls << m_queue);
    bar->layout()->setContentsMargins(16, 12, 16, 4);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(bar);
    column->addWidget(m_area, 1);
    setFocusProxy(m_area);

    m_due.setSingleShot(true); // one change can bring several signals
    connect(&m_due, &QTimer::timeout, this, &AgreementPage::measure);
    connect(m_labels, &QComboBox::activated, this, &AgreementPage::invalidate);
    for (const QDoubleSpinBox* box : {m_bin, m_tolerance})
        connect(box, &QDoubleSpinBox::valueChanged, this, &AgreementPage::invalidate);
    connect(&session, &Session::refreshed, this, [this] {
        // Someone who keeps labelling in another window must not keep the figures from ever arriving.
        m_isStale = m_session.measuring().isRunning();
        if (!m_isStale)
            invalidate();
    });
    connect(&session, &Session::projectClosing, this, [this] { delete m_area->takeWidget(); });
    connect(&session.analysing(), &JobRunner::runningChanged, this, [this](bool running) {
        if (!running)
            invalidate();
    });
}

AgreementSettings AgreementPage::settings() const
{
    return {fromSeconds(m_bin->value()), fromSeconds(m_tolerance->value())};
}

LabelChoice::Round AgreementPage::round() const
{
    return m_labels->choice().round;
}

void AgreementPage::showEvent(QShowEvent* /*event*/)
{
    invalidate();
}

void AgreementPage::invalidate()
{
    m_report.reset();
    m_isStale = false;
    m_due.start();
}

void AgreementPage::measure()
{
    if (!isVisible() || m_session.project() == nullptr)
        return;
    m_session.finishWrites();
    m_session.measuring().start(
        [path = m_session.project()->path(), choice = m_labels->choice(), settings = settings()](const Job& job) {
            return Workspace::open(path).and_then(
                [&](const Workspace& workspace) { return measureAgreement(workspace, choice, settings, job); });
        },
        [this](Result<AgreementReport> report) {
            if (m_session.succeeded(report))
                show(std::move(*report));
            if (m_isStale)
                invalidate();
        });
}

void AgreementPage::show(AgreementReport report)
{
    m_queue->setText(m_labels->choice().snapshot.empty()
                         ? tr("Disagreements: %L1 open").arg(openIn(report.disagreements))
                         : tr("Current disagreements"));
    m_queue->setVisible(report.recordings > 0);
    const int place = m_area->verticalScrollBar()->value();
    m_area->setWidget(new ReportView(report));
    m_area->verticalScrollBar()->setValue(place);
    m_report = std::move(report);
}

} // namespace uproar
