#include "render/curves.h"

#include <QPainter>
#include <QPainterStateGuard>

#include <cmath>

namespace uproar {

double TimeAxis::xOf(MediaTime time) const
{
    return left + (width * toSeconds(time - span.begin) / std::max(toSeconds(span.length()), 1e-6));
}

MediaTime TimeAxis::timeAt(double x) const
{
    return span.begin + fromSeconds((x - left) / width * toSeconds(span.length()));
}

MediaTime TimeAxis::tickStep(int pixels) const
{
    for (const int seconds : {1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14'400, 43'200}) {
        if (xOf(span.begin + std::chrono::seconds(seconds)) - left >= pixels)
            return std::chrono::seconds(seconds);
    }
    return std::chrono::days(1);
}

Curve columnPeaks(const Curve& curve, const TimeAxis& axis)
{
    const int seconds = static_cast<int>(curve.size());
    Curve columns(static_cast<std::size_t>(std::max(axis.width, 0)), undefined);
    for (int column = 0; column < axis.width; ++column) {
        // A value stands at the middle of its second.
        const double from = toSeconds(axis.timeAt(axis.left + column)) - 0.5;
        const double to = toSeconds(axis.timeAt(axis.left + column + 1)) - 0.5;
        if (from < -0.5 || from >= seconds - 0.5)
            continue;
        const int before = std::max(0, static_cast<int>(std::floor(from)));
        const auto share = static_cast<float>(std::max(0.0, from - before));
        float peak = curve[before] + (share * (curve[std::min(before + 1, seconds - 1)] - curve[before]));
        for (int second = static_cast<int>(std::ceil(from)); second < to && second < seconds; ++second)
            peak = std::fmax(peak, curve[second]);
        columns[column] = peak;
    }
    return columns;
}

Curve commentsPerSecond(std::span<const Comment> comments, int seconds)
{
    Curve counts(static_cast<std::size_t>(seconds));
    for (const Comment& comment : commentsIn(comments, {{}, std::chrono::seconds(seconds)}))
        ++counts[secondOf(comment.time)];
    return counts;
}

void paintColumns(QPainter& painter, const QRect& box, const Curve& columns, float top, const QColor& line,
                  const QColor& fill)
{
    // Bars and hairlines: filling or stroking a polygon of a thousand jagged points takes a hundred times longer.
    std::vector<QRectF> bars;
    std::vector<QLineF> strokes;
    std::optional<QPointF> previous;
    for (int column = 0; column < std::ssize(columns); ++column) {
        if (std::isnan(columns[column])) {
            previous.reset();
            continue;
        }
        const double height = std::min(1.0F, columns[column] / top) * static_cast<float>(box.height() - 1);
        const QPointF point(box.left() + column + 0.5, box.bottom() + 0.5 - height);
        bars.emplace_back(box.left() + column, point.y(), 1, height + 0.5);
        strokes.emplace_back(previous.value_or(point), point);
        previous = point;
    }
    const QPainterStateGuard guard(&painter);
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const QRectF& bar : bars)
        painter.fillRect(bar, fill);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(line, 0));
    painter.drawLines(strokes.data(), static_cast<int>(strokes.size()));
}

} // namespace uproar
