#pragma once

#include "ui/shell/session.h"

#include <QTimer>

namespace uproar {

/// Looks after the open project: notices what other windows and commands write to it, keeps the file itself up to date
/// with its log, and backs it up soon after opening, every five minutes, and on closing.
class Upkeep : public QObject {
    Q_OBJECT
public:
    explicit Upkeep(Session& session);
    ~Upkeep() override;

    /// For quitting, when no notice could be shown any more. Blocks until the backup has been written.
    [[nodiscard]] Result<> backUpNow();

Q_SIGNALS:
    /// Another file has been saved over the project's, which must be opened anew.
    void replaced(const QString& path);

private:
    void poll();
    void closeReplacedProject();
    void backUpInBackground();
    void backUpLast();

    Session& m_session;
    QTimer m_polling;
    QTimer m_nextBackup;
    std::int64_t m_changesSeen = -1;
    int m_openCount = 0; // identifies the project that a poll was started on
    JobRunner m_backingUp{JobRunner::Urgency::background};
};

} // namespace uproar
