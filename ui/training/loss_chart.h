#pragma once

#include "ui/shell/line_chart.h"

namespace uproar {

/// The training and held-out loss, round by round.
class LossChart : public LineChart {
    Q_OBJECT
public:
    LossChart();

    void clear();
    void append(float training, float heldOut);
};

} // namespace uproar
