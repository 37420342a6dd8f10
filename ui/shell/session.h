#pragma once

#include "base/moment.h"
#include "ui/shell/job_runner.h"
#include "workflow/add.h"

class QAction;

namespace uproar {

class ChatJournal;

/// What is open in the window: a project, one of its recordings, and the jobs that work on them.
class Session : public QObject {
    Q_OBJECT
public:
    Session();

    /// Keeps what is open if it fails. Opens no recording.
    bool openProject(const std::string& path, Project::IfMissing ifMissing = Project::IfMissing::fail);
    void closeProject();
    void openRecording(const std::string& id);
    /// Reads again what others, or a job, may have written.
    void refresh();
    /// Adds what `find` gives to the project at `projectPath`, which it then opens at the first of them.
    void add(const std::string& projectPath, std::function<Result<Pairing>(const Job&)> find,
             const AddOptions& options = {});
    /// Of the open recording, which plays on. Its chat is loaded and scored again.
    [[nodiscard]] Result<> setSync(const Sync& sync);
    /// Of the project. The same follows.
    [[nodiscard]] Result<> setMutes(const Mutes& mutes);
    /// Whether `chat` has yet to follow the last change of it.
    [[nodiscard]] bool isSyncing() const { return m_syncing.isRunning(); }
    void analyse();

    /// After the active model, or the way in which it is used, has changed.
    void rescore();

    /// For a recording that this window is making, in place of what the project has. The last call gives it finished.
    void showGrowth(const Recording& recording, std::shared_ptr<const ChatJournal> journal);
    /// Of the open one of those. The chat is the stretch around the playhead; see `chatGrew`.
    void setAnalysis(Analysis analysis);
    void setLiveChat(std::shared_ptr<const Chat> chat, std::optional<int> dropped);
    [[nodiscard]] bool isMaking(const std::string& recording) const { return m_growing.contains(recording); }
    /// For each second of the open recording.
    [[nodiscard]] Curve commentRate() const;

    /// Null while none is open.
    [[nodiscard]] Project* project() { return m_workspace ? &m_workspace->project : nullptr; }
    /// Only while there is one.
    [[nodiscard]] const Cache& cache() const { return m_workspace->cache; }
    [[nodiscard]] const Mutes& mutes() const { return m_mutes; }
    [[nodiscard]] const std::vector<Recording>& recordings() const { return m_recordings; }
    [[nodiscard]] const std::vector<ModelVersion>& models() const { return m_models; }
    [[nodiscard]] const Study& study() const { return m_study; }
    [[nodiscard]] const std::vector<Snapshot>& snapshots() const { return m_snapshots; }
    /// Whose assignment the project is, if it is one. Nothing in an assignment is analysed.
    [[nodiscard]] const std::string& assignee() const { return m_assignee; }
    /// The number of the active one, or 0.
    [[nodiscard]] int activeModel() const;
    /// Empty for an id that the project does not have.
    [[nodiscard]] QString nameOf(const std::string& recording) const;
    /// Its id is empty while none is open.
    [[nodiscard]] const Recording& recording() const { return m_recording; }
    /// These two are never null, and are empty until they have been loaded.
    [[nodiscard]] const std::shared_ptr<const Chat>& chat() const { return m_chat; }
    [[nodiscard]] const std::shared_ptr<const Analysis>& analysis() const { return m_analysis; }

    /// A setting of the open project, or nothing.
    [[nodiscard]] std::string recall(const std::string& key);
    void remember(const std::string& key, const std::string& value);

    /// Gives `read` the project off the GUI thread, in order, even if the window closes meanwhile, and `done` its
    /// value.
    template <class Read, class Done>
    void readSoon(Read read, Done done)
    {
        if (!m_writerConnection)
            return;
        m_writer.start([this, connection = m_writerConnection, read = std::move(read), done = std::move(done)] {
            QMetaObject::invokeMethod(
                this, [done, value = read(*connection)]() mutable { done(std::move(value)); }, Qt::QueuedConnection);
        });
    }
    /// The same for a small change. `done` follows on success.
    void writeSoon(std::function<Result<>(Project&)> change, std::function<void()> done = {});
    void finishWrites() { m_writer.waitForDone(); }

