#include "ui/shell/line_chart.h"

#include "ui/shell/theme.h"

#include <QChartView>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QVBoxLayout>
#include <QValueAxis>

namespace uproar {

LineChart::LineChart(const QString& accessibleName, QAbstractAxis* horizontal)
    : across(horizontal)
    , upwards(new QValueAxis)
    , m_chart(new QChart)
{
    m_chart->addAxis(across, Qt::AlignBottom);
    m_chart->addAxis(upwards, Qt::AlignLeft);
    dotted = addLine({});
    solid = addLine({});

    upwards->setTickCount(3);
    upwards->setLineVisible(false);
    across->setLineVisible(false);
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_chart->legend()->setAlignment(Qt::AlignBottom);
    m_chart->legend()->setMarkerShape(QLegend::MarkerShapeFromSeries);
    m_chart->legend()->layout()->setContentsMargins(0, 0, 0, 0);

    auto* view = new QChartView(m_chart);
    view->setAccessibleName(accessibleName);
    view->setRenderHint(QPainter::Antialiasing);
    view->setFocusPolicy(Qt::NoFocus);
    view->setFrameShape(QFrame::NoFrame);
    view->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(view);

    applyPalette();
}

QLineSeries* LineChart::addLine(const QPen& pen)
{
    auto* series = new QLineSeries;
    m_chart->addSeries(series);
    series->attachAxis(across);
    series->attachAxis(upwards);
    series->setPen(pen);
    return series;
}

void LineChart::hideLegend()
{
    m_chart->legend()->hide();
}

void LineChart::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        applyPalette();
    QWidget::changeEvent(event);
}

void LineChart::applyPalette()
{
    dotted->setPen(QPen(palette().color(role::quiet), 2, Qt::DotLine));
    solid->setPen(QPen(palette().color(role::score), 2));
    for (QAbstractAxis* axis : std::initializer_list<QAbstractAxis*>{upwards, across}) {
        axis->setLabelsColor(palette().color(role::quiet));
        axis->setTitleBrush(palette().color(role::quiet));
        axis->setTitleFont(font());
        axis->setGridLineColor(palette().color(role::line));
    }
    m_chart->legend()->setLabelColor(palette().color(role::quiet));
}

} // namespace uproar
