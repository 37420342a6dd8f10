#pragma once

#include "ui/shell/commands.h"
#include "ui/shell/session.h"
#include "workflow/restore.h"

namespace uproar {

/// Brings back what has gone missing: labels from a backup, and videos that have moved.
class Recovery : public QObject {
    Q_OBJECT
public:
    Recovery(Session& session, Commands& commands, QWidget* window);

    /// Links missing videos to any of these files, or of those in these folders. Offers a lone file that matches none
    /// as a copy of the open recording's missing video.
    void relinkAmong(const QStringList& paths);

Q_SIGNALS:
    /// The project is to be opened anew.
    void restored(const QString& path);

private:
    void askRestore(const std::string& project, bool isDamaged);
    void restore(const RestoreRequest& request);
    void useAsCopy(const QString& path);

    Session& m_session;
    QWidget* m_window;
};

} // namespace uproar
