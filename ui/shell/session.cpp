#include "ui/shell/session.h"

#include "ui/shell/text.h"
#include "workflow/analyze.h"
#include "workflow/recovered_work.h"
#include "workflow/relink.h"
#include "workflow/sources.h"
#include "workflow/syncing.h"

#include <QAction>
#include <QFileInfo>

namespace uproar {

Session::Session()
{
    m_writer.setMaxThreadCount(1);
}

bool Session::openProject(const std::string& path, Project::IfMissing ifMissing)
{
    const std::string absolute = QFileInfo(qText(path)).absoluteFilePath().toStdString();
    if (project() != nullptr && project()->isReplaced())
        closeProject();
    Result<Workspace> workspace = Workspace::open(absolute, ifMissing);
    Result<Project> forWriter
        = workspace.and_then([](const Workspace& opened) { return opened.project.check(Project::Depth::labels); })
              .and_then([&] { return Project::open(absolute); });
    if (!succeeded(forWriter)) {
        if (forWriter.error().isDamage)
            Q_EMIT damageFound(qText(absolute));
        return false;
    }
    closeProject();
    m_workspace = std::move(*workspace);
    m_writerConnection = std::make_shared<Project>(std::move(*forWriter));
    const Result<std::vector<Message>> notices = recoverOverwrittenWork(*project());
    // Queued, because opening a recording dismisses all notices.
    QMetaObject::invokeMethod(
        this,
        [this, notices] {
            if (succeeded(notices))
                report(*notices);
        },
        Qt::QueuedConnection);
    reloadLists();
    finishInterrupted();
    Q_EMIT projectOpened();
    return true;
}

void Session::closeProject()
{
    if (project() == nullptr)
        return;
    m_training.cancel();
    m_evaluating.cancel();
    m_measuring.cancel();
    switchTo({});
    Q_EMIT projectClosing();
    finishWrites();
    m_writerConnection.reset();
    m_workspace.reset();
    m_recordings.clear();
    m_models.clear();
    m_study = {};
    m_mutes = {};
    m_snapshots.clear();
    m_assignee.clear();
    m_backbone.clear();
    Q_EMIT recordingsChanged();
    Q_EMIT modelsChanged();
    Q_EMIT studyChanged();
    Q_EMIT projectClosed();
}

void Session::reloadLists()
{
    if (project() == nullptr)
        return;
    const auto update = [this](auto& value, const auto& result) {
        return succeeded(result) && std::exchange(value, *result) != value;
    };
    Result<std::vector<Recording>> recordings = project()->recordings();
    for (Recording& recording : recordings ? std::span(*recordings) : std::span<Recording>()) {
        if (const auto growing = m_growing.find(recording.id); growing != m_growing.end())
            recording = growing->second.first;
    }
    const bool hasNewRecordings = update(m_recordings, recordings);
    const bool hasNewModels = update(m_models, project()->models());
    update(m_backbone, project()->setting("backbone"));
    update(m_mutes, project()->mutes());
    const std::array study{update(m_study, project()->study()), update(m_snapshots, project()->snapshots()),
                           update(m_assignee, project()->assignee())};
    if (hasNewRecordings)
        Q_EMIT recordingsChanged();
    if (hasNewModels)
        Q_EMIT modelsChanged();
    if (std::ranges::contains(study, true))
        Q_EMIT studyChanged();
}

void Session::refresh()
{
    if (project() == nullptr)
        return;
    const std::pair detector(activeModel(), m_backbone);
    reloadLists();
    if (std::pair(activeModel(), m_backbone) != detector) // a command has trained or switched
        analyse();
    const auto isOpen = [this](const Recording& recording) {
        return recording == m_recording || (recording.id == m_recording.id && recording.isLive());
    };
    if (!m_recordings.empty() && std::ranges::none_of(m_recordings, isOpen))
        openRecording(std::ranges::contains(m_recordings, m_recording.id, &Recording::id) ? m_recording.id
                                                                                          : m_recordings.front().id);
    else if (m_recordings.empty() && !m_recording.id.empty() && !m_recording.isLive())
        switchTo({});
    Q_EMIT refreshed();
}

void Session::enableWithProject(QAction* action)
{
    action->setEnabled(project() != nullptr);
    connect(this, &Session::projectOpened, action, [action] { action->setEnabled(true); });
    connect(this, &Session::projectClosing, action, [action] { action->setEnabled(false); });
}

void Session::openRecording(const std::string& id)
{
    const auto found = std::ranges::find(m_recordings, id, &Recording::id);
    if (found == m_recordings.end())
        return;
    switchTo(*found);
    remember("recording", m_recording.id);
    if (m_recording.isLive()) {
        Q_EMIT isMaking(id) ? liveOpened() : videoPrepared({});
        return;
    }
    if (isVideoMissing(m_recording))
        lookForVideo();
    load();
    analyse();
}

/// Beside the project, where someone who was sent both is likely to have put it. Also under its own name one directory
/// up, where a lead's videos lie as seen from the directory of assignments.
void Session::lookForVideo()
{
    m_loading.enqueue(
        [path = project()->path(), video = m_recording.video](const Job& job) -> Result<std::vector<Recording>> {
            UPROAR_TRY(opened, Project::open(path));
            UPROAR_TRY(files, filesAmong({QFileInfo(qText(path)).path().toStdString()}, Descend::no));
            for (const FilePart& part : video.files()) {
                if (const QFileInfo above(QFileInfo(qText(path)).path() + QStringLiteral("/../")
                                          + QFileInfo(qText(part.path)).fileName());
                    above.isFile())
                    files.push_back(above.absoluteFilePath().toStdString());
            }
            return relink(opened, files, job);
        },
        [this](const Result<std::vector<Recording>>&) { refresh(); });
}

void Session::switchTo(Recording recording)
{
    if (!m_recording.id.empty())
        Q_EMIT recordingClosing();
    m_loading.cancel();
    m_syncing.cancel();
    m_analysing.cancel();
    m_recording = std::move(recording);
    m_chat = std::make_shared<Chat>();
    m_analysis = std::make_shared<Analysis>();
    Q_EMIT recordingOpened();
    Q_EMIT chatLoaded();
    Q_EMIT analysisChanged();
}

void Session::load()
{
    m_loading.enqueue(
        [video = m_recording.video, cache = m_workspace->cache](const Job& job) {
            return video.exists() ? playablePath(video, cache, job) : std::string();
        },
        [this](const Result<std::string>& path) { Q_EMIT videoPrepared(succeeded(path) ? qText(*path) : QString()); });
    loadChat(m_loading);
}

void Session::loadChat(JobRunner& runner)
{
    runner.enqueue(
        [path = project()->path(), recording = m_recording](const Job&) {
            return Project::open(path).and_then([&](const Project& project) { return project.chat(recording); });
        },
        [this, sync = m_recording.sync, mutes = m_recording.mutes](Result<Chat> chat) {
            if (!succeeded(chat) || sync != m_recording.sync || mutes != m_recording.mutes)
                return;
            m_chat = std::make_shared<Chat>(std::move(*chat));
            Q_EMIT chatLoaded();
        });
}

Result<> Session::setSync(const Sync& sync)
{
    if (project() == nullptr)
        return cancelled();
    UPROAR_CHECK(uproar::setSync(*project(), m_recording, sync));
    m_recording.sync = sync;
    reloadLists();
    Q_EMIT syncChanged();
    rereadChat();
    return {};
}

Result<> Session::setMutes(const Mutes& mutes)
{
    if (project() == nullptr)
        return cancelled();
    UPROAR_CHECK(project()->setMutes(mutes));
    m_recording.mutes = mutes;
    reloadLists();
    if (!m_recording.id.empty() && !m_recording.isLive())
        rereadChat();
    return {};
}

void Session::rereadChat()
{
    m_syncing.cancel();
    loadChat(m_syncing);
    analyse();
}

void Session::add(const std::string& projectPath, std::function<Result<Pairing>(const Job&)> find,
                  const AddOptions& options)
{
    m_adding.enqueue(
        [=, find = std::move(find)](const Job& job) {
            return find(job).and_then(
                [&](const Pairing& pairing) { return addRecordings(projectPath, pairing, job, options); });
        },
        [=, this](const Result<Additions>& additions) {
            if (!succeeded(additions))
                return;
            const bool isOpen = project() != nullptr && project()->path() == projectPath;
            if (!additions->recordings.empty() && (isOpen || openProject(projectPath))) {
                reloadLists();
                openRecording(additions->recordings.front().id);
                if (additions->questions.empty()) // nothing is to play behind a question
                    Q_EMIT added();
            }
            report(additions->warnings);
            for (const Message& note : additions->notes)
                Q_EMIT newsArrived(qText(note));
            report(additions->errors);
            if (!additions->questions.empty())
                Q_EMIT questionsArose(projectPath, additions->questions, options);
        });
}

void Session::analyse()
{
    if (m_recording.id.empty() || !m_assignee.empty() || m_recording.isLive())
        return;
    m_analysing.start(
        [this, path = project()->path(), recording = m_recording](const Job& job) {
            return Workspace::open(path).and_then([&](const Workspace& workspace) {
                return analyze(workspace, recording, job, [&](const Analysis& partial) {
                    m_analysing.deliver(job, [this, partial] { setAnalysis(partial); });
                });
            });
        },
        [this](Result<Analysis> analysis) {
            if (!succeeded(analysis))
                return;
            report(analysis->warnings);
            setAnalysis(std::move(*analysis));
        });
}

void Session::setAnalysis(Analysis analysis)
{
    m_analysis = std::make_shared<Analysis>(std::move(analysis));
    Q_EMIT analysisChanged();
}

void Session::rescore()
{
    reloadLists();
    analyse();
}

int Session::activeModel() const
{
    const auto active = std::ranges::find_if(m_models, &ModelVersion::isActive);
    return active == m_models.end() ? 0 : active->number;
}

QString Session::nameOf(const std::string& recording) const
{
    const auto found = std::ranges::find(m_recordings, recording, &Recording::id);
    return found == m_recordings.end() ? QString() : qText(found->name);
}

std::string Session::recall(const std::string& key)
{
    finishWrites();
    return project() != nullptr ? project()->setting(key).value_or("") : "";
}

void Session::remember(const std::string& key, const std::string& value)
{
    writeSoon([key, value](Project& project) {
        return project.setting(key) == value ? Result<>() : project.setSetting(key, value);
    });
}

void Session::writeSoon(std::function<Result<>(Project&)> change, std::function<void()> done)
{
    // Once the file has been replaced, the window is about to open it anew.
    readSoon([change = std::move(change)](
                 Project& project) -> Result<> { return project.isReplaced() ? cancelled() : change(project); },
             [this, done = std::move(done)](const Result<>& result) {
                 if (succeeded(result) && done)
                     done();
             });
}

void Session::report(const std::vector<Message>& problems)
{
    QStringList lines;
    for (const Message& problem : problems)
        lines << qText(problem).simplified();
    if (!lines.isEmpty())
        Q_EMIT problemFound(lines.join(u'\n'));
}

} // namespace uproar
