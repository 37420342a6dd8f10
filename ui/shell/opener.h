#pragma once

#include "ui/shell/commands.h"
#include "ui/shell/session.h"

namespace uproar {

/// The ways into the window: files named, dropped or picked, and the demo.
class Opener : public QObject {
    Q_OBJECT
public:
    Opener(Session& session, Commands& commands, QWidget* window);

    /// A project, or media for the open project or else the default one. With no paths, the last project.
    void open(const QStringList& paths);
    /// Like `open`, but asks whether a lone file is what the open recording lacks, whether a project is to be merged,
    /// and whether a folder is paired as it should be.
    void drop(const QStringList& paths);
    void openDemo();
    void pickMedia();
    [[nodiscard]] std::string projectForMedia() const;

Q_SIGNALS:
    /// A project has been opened for itself, so that a recording has yet to be chosen.
    void projectChosen();
    /// Files that were dropped, and are for others to deal with.
    void labelsDropped(const QString& path);
    void modelDropped(const QString& path);
    void projectsDropped(const QStringList& paths);
    void videosDropped(const QStringList& paths);
    void streamNamed(const QString& source, const QString& chat);

private:
    void addMedia(const QStringList& paths, const std::string& intoRecording = {});
    /// Shows the pairing first.
    void offerMedia(const QStringList& paths);
    void answer(const std::string& projectPath, std::vector<ChatQuestion> questions, const AddOptions& options);
    void openProject(const QString& path, Project::IfMissing ifMissing);

    Session& m_session;
    QWidget* m_window;
};

} // namespace uproar
