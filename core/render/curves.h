#pragma once

#include "base/comment.h"
#include "base/statistics.h"

#include <QColor>
#include <QRect>

class QPainter;

namespace uproar {

/// Maps the visible part of a recording onto a row of pixels.
struct TimeAxis {
    TimeSpan span;
    int left = 0;
    int width = 1;

    [[nodiscard]] double xOf(MediaTime time) const;
    [[nodiscard]] MediaTime timeAt(double x) const;
    /// The time between labelled ticks that are at least `pixels` apart.
    [[nodiscard]] MediaTime tickStep(int pixels) const;
};

/// One value for each pixel column. Where a column spans several seconds it takes their maximum, because a mean would
/// hide short anomalies; where a second spans several columns they are interpolated.
[[nodiscard]] Curve columnPeaks(const Curve& curve, const TimeAxis& axis);

[[nodiscard]] Curve commentsPerSecond(std::span<const Comment> comments, int seconds);

/// Draws one value for each column of `box`, with `top` at its upper edge. A transparent `fill` leaves only the line.
void paintColumns(QPainter& painter, const QRect& box, const Curve& columns, float top, const QColor& line,
                  const QColor& fill);

} // namespace uproar
