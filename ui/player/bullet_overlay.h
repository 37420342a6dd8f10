#pragma once

#include "render/bullet_layout.h"
#include "ui/shell/job_runner.h"

#include <QImage>

#include <map>

namespace uproar {

/// Percentages.
struct BulletStyle {
    bool visible = true;
    int opacity = 85;
    int size = 100;
    int area = 60; // of the picture's height, from the top

    friend bool operator==(const BulletStyle&, const BulletStyle&) = default;
};

/// Paints the comments over the picture. Layout and lettering are done off the GUI thread, ahead of time.
class BulletOverlay : public QObject {
    Q_OBJECT
public:
    void setChat(std::shared_ptr<const Chat> chat);
    /// The same live chat, without its first `dropped` comments and with some more.
    void extendChat(std::shared_ptr<const Chat> chat, int dropped);
    void setStyle(BulletStyle style);
    void setView(QSize size, double pixelRatio);

    /// Returns how many comments it drew.
    int paint(QPainter& painter, MediaTime time);

Q_SIGNALS:
    /// A paint would now show more.
    void changed();

private:
    using Key = std::tuple<std::string, std::uint32_t, double>; // text, colour and width: repeats share a sprite

    [[nodiscard]] Key keyOf(const Bullet& bullet) const;
    void arrange();
    void arrangeNewest();
    void prepareSprites(MediaTime time);

    std::shared_ptr<const Chat> m_chat = std::make_shared<Chat>(); // that of the layout
    std::shared_ptr<const Chat> m_newest; // if it has grown since
    int m_dropped = 0;
    BulletStyle m_style;
    QSize m_size;
    double m_pixelRatio = 1;
    BulletStage m_stage; // that of the layout, which may lag behind a resize
    BulletLayout m_layout;
    std::map<Key, QImage> m_sprites;
    TimeSpan m_prepared;
    JobRunner m_arranging;
    JobRunner m_lettering;
};

} // namespace uproar
