#pragma once

#include "ui/player/bullet_overlay.h"

#include <QWidget>

namespace uproar {

/// A pop-up with the comments' opacity, size and area. It keeps them in the user's settings.
class BulletControls : public QWidget {
    Q_OBJECT
public:
    BulletControls(BulletOverlay& overlay, QWidget* parent);

    [[nodiscard]] bool areBulletsVisible() const { return m_style.visible; }
    void setBulletsVisible(bool visible);
    void popUpAbove(const QWidget* anchor);

private:
    BulletOverlay& m_overlay;
    BulletStyle m_style;
};

} // namespace uproar
