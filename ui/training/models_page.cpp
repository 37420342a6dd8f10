#include "ui/training/models_page.h"

#include "ui/exchange/label_choices.h"
#include "ui/shell/job_indicator.h"
#include "ui/shell/report_parts.h"
#include "ui/shell/text.h"
#include "ui/shell/widgets.h"
#include "ui/training/evaluation_view.h"
#include "ui/training/loss_chart.h"
#include "ui/training/suggestion_list.h"
#include "ui/training/version_list.h"
#include "workflow/label_news.h"

#include <QPushButton>
#include <QScrollArea>

namespace uproar {

ModelsPage::ModelsPage(Session& session, ModelCommands& commands, BackboneCommands& backbones, QAction* openMistakes)
    : m_session(session)
    , m_commands(commands)
    , m_news(wrappedLabel({}))
    , m_area(scrollingArea(tr("Evaluation")))
{
    auto* versions = new VersionList(session, commands);
    auto* suggestions = new SuggestionList(session);
    auto* left = new QWidget;
    left->setFixedWidth(400);
    auto* cards = new QVBoxLayout(left);
    cards->setContentsMargins({});
    cards->setSpacing(12);
    cards->addWidget(trainingCard(backbones));
    cards->addWidget(cardOf(tr("Versions"), {versions}, versions), 3);
    cards->addWidget(cardOf(tr("What to label next"), {suggestions}, suggestions), 2);
    QScrollArea* side = scrollingArea(tr("Models"));
    side->setWidget(left);
    side->setFixedWidth(left->width() + 12);
    side->setFocusPolicy(Qt::NoFocus);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(16, 12, 16, 12);
    grid->setVerticalSpacing(12);
    grid->setHorizontalSpacing(0);
    grid->addWidget(side, 0, 0, 2, 1);
    grid->addWidget(evaluationBar(openMistakes), 0, 1);
    grid->addWidget(m_area, 1, 1);
    grid->setRowStretch(1, 1);
    setFocusProxy(m_area);

    connect(suggestions, &SuggestionList::chosen, this, &ModelsPage::stretchChosen);
    const auto showEvaluation = [this] { m_area->setWidget(new EvaluationView(m_commands.evaluation())); };
    connect(&commands, &ModelCommands::evaluationChanged, this, showEvaluation);
    showEvaluation();
    m_due.setSingleShot(true); // one change can bring several signals
    connect(&m_due, &QTimer::timeout, this, &ModelsPage::readNews);
    for (const auto changed : {&Session::refreshed, &Session::modelsChanged, &Session::projectOpened})
        connect(&session, changed, &m_due, qOverload<>(&QTimer::start));
    connect(&session, &Session::projectClosing, &m_reading, &JobRunner::cancel);
}

QWidget* ModelsPage::trainingCard(BackboneCommands& backbones)
{
    auto* labels = new LabelChoices(m_session, LabelChoices::Rounds::hidden);
    auto* chart = new LossChart;
    QPushButton* retrain = pushButtonFor(m_commands.retrain);
    retrain->setObjectName("primary");
    retrain->setToolTip(tr("Learn afresh from every recording and label (Ctrl+R)"));
    QPushButton* update = pushButtonFor(m_commands.update);
    update->setToolTip(tr("Go on from the active model, with only what is new (Ctrl+Shift+R)"));
    QPushButton* options = pushButtonFor(m_commands.options);
    options->setText(tr("Options…"));
    QLabel* backbone = plainLabel({});
    QPushButton* change = pushButtonFor(backbones.choose);
    change->setText(tr("Change…"));
    connect(&backbones, &BackboneCommands::changed, backbone, [backbone, &backbones] {
        backbone->setText(tr("Video network: %1").arg(qText(backbones.current().title())));
    });
    QWidget* card = cardOf(tr("Training"),
                           {m_news, labels, rowOf({backbone, nullptr, change}),
                            rowOf({retrain, update, nullptr, options, pushButtonFor(m_commands.testSet)}),
                            new JobIndicator(m_session.training(), tr("Training")), chart});
    labels->hide();
    chart->hide();

    connect(&m_session, &Session::studyChanged, labels,
            [this, labels] { labels->setHidden(m_session.snapshots().empty()); });
    connect(labels, &QComboBox::activated, this, [this, labels] {
        m_commands.choices.snapshot = labels->choice().snapshot;
        m_due.start();
    });
    connect(&m_session, &Session::projectOpened, this, [chart, labels] {
        chart->hide();
        labels->setCurrentIndex(0);
    });
    connect(&m_commands, &ModelCommands::lossesMeasured, chart, [chart](float training, float heldOut) {
        chart->append(training, heldOut);
        chart->show();
    });
    connect(&m_session.training(), &JobRunner::runningChanged, chart, [chart](bool running) {
        if (running)
            chart->clear();
    });
    return card;
}

QWidget* ModelsPage::evaluationBar(QAction* openMistakes)
{
    auto* subject = new QComboBox;
    subject->setAccessibleName(tr("What to evaluate"));
    subject->addItem(tr("The active model"), 0);
    for (const int folds : {3, 5, 10})
        subject->addItem(tr("Retrain, in %1 folds").arg(folds), folds);
    connect(subject, &QComboBox::currentIndexChanged, this, [this, subject](int index) {
        m_commands.folds = index > 0 ? std::optional(subject->currentData().toInt()) : std::nullopt;
    });
    return rowOf({pushButtonFor(m_commands.evaluate), subject, nullptr, pushButtonFor(m_commands.pickImport),
                  pushButtonFor(openMistakes)});
}

void ModelsPage::showEvent(QShowEvent* /*event*/)
{
    m_due.start();
}

void ModelsPage::readNews()
{
    if (!isVisible() || m_session.project() == nullptr)
        return;
    m_session.finishWrites();
    m_reading.start(
        [path = m_session.project()->path(), snapshot = m_commands.choices.snapshot](const Job&) {
            return Project::open(path).and_then([&](const Project& project) { return labelNewsIn(project, snapshot); });
        },
        [this](const Result<LabelNews>& news) {
            m_news->setText(qText(news ? wordsFor(*news, m_session.activeModel()) : news.error().message));
        });
}

} // namespace uproar
