#include "render/lanes.h"

#include <QPainter>

#include <cmath>

namespace uproar {

Curve binSums(std::span<const float> values, int count)
{
    Curve sums(values.empty() ? 0 : static_cast<std::size_t>(count));
    for (std::size_t index = 0; index < values.size(); ++index)
        sums[index * sums.size() / values.size()] += std::isnan(values[index]) ? 0 : values[index];
    return sums;
}

float paintLane(QPainter& painter, const QRect& row, const Lane& lane, const TimeAxis& axis, const QColor& above,
                const QColor& below)
{
    // The bins lie at fixed times, so that the bars keep their heights while the view moves.
    const int step = std::max(1, secondsIn(axis.timeAt(axis.left + 3) - axis.span.begin));
    const int first = std::max(0, secondOf(axis.span.begin)) / step * step;
    const int end = std::min(secondsIn(axis.span.end), static_cast<int>(lane.values.size()));
    Curve bars;
    float top = lane.style == Lane::Style::level ? 1 : 0;
    for (int second = first; second < end; second += step) {
        const auto bin
            = std::span(lane.values).subspan(second).first(std::min<std::size_t>(step, lane.values.size() - second));
        bars.push_back(lane.style == Lane::Style::sums ? binSums(bin, 1).front() : mean(bin));
        top = std::max(top, std::abs(bars.back()));
    }
    const bool hasBelow
        = lane.style == Lane::Style::twoSided || std::ranges::any_of(bars, [](float bar) { return bar < 0; });
    const int reach = row.height() / (hasBelow ? 2 : 1);
    for (int index = 0; index < std::ssize(bars) && top > 0; ++index) {
        const auto xAt
            = [&](int bin) { return static_cast<int>(axis.xOf(std::chrono::seconds(first + (bin * step)))); };
        const int height = static_cast<int>(std::ceil(std::abs(bars[index]) / top * static_cast<float>(reach)));
        const QRect bar(xAt(index), row.top() + reach - (bars[index] > 0 ? height : 0), xAt(index + 1) - xAt(index),
                        height);
        if (height > 0)
            painter.fillRect(bar.intersected(row), bars[index] > 0 ? above : below);
    }
    return top;
}

} // namespace uproar
