#include "ui/player/bullet_overlay.h"

#include "render/bullet_sprites.h"

#include <QPainter>
#include <QPainterStateGuard>

using namespace std::chrono_literals;

namespace uproar {

void BulletOverlay::setChat(std::shared_ptr<const Chat> chat)
{
    m_lettering.cancel();
    m_sprites.clear();
    m_newest.reset();
    m_dropped = 0;
    m_layout = {};
    m_chat = std::move(chat);
    arrange();
    Q_EMIT changed();
}

void BulletOverlay::extendChat(std::shared_ptr<const Chat> chat, int dropped)
{
    m_newest = std::move(chat);
    m_dropped += dropped;
    arrangeNewest();
}

void BulletOverlay::arrangeNewest()
{
    if (!m_newest || m_arranging.isRunning())
        return;
    m_arranging.start(
        [chat = m_newest, dropped = m_dropped, old = m_layout, lineHeight = m_stage.lineHeight](const Job& job) {
            BulletSprites sprites(lineHeight, 1);
            BulletLayout layout = old;
            layout.extend(
                chat->comments, dropped, [&](const Comment& comment) { return sprites.widthOf(comment); }, job.stop);
            return layout;
        },
        [this, chat = m_newest, dropped = m_dropped](BulletLayout layout) {
            m_layout = std::move(layout);
            m_chat = chat;
            m_dropped -= dropped;
            m_newest = m_newest == chat ? nullptr : m_newest;
            m_prepared = {};
            arrangeNewest();
            Q_EMIT changed();
        });
}

void BulletOverlay::setStyle(BulletStyle style)
{
    const BulletStyle old = std::exchange(m_style, style);
    if (old.size != style.size || old.area != style.area)
        arrange();
    Q_EMIT changed();
}

void BulletOverlay::setView(QSize size, double pixelRatio)
{
    m_size = size;
    m_pixelRatio = pixelRatio;
    arrange();
}

void BulletOverlay::arrange()
{
    constexpr int linesAtFullSize = 17;
    const int lineHeight = std::max(12, m_size.height() * m_style.size / 100 / linesAtFullSize);
    const BulletStage stage{m_size.width(), lineHeight, std::max(1, m_size.height() * m_style.area / 100 / lineHeight),
                            m_size.height()};
    m_arranging.start(
        [chat = m_chat, stage](const Job& job) {
            BulletSprites sprites(stage.lineHeight, 1);
            return BulletLayout(
                chat->comments, stage, [&](const Comment& comment) { return sprites.widthOf(comment); }, job.stop);
        },
        [this, stage](BulletLayout layout) {
            m_lettering.cancel();
            if (stage.lineHeight != m_stage.lineHeight
                || (!m_sprites.empty() && m_sprites.begin()->second.devicePixelRatio() != m_pixelRatio))
                m_sprites.clear();
            m_stage = stage;
            m_layout = std::move(layout);
            m_prepared = {};
            arrangeNewest();
            Q_EMIT changed();
        });
}

BulletOverlay::Key BulletOverlay::keyOf(const Bullet& bullet) const
{
    const Comment& comment = m_chat->comments[bullet.comment];
    return {comment.text, comment.colour, bullet.box.width()};
}

void BulletOverlay::prepareSprites(MediaTime time)
{
    if (m_lettering.isRunning() || (m_prepared.contains(time) && m_prepared.contains(time + 1s)))
        return;
    m_prepared = {time - 100ms, time + 2s};
    std::map<Key, QImage> kept;
    std::map<Key, int> missing;
    for (const Bullet& bullet : m_layout.during(m_prepared)) {
        if (const Key key = keyOf(bullet); !kept.contains(key) && !kept.insert(m_sprites.extract(key)).inserted)
            missing.emplace(key, bullet.comment);
    }
    m_sprites = std::move(kept);
    if (missing.empty())
        return;
    m_lettering.start(
        [chat = m_chat, missing, lineHeight = m_stage.lineHeight, pixelRatio = m_pixelRatio](const Job& job) {
            const BulletSprites sprites(lineHeight, pixelRatio);
            std::map<Key, QImage> drawn;
            for (auto entry = missing.begin(); entry != missing.end() && !job.isCancelled(); ++entry)
                drawn.emplace(entry->first,
                              sprites.draw(chat->comments[entry->second], std::get<double>(entry->first)));
            return drawn;
        },
        [this](std::map<Key, QImage> drawn) {
            m_sprites.merge(drawn);
            Q_EMIT changed();
        });
}

int BulletOverlay::paint(QPainter& painter, MediaTime time)
{
    if (!m_style.visible)
        return 0;
    prepareSprites(time);
    const QPainterStateGuard guard(&painter);
    painter.setOpacity(m_style.opacity / 100.0);
    int drawn = 0;
    for (const Bullet& bullet : m_layout.at(time)) {
        if (const auto sprite = m_sprites.find(keyOf(bullet)); sprite != m_sprites.end()) {
            painter.drawImage(bullet.box.topLeft(), sprite->second);
            ++drawn;
        }
    }
    return drawn;
}

} // namespace uproar
