#include "ui/player/video_view.h"

#include "ui/player/region_outline.h"
#include "ui/shell/text.h"

#include <QMouseEvent>

namespace uproar {

VideoView::VideoView(Player& player)
    : m_player(player)
{
    setAccessibleName(tr("Video"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(320, 120);
    connect(&player, &Player::advanced, this, qOverload<>(&QWidget::update));
    connect(&player, &Player::stateChanged, this, qOverload<>(&QWidget::update));
    connect(&m_overlay, &BulletOverlay::changed, this, qOverload<>(&QWidget::update));
}

void VideoView::setPlaceholder(const QString& text)
{
    m_placeholder = text;
    update();
}

void VideoView::setRegion(Region region)
{
    m_region = region;
    update();
}

bool VideoView::event(QEvent* event)
{
    if (event->type() == QEvent::Resize || event->type() == QEvent::DevicePixelRatioChange) {
        m_player.setPictureBounds(size() * devicePixelRatio());
        m_overlay.setView(size(), devicePixelRatio());
    }
    return QWidget::event(event);
}

void VideoView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QImage picture = m_player.picture();
    QRect box;
    if (!picture.isNull()) {
        // The picture comes at the right size, give or take rounding, except for a moment after a resize.
        const QSize natural = picture.size() / devicePixelRatio();
        const QSize fitted = natural.scaled(size(), Qt::KeepAspectRatio);
        box.setSize(std::abs(fitted.width() - natural.width()) <= 4 ? natural : fitted);
        box.moveCenter(rect().center());
        painter.drawImage(box, picture);
        if (!m_player.isPlaying())
            paintOutline(painter, m_region, box, palette().color(QPalette::Highlight));
    }
    for (const QRect& margin : QRegion(rect()) - box)
        painter.fillRect(margin, Qt::black);
    if (picture.isNull() && !m_player.isBusy()) {
        const std::optional<TimeSpan> gap = m_player.gapAt(m_player.now());
        painter.setPen(Qt::gray);
        painter.drawText(rect().adjusted(24, 0, -24, -24), Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap,
                         gap ? tr("Nothing was recorded from %1 to %2").arg(qText(gap->begin), qText(gap->end))
                             : m_placeholder);
    }
    Q_EMIT painted(m_player.shown().begin, m_overlay.paint(painter, m_player.now()));
}

void VideoView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton)
        m_player.setPlaying(!m_player.isPlaying());
}

} // namespace uproar
