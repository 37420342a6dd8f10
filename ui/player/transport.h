#pragma once

#include "ui/player/video_view.h"
#include "ui/shell/commands.h"

namespace uproar {

/// The row under the picture. It adds the playback commands.
class Transport : public QWidget {
    Q_OBJECT
public:
    Transport(Player& player, VideoView& view, Commands& commands);

private:
    void addMotion(Commands& commands);
    void addSpeed(Commands& commands);
    void addSound(Commands& commands);
    void addBullets(VideoView& view, Commands& commands);

    Player& m_player;
};

} // namespace uproar
