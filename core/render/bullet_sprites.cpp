#include "render/bullet_sprites.h"

#include <QPainter>

#include <cmath>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

constexpr float margin = 2; // for the outline, on either side

QFont fontFor(int lineHeight)
{
    QFont font;
    font.setFamilies({u"Noto Sans CJK SC"_s, font.family()});
    font.setPixelSize(std::max(6, lineHeight * 3 / 4));
    font.setWeight(QFont::DemiBold);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

/// On one line, and short enough to be read as it passes.
QString shownText(const Comment& comment)
{
    constexpr qsizetype longest = 80;
    const QString text = QString::fromStdString(comment.text).simplified();
    return text.size() <= longest ? text : text.first(longest - (text[longest].isLowSurrogate() ? 1 : 0)) + u'…';
}

} // namespace

BulletSprites::BulletSprites(int lineHeight, double pixelRatio)
    : m_lineHeight(lineHeight)
    , m_pixelRatio(pixelRatio)
    , m_font(fontFor(lineHeight))
    , m_metrics(m_font)
{
}

float BulletSprites::widthOf(const Comment& comment)
{
    float width = 2 * margin;
    for (const char32_t point : shownText(comment).toStdU32String()) {
        const auto [entry, isNew] = m_advances.try_emplace(point);
        if (isNew)
            entry->second = static_cast<float>(m_metrics.horizontalAdvance(QString::fromUcs4(&point, 1)));
        width += entry->second;
    }
    return std::ceil(width);
}

QImage BulletSprites::draw(const Comment& comment, double width) const
{
    const auto blank = [&] {
        QImage image((QSizeF(width, m_lineHeight) * m_pixelRatio).toSize(), QImage::Format_ARGB32_Premultiplied);
        image.fill(Qt::transparent);
        return image;
    };
    const QString text = shownText(comment);
    const QColor colour = QColor::fromRgb(comment.colour);
    QImage letters = blank();
    {
        QPainter painter(&letters);
        painter.scale(m_pixelRatio, m_pixelRatio);
        painter.translate(margin, m_lineHeight * 0.77);
        if (const double needed = m_metrics.horizontalAdvance(text); needed > width - margin)
            painter.scale((width - (2 * margin)) / needed, 1);
        painter.setFont(m_font);
        painter.setPen(colour);
        painter.setLayoutDirection(Qt::LeftToRight);
        painter.drawText(QPointF(), text); // a stroked path would lose colour emoji
    }

    QImage sprite = blank();
    QPainter painter(&sprite);
    const int reach = std::max(1, static_cast<int>(std::lround(m_lineHeight * m_pixelRatio / 30)));
    for (const QPoint offset : {QPoint(-1, -1), QPoint(1, -1), QPoint(-1, 1), QPoint(1, 1), QPoint(0, -1), QPoint(0, 1),
                                QPoint(-1, 0), QPoint(1, 0)})
        painter.drawImage(offset * reach, letters);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(sprite.rect(), qGray(colour.rgb()) < 60 ? QColor(255, 255, 255, 210) : QColor(0, 0, 0, 210));
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
    painter.drawImage(0, 0, letters);
    painter.end();
    sprite.setDevicePixelRatio(m_pixelRatio);
    return sprite;
}

} // namespace uproar
