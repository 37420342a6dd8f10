#pragma once

#include "ui/player/player.h"
#include "ui/shell/session.h"

namespace uproar {

/// Keeps the session supplied with the stretch of a live chat around the playhead, so that neither the window's memory
/// nor its work follows the stream's length.
class LiveChat : public QObject {
    Q_OBJECT
public:
    LiveChat(Session& session, const Player& player);

    /// Null for none.
    void follow(std::shared_ptr<const ChatJournal> journal);

private:
    void refill();

    Session& m_session;
    const Player& m_player;
    std::shared_ptr<const ChatJournal> m_journal;
    int m_first = 0; // the seconds that the session has
    int m_end = 0;
    QTimer m_pace;
    JobRunner m_reading;
};

} // namespace uproar
