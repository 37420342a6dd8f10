#pragma once

#include "render/curves.h"

namespace uproar {

/// A further row of a timeline, with a value for each second.
struct Lane {
    enum class Style {
        sums, // counts or amounts, which add up within a bar
        level, // from 0 to 1
        twoSided, // around a middle line
    };

    std::string name;
    Style style = Style::sums;
    Curve values;
};

/// What neighbouring values add up to, in `count` equal bins.
[[nodiscard]] Curve binSums(std::span<const float> values, int count);

/// Returns the value at the row's upper edge. What lies below zero has the colour `below`.
float paintLane(QPainter& painter, const QRect& row, const Lane& lane, const TimeAxis& axis, const QColor& above,
                const QColor& below);

} // namespace uproar
