#include "ui/shell/opener.h"

#include "live/watch.h"
#include "ui/opening/chat_question_dialog.h"
#include "ui/opening/pairing_dialog.h"
#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"
#include "workflow/demo.h"
#include "workflow/label_import.h"

#include <QFileInfo>
#include <QSettings>

using namespace Qt::StringLiterals;

namespace uproar {

Opener::Opener(Session& session, Commands& commands, QWidget* window)
    : m_session(session)
    , m_window(window)
{
    commands.add(Commands::file, tr("Add video and chat…"), {Qt::CTRL | Qt::Key_O}, [this] { pickMedia(); });
    commands.add(Commands::file, tr("Add a folder…"), {Qt::CTRL | Qt::ALT | Qt::Key_O}, [this] {
        pickFolder(m_window, tr("Add a folder of recordings"), [this](const QString& path) { drop({path}); });
    });
    commands.add(Commands::file, tr("Open project…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_O}, [this] {
        pickFile(m_window, tr("Open project"), tr("Uproar projects (*.uproar)"),
                 [this](const QString& path) { openProject(path, Project::IfMissing::fail); });
    });
    commands.add(Commands::file, tr("New project…"), {Qt::CTRL | Qt::Key_N}, [this] {
        pickNewFile(m_window, tr("New project"), tr("study") + u".uproar"_s,
                    [this](const QString& path) { openProject(path, Project::IfMissing::create); });
    });
    commands.add(Commands::file, tr("Open the synthetic demo"), {}, [this] { openDemo(); });
    connect(&session, &Session::questionsArose, this, &Opener::answer);
    connect(&session, &Session::projectOpened, this,
            [this] { QSettings().setValue("project", qText(m_session.project()->path())); });
}

void Opener::open(const QStringList& paths)
{
    if (paths.isEmpty()) {
        if (const QString last = QSettings().value("project").toString(); QFileInfo::exists(last))
            openProject(last, Project::IfMissing::fail);
    } else if (!isProjectPath(paths.front().toStdString())) {
        addMedia(paths);
    } else if (paths.size() == 1) {
        openProject(paths.front(), Project::IfMissing::fail);
    } else if (m_session.openProject(paths.front().toStdString(), Project::IfMissing::create)) {
        addMedia(paths.mid(1));
    }
}

void Opener::openProject(const QString& path, Project::IfMissing ifMissing)
{
    if (m_session.openProject(path.toStdString(), ifMissing))
        Q_EMIT projectChosen();
}

void Opener::addMedia(const QStringList& paths, const std::string& intoRecording)
{
    if (isRemote(paths.front().toStdString())) {
        Q_EMIT streamNamed(paths.front(), paths.value(1));
        return;
    }
    if (m_session.project() != nullptr && !m_session.assignee().empty()) { // its recordings are the lead's choice
        Q_EMIT videosDropped(paths);
        return;
    }
    m_session.add(projectForMedia(),
                  [names = stdTexts(paths)](const Job& job) { return withPartsJoined(pairForOpening(names), job); },
                  {intoRecording});
}

/// Real recordings stay out of the demo's project, whose model has learned from a cartoon.
std::string Opener::projectForMedia() const
{
    const Project* project = m_session.project();
    return project != nullptr && project->path() != demoProjectPath() ? project->path() : defaultProjectPath();
}

void Opener::offerMedia(const QStringList& paths)
{
    m_session.adding().enqueue(
        [names = stdTexts(paths)](const Job& job) { return withPartsJoined(pairForOpening(names), job); },
        [this](const Pairing& found) {
            if (found.pairs.empty()) {
                m_session.report(found.errors);
                return;
            }
            new PairingDialog(m_window, found, [this](const Pairing& chosen) {
                m_session.add(projectForMedia(), [chosen](const Job&) { return chosen; });
            });
        });
}

void Opener::answer(const std::string& projectPath, std::vector<ChatQuestion> questions, const AddOptions& options)
{
    const ChatQuestion first = questions.front();
    const auto isAnother = [&](const ChatQuestion& question) {
        return question.parts.front().mainFile() != first.parts.front().mainFile();
    };
    std::erase_if(questions, std::not_fn(isAnother));
    auto* dialog = new ChatQuestionDialog(m_window, first, options.answers, std::ssize(questions));
    connect(dialog, &QDialog::finished, this, [=, this](int result) {
        const bool isForAll = result == QDialog::Accepted && dialog->isForAll();
        const auto add = [&](const Pairing& pairing) {
            m_session.add(projectPath, [pairing](const Job&) { return pairing; },
                          {options.intoRecording, dialog->answers()});
        };
        if (result == QDialog::Accepted)
            add({first.parts});
        else
            Q_EMIT m_session.problemFound(tr("%1 was left out.").arg(qText(first.path)));
        Pairing others;
        for (const ChatQuestion& question : questions)
            others.pairs.append_range(question.parts);
        if (isForAll)
            add(others);
        if (!isForAll && !questions.empty())
            answer(projectPath, questions, options);
    });
}

void Opener::drop(const QStringList& paths)
{
    const Recording recording = m_session.recording();
    const std::string first = paths.value(0).toStdString();
    const QString name = QFileInfo(paths.value(0)).fileName();
    const Project* project = m_session.project();
    const auto isProject = [](const QString& path) { return isProjectPath(path.toStdString()); };
    if (project != nullptr && paths.size() == 1 && name.endsWith(u".uproar-model", Qt::CaseInsensitive)) {
        Q_EMIT modelDropped(paths.front());
    } else if (project != nullptr && !paths.isEmpty() && std::ranges::all_of(paths, isProject)) {
        const QString own = qText(stemOf(project->path()));
        const Answer merge{tr("Merge"), [=, this] { Q_EMIT projectsDropped(paths); }};
        if (paths.size() > 1)
            ask(m_window, tr("Merge these %1 projects into “%2”?").arg(QString::number(paths.size()), own), merge);
        else
            ask(m_window, tr("Merge %1 into “%2”, or open it by itself?").arg(name, own), merge,
                {tr("Open it"), [=, this] { open(paths); }});
    } else if (project != nullptr && !paths.isEmpty() && std::ranges::all_of(stdTexts(paths), isLabelFile)) {
        for (const QString& path : paths)
            Q_EMIT labelsDropped(path);
    } else if (paths.size() == 1 && !isProjectPath(first) && m_session.assignee().empty()
               && couldComplete(recording, first)) {
        ask(m_window,
            (recording.video.exists() ? tr("Is %1 the chat of “%2”?") : tr("Is %1 the video of “%2”?"))
                .arg(name, qText(recording.name)),
            {tr("Yes, join them"), [=, this] { addMedia(paths, recording.id); }},
            {tr("No, a new recording"), [=, this] { addMedia(paths); }});
    } else if (!isProjectPath(first) && m_session.assignee().empty()
               && (paths.size() > 2
                   || std::ranges::any_of(paths, [](const QString& path) { return QFileInfo(path).isDir(); }))) {
        offerMedia(paths);
    } else {
        open(paths);
    }
}

void Opener::openDemo()
{
    m_session.add(demoProjectPath(), [](const Job& job) {
        return prepareDemo(job).transform([](const FilePair& files) { return Pairing{{files}}; });
    });
}

void Opener::pickMedia()
{
    pickFiles(m_window, tr("Add a video, a chat file or both"), {}, std::bind_front(&Opener::drop, this));
}

} // namespace uproar
