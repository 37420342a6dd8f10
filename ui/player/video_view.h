#pragma once

#include "base/region.h"
#include "ui/player/bullet_overlay.h"
#include "ui/player/player.h"

#include <QWidget>

namespace uproar {

/// The picture, with the comments over it. A QVideoWidget would hide anything painted on top.
class VideoView : public QWidget {
    Q_OBJECT
public:
    explicit VideoView(Player& player);

    [[nodiscard]] BulletOverlay& overlay() { return m_overlay; }
    /// Shown where there is no picture.
    void setPlaceholder(const QString& text);
    /// Outlined while the player is paused.
    void setRegion(Region region);

Q_SIGNALS:
    void painted(uproar::MediaTime frame, int bullets);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    Player& m_player;
    BulletOverlay m_overlay;
    QString m_placeholder;
    Region m_region;
};

} // namespace uproar
