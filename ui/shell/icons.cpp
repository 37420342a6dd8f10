#include "ui/shell/theme.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPainterStateGuard>

namespace uproar {
namespace {

/// On a grid of 20 x 20. Two points make a line; more make a filled shape.
QList<QPolygonF> shapesOf(Glyph glyph)
{
    const QPolygonF speaker{{3, 8}, {6, 8}, {10, 4.5}, {10, 15.5}, {6, 12}, {3, 12}};
    switch (glyph) {
    case Glyph::play:
        return {{{6, 4}, {16, 10}, {6, 16}}};
    case Glyph::pause:
        return {QRectF(5.5, 4, 2, 12), QRectF(12.5, 4, 2, 12)};
    case Glyph::frameBack:
        return {{{11, 6}, {5, 10}, {11, 14}}, {{15, 6}, {15, 14}}};
    case Glyph::frameForward:
        return {{{9, 6}, {15, 10}, {9, 14}}, {{5, 6}, {5, 14}}};
    case Glyph::sound:
        return {speaker, {{13.5, 8}, {13.5, 12}}, {{17, 6}, {17, 14}}};
    case Glyph::muted:
        return {speaker, {{13.5, 8}, {17.5, 12}}, {{13.5, 12}, {17.5, 8}}};
    case Glyph::menu:
        return {{{4, 5}, {16, 5}}, {{4, 10}, {16, 10}}, {{4, 15}, {16, 15}}};
    case Glyph::close:
        return {{{6, 6}, {14, 14}}, {{6, 14}, {14, 6}}};
    case Glyph::sliders:
        return {{{3, 6}, {17, 6}}, {{3, 14}, {17, 14}}, QRectF(6, 4, 2, 4), QRectF(12, 12, 2, 4)};
    }
    return {};
}

class GlyphEngine final : public QIconEngine {
public:
    explicit GlyphEngine(Glyph glyph)
        : m_glyph(glyph)
    {
    }

    QIconEngine* clone() const override { return new GlyphEngine(m_glyph); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const QColor colour = QGuiApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::Text);
        const QPainterStateGuard guard(painter);
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(rect.topLeft());
        painter->scale(rect.width() / 20.0, rect.height() / 20.0);
        painter->setPen(QPen(colour, 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->setBrush(colour);
        for (const QPolygonF& shape : shapesOf(m_glyph))
            painter->drawPolygon(shape);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap image(size);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        paint(&painter, image.rect(), mode, state);
        return image;
    }

private:
    Glyph m_glyph;
};

} // namespace

QIcon iconOf(Glyph glyph)
{
    return QIcon(new GlyphEngine(glyph));
}

} // namespace uproar