    /// Runs `task` on the open project, if there is one, as a job, and then refreshes. `done` gets the value of its
    /// result.
    template <class Task, class Done>
    void work(const Task& task, const Done& done)
    {
        if (project() == nullptr)
            return;
        finishWrites();
        m_adding.enqueue(
            [path = project()->path(), task](const Job& job) {
                return Project::open(path).and_then([&](Project opened) { return task(opened, job); });
            },
            [this, done, path = project()->path()](const auto& result) {
                refresh();
                if (succeeded(result) && project() != nullptr && project()->path() == path)
                    done(*result);
            });
    }

    void enableWithProject(QAction* action);

    /// Shows the error, if there is one.
    template <class T>
    bool succeeded(const Result<T>& result)
    {
        if (!result && !result.error().cancelled)
            report({result.error().message});
        return result.has_value();
    }
    void report(const std::vector<Message>& problems);

    [[nodiscard]] JobRunner& adding() { return m_adding; }
    [[nodiscard]] JobRunner& loading() { return m_loading; }
    [[nodiscard]] JobRunner& analysing() { return m_analysing; }
    [[nodiscard]] JobRunner& measuring() { return m_measuring; }
    [[nodiscard]] JobRunner& training() { return m_training; }
    [[nodiscard]] JobRunner& evaluating() { return m_evaluating; }
    /// Of weights, which belong to no project.
    [[nodiscard]] JobRunner& installing() { return m_installing; }

Q_SIGNALS:
    /// While the recording, and its project, are still the open ones.
    void recordingClosing();
    void projectClosing();
    /// `project` is null now, and every list is empty.
    void projectClosed();
    void projectOpened();
    /// A project could not be opened, and a backup may help.
    void damageFound(const QString& path);
    /// Marks may have changed.
    void refreshed();
    /// Or the snapshots have.
    void studyChanged();
    void recordingsChanged();
    void recordingOpened();
    /// After `add` has opened the first of its recordings.
    void added();
    void questionsArose(const std::string& projectPath, const std::vector<ChatQuestion>& questions,
                        const AddOptions& options);
    /// The recording may have another length now.
    void syncChanged();
    void recordingGrew();
    /// After `recordingOpened`, for one that this window is making.
    void liveOpened();
    /// The chat is the same as before, without its first `dropped` comments and with some more.
    void chatGrew(int dropped);
    /// The path is empty where there is no video to play.
    void videoPrepared(const QString& path);
    void chatLoaded();
    void analysisChanged();
    void modelsChanged();
    void problemFound(const QString& text);
    void newsArrived(const QString& text);

private:
    void switchTo(Recording recording);
    void load();
    void loadChat(JobRunner& runner);
    void rereadChat();
    void reloadLists();
    void finishInterrupted();
    void lookForVideo();

    std::optional<Workspace> m_workspace;
    std::vector<Recording> m_recordings;
    std::vector<ModelVersion> m_models;
    Study m_study;
    Mutes m_mutes;
    std::vector<Snapshot> m_snapshots;
    std::string m_assignee;
    std::string m_backbone; // the id of the project's
    Recording m_recording;
    std::map<std::string, std::pair<Recording, std::shared_ptr<const ChatJournal>>> m_growing; // by id
    std::shared_ptr<const Chat> m_chat = std::make_shared<Chat>();
    std::shared_ptr<const Analysis> m_analysis = std::make_shared<Analysis>();
    JobRunner m_adding;
    JobRunner m_loading;
    JobRunner m_syncing;
    JobRunner m_measuring;
    JobRunner m_installing;
    JobRunner m_analysing{JobRunner::Urgency::background};
    JobRunner m_training{JobRunner::Urgency::background};
    JobRunner m_evaluating{JobRunner::Urgency::background};
    std::shared_ptr<Project> m_writerConnection;
    QThreadPool m_writer; // not a JobRunner: these writes must never be cancelled
};

} // namespace uproar
