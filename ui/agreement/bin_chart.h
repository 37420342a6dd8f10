#pragma once

#include "truth/agreement.h"
#include "ui/shell/line_chart.h"

namespace uproar {

/// Alpha and Fleiss' kappa over the size of the bins.
class BinChart : public LineChart {
    Q_OBJECT
public:
    explicit BinChart(std::span<const BinAgreement> sizes);
};

} // namespace uproar
