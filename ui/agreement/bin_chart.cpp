#include "ui/agreement/bin_chart.h"

#include "ui/shell/text.h"
#include "workflow/agreement_words.h"

#include <QBarCategoryAxis>
#include <QLineSeries>
#include <QValueAxis>

#include <cmath>

namespace uproar {
namespace {

QAbstractAxis* axisOf(std::span<const BinAgreement> sizes)
{
    auto* axis = new QBarCategoryAxis;
    for (const BinAgreement& figures : sizes)
        axis->append(BinChart::tr("%1: %2").arg(qText(lengthText(figures.bin)), qText(figureText(figures.alpha))));
    axis->setGridLineVisible(false);
    return axis;
}

} // namespace

BinChart::BinChart(std::span<const BinAgreement> sizes)
    : LineChart(tr("Agreement by size of bin"), axisOf(sizes))
{
    solid->setName(tr("Alpha"));
    dotted->setName(tr("Fleiss' kappa"));
    double lowest = 0;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        for (const auto& [series, figure] :
             {std::pair(solid, sizes[index].alpha), std::pair(dotted, sizes[index].fleiss)}) {
            if (figure)
                series->append(static_cast<double>(index), *figure);
            lowest = std::min(lowest, figure.value_or(0));
        }
    }
    solid->setPointsVisible();
    solid->setMarkerSize(4);
    upwards->setRange(std::floor(2 * lowest) / 2, 1);
    upwards->setTickCount(static_cast<int>(2 * (1 - upwards->min())) + 1);
    upwards->setLabelFormat(QStringLiteral("%.1f"));
    setFixedHeight(190);
}

} // namespace uproar
