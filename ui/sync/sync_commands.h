#pragma once

#include "ui/player/player.h"
#include "ui/shell/commands.h"
#include "ui/shell/session.h"

namespace uproar {

/// Moves the open recording's chat against its video.
class SyncCommands : public QObject {
    Q_OBJECT
public:
    SyncCommands(Session& session, Player& player, Commands& commands, QWidget* window);

    /// Asks whether the comment with this index, or another, belongs at the playhead.
    void askAnchor(int comment);

Q_SIGNALS:
    void changed(const QString& news);

private:
    [[nodiscard]] bool canSync() const;
    void nudge(MediaTime by);
    void askSync();
    void undo();
    Result<> apply(const Sync& sync);
    /// Says how the chat at the playhead is shifted now.
    void announce();

    Session& m_session;
    Player& m_player;
    QWidget* m_window;
    std::vector<Sync> m_earlier; // of the open recording
};

} // namespace uproar
