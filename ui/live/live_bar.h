#pragma once

#include "ui/live/live_commands.h"

#include <QWidget>

class QLabel;

namespace uproar {

/// Under the picture while the open recording is live: how it stands, and the ways back and out.
class LiveBar : public QWidget {
    Q_OBJECT
public:
    LiveBar(Session& session, const Player& player, LiveCommands& live);

private:
    void refresh();

    Session& m_session;
    const Player& m_player;
    LiveStreams& m_streams;
    QLabel* m_badge;
    QLabel* m_state;
};

/// For the status bar: how many streams are being recorded, and which is connecting.
[[nodiscard]] QLabel* liveCountLabel(LiveStreams& streams);

/// In a word or two.
[[nodiscard]] QString shortStateOf(const LiveStreams::Stream& stream);

} // namespace uproar
