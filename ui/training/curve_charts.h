#pragma once

#include "base/moment.h"
#include "learn/results.h"
#include "ui/shell/line_chart.h"

#include <QPen>

namespace uproar {

/// By its place in an evaluation. Colour and dashes both tell them apart.
[[nodiscard]] QPen penOfDetector(std::size_t index);

/// Each detector's ROC curve, or its precision by recall.
class DetectorChart : public LineChart {
    Q_OBJECT
public:
    enum class Kind { roc, precision };
    DetectorChart(Kind kind, std::span<const DetectorFigures> detectors);
};

/// The CLSTM's AUROC as omega goes from 0 to 1.
class OmegaChart : public LineChart {
    Q_OBJECT
public:
    explicit OmegaChart(std::span<const double> aurocs);
};

/// Each drift test of a recording, as a multiple of the trigger.
class DriftChart : public LineChart {
    Q_OBJECT
public:
    DriftChart();

    void plot(const Analysis& analysis);

private:
    QLineSeries* m_trigger;
};

} // namespace uproar
