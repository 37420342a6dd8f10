#pragma once

#include "base/region.h"

#include <QPainter>

namespace uproar {

/// Where the region lies if the picture fills `box`.
[[nodiscard]] inline QRect placeOf(Region region, QRect box)
{
    const auto pointAt = [box](int x, int y) {
        return box.topLeft() + QPoint(x * box.width() / Region::whole, y * box.height() / Region::whole);
    };
    return {pointAt(region.left, region.top), pointAt(region.right, region.bottom) - QPoint(1, 1)};
}

/// Paints nothing for the whole picture.
inline void paintOutline(QPainter& painter, Region region, QRect box, QColor colour)
{
    if (region.isWhole())
        return;
    painter.setPen(QPen(colour, 2));
    painter.drawRect(placeOf(region, box).adjusted(1, 1, -1, -1));
}

} // namespace uproar
