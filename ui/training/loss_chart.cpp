#include "ui/training/loss_chart.h"

#include <QLineSeries>
#include <QValueAxis>

namespace uproar {

LossChart::LossChart()
    : LineChart(tr("Loss during training"), new QValueAxis)
{
    across->hide();
    upwards->setLabelsVisible(false); // the legend has the figures
    setFixedHeight(120);
}

void LossChart::clear()
{
    dotted->clear();
    solid->clear();
}

void LossChart::append(float training, float heldOut)
{
    dotted->append(dotted->count(), training);
    solid->append(solid->count(), heldOut);
    dotted->setName(tr("Training %L1").arg(training, 0, 'g', 3));
    solid->setName(tr("Held out %L1").arg(heldOut, 0, 'g', 3));
    const auto [lowest, highest] = std::ranges::minmax(dotted->points() + solid->points(), {}, &QPointF::y);
    across->setRange(0, std::max(dotted->count() - 1, 4));
    upwards->setRange(lowest.y() * 0.98, highest.y() * 1.02);
}

} // namespace uproar
