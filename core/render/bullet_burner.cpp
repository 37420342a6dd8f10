#include "render/bullet_burner.h"

#include <QPainter>

namespace uproar {

void BulletBurner::paint(QImage& frame, MediaTime time)
{
    if (!m_sprites) {
        const int lineHeight = std::max(12, std::min(frame.width(), frame.height()) / 17);
        m_sprites.emplace(lineHeight, 1);
        m_layout = BulletLayout(
            m_comments, {frame.width(), lineHeight, std::max(1, frame.height() / 2 / lineHeight), frame.height()},
            [this](const Comment& comment) { return m_sprites->widthOf(comment); });
    }
    QPainter painter(&frame);
    painter.setOpacity(0.85);
    std::unordered_map<int, QImage> shown;
    for (const auto& [comment, box] : m_layout.at(time)) {
        const QImage known = m_shown[comment];
        painter.drawImage(box.topLeft(),
                          shown[comment] = known.isNull() ? m_sprites->draw(m_comments[comment], box.width()) : known);
    }
    m_shown = std::move(shown);
}

} // namespace uproar
