#include "ui/training/model_commands.h"

#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"
#include "ui/training/training_dialogs.h"
#include "workflow/analyze.h"
#include "workflow/model_files.h"

#include <QFileInfo>

namespace uproar {

ModelCommands::ModelCommands(Session& session, Commands& commands, QWidget* window)
    : retrain(commands.add(Commands::model, tr("Retrain"), {Qt::CTRL | Qt::Key_R}, [this] { train(false); }))
    , update(commands.add(Commands::model, tr("Update"), {Qt::CTRL | Qt::SHIFT | Qt::Key_R}, [this] { train(true); }))
    , rollBack(commands.add(Commands::model, tr("Roll back"), {}, [this] { goBack(); }))
    , evaluate(commands.add(Commands::model, tr("Evaluate"), {Qt::Key_F6}, [this] { startEvaluation(); }))
    , options(commands.add(Commands::model, tr("Training options…"), {},
                           [this] {
                               askTrainingChoices(m_window, choices,
                                                  [this](const TrainingChoices& chosen) { choices = chosen; });
                           }))
    , testSet(commands.add(Commands::model, tr("Test set…"), {}, [this] { askRoles(m_window, m_session); }))
    , pickImport(commands.add(Commands::model, tr("Import a model…"), {},
                              [this] {
                                  pickFile(m_window, tr("Import a model"),
                                           tr("Models and projects (*.uproar-model *.uproar)"),
                                           std::bind_front(&ModelCommands::importFrom, this));
                              }))
    , adapt(commands.add(Commands::model, tr("Adapt to each recording"), {}, {}))
    , m_session(session)
    , m_window(window)
{
    adapt->setCheckable(true);
    connect(adapt, &QAction::triggered, this, [this](bool on) {
        if (m_session.succeeded(setAdapts(*m_session.project(), on)))
            m_session.rescore();
    });
    for (QAction* action : {options, testSet, pickImport, adapt})
        session.enableWithProject(action);
    commands.add(Commands::model, tr("Cancel training, or analysis"), {Qt::CTRL | Qt::Key_Period}, [&session] {
        const std::array runners{&session.training(), &session.evaluating(), &session.analysing()};
        if (const auto* const running = std::ranges::find_if(runners, &JobRunner::isRunning); running != runners.end())
            (*running)->cancel();
    });

    connect(&session, &Session::projectOpened, this, [this] {
        choices = {};
        adapt->setChecked(adapts(*m_session.project()));
        setEvaluation({});
        enableActions();
    });
    connect(&session, &Session::modelsChanged, this, [this] {
        if (std::exchange(m_active, m_session.activeModel()) != m_active) {
            m_session.evaluating().cancel();
            setEvaluation({});
        }
        enableActions();
    });
    connect(&session, &Session::projectClosing, this, &ModelCommands::enableActions, Qt::QueuedConnection);
    for (JobRunner* runner : {&session.training(), &session.evaluating()})
        connect(runner, &JobRunner::runningChanged, this, &ModelCommands::enableActions);
    enableActions();
}

void ModelCommands::enableActions()
{
    const Project* project = m_session.project();
    retrain->setEnabled(project != nullptr && !m_session.training().isRunning());
    update->setEnabled(retrain->isEnabled() && m_session.activeModel() > 0);
    rollBack->setEnabled(project != nullptr && project->previousModel().value_or(std::nullopt));
    evaluate->setEnabled(project != nullptr && !m_session.evaluating().isRunning());
}

void ModelCommands::train(bool incremental)
{
    TrainRequest request{choices, incremental};
    if (incremental)
        request.choices.vectors.clear();
    m_session.finishWrites();
    m_session.training().start(
        [this, path = m_session.project()->path(), request,
         &runner = m_session.training()](const Job& job) -> Result<Trained> {
            TrainRequest watched = request;
            watched.onLosses = [&](float training, float heldOut) {
                runner.deliver(job, [=, this] { Q_EMIT lossesMeasured(training, heldOut); });
            };
            UPROAR_TRY(workspace, Workspace::open(path));
            return uproar::train(workspace, watched, job);
        },
        [this](const Result<Trained>& trained) {
            if (!m_session.succeeded(trained))
                return;
            m_session.refresh();
            m_session.report(trained->warnings);
            const QString news = trained->version.isActive ? tr("Model %1 is now active: %2.")
                                                           : tr("Model %1 was kept but not activated: %2.");
            Q_EMIT m_session.newsArrived(
                trained->isNew ? news.arg(QString::number(trained->version.number), qText(trained->verdict))
                               : tr("No model was made: %1.").arg(qText(trained->verdict)));
        });
}

void ModelCommands::startEvaluation()
{
    m_session.finishWrites();
    m_session.evaluating().start(
        [path = m_session.project()->path(), request = EvaluateRequest{choices, folds}](const Job& job) {
            return Workspace::open(path).and_then(
                [&](const Workspace& workspace) { return uproar::evaluate(workspace, request, job); });
        },
        [this](Result<Evaluation> result) {
            if (!m_session.succeeded(result))
                return;
            m_session.report(result->warnings);
            setEvaluation(std::move(*result));
        });
}

void ModelCommands::setEvaluation(std::optional<Evaluation> evaluation)
{
    m_evaluation = std::move(evaluation);
    Q_EMIT evaluationChanged();
}

void ModelCommands::use(int number)
{
    if (m_session.succeeded(m_session.project()->activate(number)))
        m_session.rescore();
}

void ModelCommands::goBack()
{
    if (!m_session.succeeded(m_session.project()->rollBack()))
        return;
    m_session.rescore();
    enableActions();
    Q_EMIT m_session.newsArrived(m_session.activeModel() > 0
                                     ? tr("Model %1 is active again.").arg(m_session.activeModel())
                                     : tr("Recordings are scored without labels again."));
}

void ModelCommands::exportVersion(int number)
{
    const QFileInfo project(qText(m_session.project()->path()));
    const QString proposal = QStringLiteral("%1/%2-%3.uproar-model")
                                 .arg(project.path(), project.completeBaseName(), QString::number(number));
    pickNewFile(m_window, tr("Export model %1").arg(number), proposal, [this, number](const QString& path) {
        m_session.work([=](Project& opened, const Job&) { return exportModel(opened, number, path.toStdString()); },
                       [=, this](const ModelVersion&) { Q_EMIT m_session.newsArrived(tr("Wrote %1.").arg(path)); });
    });
}

void ModelCommands::importFrom(const QString& path)
{
    m_session.work([=](Project& opened, const Job& job) { return importModel(opened, path.toStdString(), job); },
                   [this](const ModelVersion& version) {
                       Q_EMIT m_session.newsArrived(
                           tr("It is model %1 here. Choose it in Models mode to use it.").arg(version.number));
                   });
}

} // namespace uproar
