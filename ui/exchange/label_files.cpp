#include "ui/exchange/label_files.h"

#include "ui/exchange/label_choices.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"
#include "ui/shell/widgets.h"

#include <QComboBox>
#include <QDir>
#include <QDoubleSpinBox>

#include <ranges>

namespace uproar {
namespace {

QDoubleSpinBox* frameRateBox()
{
    return numberBox(1, 1000, usualFrameRate, LabelFiles::tr(" frames a second"));
}

/// Adds a row that offers the study's assessors, and takes a new name.
QComboBox* addAssessorBox(FormDialog* dialog, const QString& label, const Study& study)
{
    QComboBox* box = dialog->addRow(label, new QComboBox);
    box->setEditable(true);
    for (const Assessor& known : study.assessors)
        box->addItem(qText(known.name));
    box->setCurrentIndex(-1);
    return box;
}

} // namespace

LabelFiles::LabelFiles(Session& session, Commands& commands, QWidget* window)
    : m_session(session)
    , m_window(window)
{
    QAction* import = commands.add(Commands::file, tr("Import labels…"), {Qt::CTRL | Qt::Key_I}, [this] {
        pickFile(m_window, tr("Import labels"),
                 tr("Label table, ELAN, BORIS or Label Studio (*.csv *.tsv *.eaf *.json);;All files (*)"),
                 std::bind_front(&LabelFiles::importFile, this));
    });
    m_export = commands.add(Commands::file, tr("Export labels…"), {Qt::Key_E}, [this] { askExport(); });
    for (QAction* action : {import, m_export})
        session.enableWithProject(action);
}

void LabelFiles::importFile(const QString& path)
{
    m_session.work([file = path.toStdString()](Project& project, const Job&) { return questionsAbout(project, file); },
                   [=, this](const ImportQuestions& questions) {
                       questions.any() ? askAbout(path, questions) : import(path, {});
                   });
}

void LabelFiles::askAbout(const QString& path, const ImportQuestions& questions)
{
    auto* dialog = new FormDialog(m_window, tr("Import labels"),
                                  tr("%1 leaves some things open.").arg(QFileInfo(path).fileName()), tr("Import"));
    QComboBox* recording = dialog->addRow(tr("Its recording"), new QComboBox);
    for (const Recording& known : m_session.recordings())
        recording->addItem(qText(known.name));
    recording->setPlaceholderText(tr("Which is “%1”?").arg(qText(excerpt(questions.recording))));
    recording->setCurrentIndex(-1);
    dialog->setRowVisible(recording, !questions.recording.empty());

    QComboBox* assessor = addAssessorBox(dialog, tr("Who labelled"), m_session.study());
    const QString byTrack = questions.tracks.empty()
        ? QString()
        : tr("Each tier or observation is a person, such as “%1”").arg(qText(excerpt(questions.tracks.front())));
    assessor->addItem(byTrack);
    assessor->setCurrentIndex(-1);
    dialog->setRowVisible(assessor, !questions.tracks.empty() && !questions.hasTrackPerPerson);

    QList<QComboBox*> personBoxes; // one for each of `questions.tracks`
    for (const std::string& track : questions.hasTrackPerPerson ? questions.tracks : std::vector<std::string>())
        personBoxes << addAssessorBox(dialog, tr("Who is “%1”").arg(qText(excerpt(track))), m_session.study());

    QDoubleSpinBox* frameRate = dialog->addRow(tr("Label Studio's frameRate"), frameRateBox());
    dialog->setRowVisible(frameRate, questions.frameRate);

    QComboBox* watched = dialog->addRow(tr("What they watched"), new QComboBox);
    watched->addItems(
        {tr("Unknown: only what they labelled"), tr("From the start to their last label"), tr("The whole recording")});
    watched->setCurrentIndex(-1);
    watched->setPlaceholderText(tr("Watched and unmarked counts as normal"));
    dialog->setRowVisible(watched, questions.watched);

    dialog->run([=, this]() -> Result<> {
        for (const QComboBox* box : QList{recording, assessor} + personBoxes + QList{watched}) {
            if (box->isVisible() && box->currentText().trimmed().isEmpty())
                return failure("Please answer: %1", box->accessibleName().toStdString());
        }
        std::map<std::string, std::string> assessorByTrack;
        for (const auto& [track, box] : std::views::zip(questions.tracks, personBoxes))
            assessorByTrack[track] = box->currentText().trimmed().toStdString();
        import(path,
               {.watched = static_cast<ImportAnswers::Watched>(watched->currentIndex() + 1),
                .frameRate = questions.frameRate ? std::optional(frameRate->value()) : std::nullopt,
                .assessor = assessor->currentText().toStdString(),
                .byTrack = assessor->isVisible() && assessor->currentText() == byTrack,
                .recording = recording->currentText().toStdString(),
                .assessorByTrack = assessorByTrack});
        return {};
    });
}

void LabelFiles::import(const QString& path, const ImportAnswers& answers)
{
    m_session.work([answers, file = path.toStdString()](
                       Project& project, const Job& job) { return importLabels(project, file, answers, job); },
                   [this](const Imported& imported) {
                       m_session.report(imported.warnings);
                       Q_EMIT m_session.newsArrived(
                           tr("Rows added: %L1. Already there: %L2.").arg(imported.added).arg(imported.alreadyThere));
                   });
}

void LabelFiles::askExport()
{
    auto* dialog = new FormDialog(m_window, tr("Export labels"),
                                  tr("The consensus and the matrix hold ground truth alone: blind labels and rulings."),
                                  tr("Export…"));
    QComboBox* format = dialog->addRow(tr("Format"), new QComboBox);
    format->addItem(tr("Label table"), QStringLiteral("-labels.csv"));
    format->addItem(tr("Consensus, as a label table"), QStringLiteral("-consensus.csv"));
    format->addItem(tr("Matrix of bins, for R or Python"), QStringLiteral("-matrix.csv"));
    format->addItem(tr("ELAN, a file for each recording"));
    format->addItem(tr("BORIS aggregated events"), QStringLiteral("-boris.tsv"));
    format->addItem(tr("Label Studio tasks"), QStringLiteral("-label-studio.json"));
    const LabelChoices* labels
        = dialog->addRow(tr("Labels"), new LabelChoices(m_session, LabelChoices::Rounds::offered));
    QDoubleSpinBox* bin = dialog->addRow(tr("Bins"), numberBox(0.01, 3600, 1, tr(" s")));
    QDoubleSpinBox* frameRate = dialog->addRow(tr("Frame rate"), frameRateBox());
    const auto chosen = [format] { return static_cast<LabelFormat>(format->currentIndex()); };
    const auto enable = [=] {
        bin->setEnabled(chosen() == LabelFormat::matrix || chosen() == LabelFormat::consensus);
        frameRate->setEnabled(chosen() == LabelFormat::labelStudio);
    };
    connect(format, &QComboBox::currentIndexChanged, dialog, enable);
    enable();

    dialog->run([=, this]() -> Result<> {
        if (m_session.project() == nullptr)
            return failure("The project has been closed");
        const ExportRequest request{.format = chosen(),
                                    .labels = labels->choice(),
                                    .bin = fromSeconds(bin->value()),
                                    .frameRate = frameRate->value()};
        const UsePath use = [=, this](const QString& path) { write(request, path); };
        const QFileInfo project(qText(m_session.project()->path()));
        if (request.format == LabelFormat::eaf)
            pickNewFile(m_window, tr("A new folder for the ELAN files"),
                        project.dir().filePath(project.baseName() + QStringLiteral("-elan")), use);
        else
            pickNewFile(m_window, tr("Export labels"),
                        project.dir().filePath(project.completeBaseName() + format->currentData().toString()), use);
        return {};
    });
}

void LabelFiles::write(ExportRequest request, const QString& path)
{
    request.output = path.toStdString();
    request.overwrites = request.format != LabelFormat::eaf; // the file dialog has asked
    m_session.work([request](Project& project, const Job&) { return exportLabels(project, request); },
                   [=, this](int rows) {
                       Q_EMIT m_session.newsArrived(tr("Rows written to %1: %2.").arg(path, QString::number(rows)));
                   });
}

} // namespace uproar
