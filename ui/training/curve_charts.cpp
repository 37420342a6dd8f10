#include "ui/training/curve_charts.h"

#include "ui/shell/theme.h"

#include <QLineSeries>
#include <QValueAxis>

namespace uproar {
namespace {

QValueAxis* unitAxis(const QString& title)
{
    auto* axis = new QValueAxis;
    axis->setTitleText(title);
    axis->setTickCount(6);
    axis->setLabelFormat(QStringLiteral("%.1f"));
    return axis;
}

QList<QPointF> evenlySpaced(std::span<const double> values)
{
    QList<QPointF> points;
    for (const double value : values)
        points.append({static_cast<double>(points.size()) / static_cast<double>(values.size() - 1), value});
    return points;
}

} // namespace

QPen penOfDetector(std::size_t index)
{
    // After Okabe and Ito's colours, which stay apart under colour blindness.
    constexpr std::array<QRgb, 10> colours{0x3D8BF2, 0x009E73, 0xE69F00, 0x888888, 0xCC79A7,
                                           0x56B4E9, 0xD55E00, 0xB5A800, 0x9478D6, 0xE0457B};
    constexpr std::array styles{Qt::SolidLine,   Qt::SolidLine, Qt::SolidLine, Qt::DotLine,     Qt::DashLine,
                                Qt::DashDotLine, Qt::DotLine,   Qt::DashLine,  Qt::DashDotLine, Qt::SolidLine};
    return {QColor(colours.at(index)), index == 0 ? 3 : 1.5, styles.at(index)};
}

DetectorChart::DetectorChart(Kind kind, std::span<const DetectorFigures> detectors)
    : LineChart(kind == Kind::roc ? tr("ROC curves") : tr("Precision by recall"),
                unitAxis(kind == Kind::roc ? tr("Share of normal seconds flagged") : tr("Recall")))
{
    for (std::size_t index = detectors.size(); index-- > 0;) // the model is drawn last
        addLine(penOfDetector(index))
            ->replace(evenlySpaced(kind == Kind::roc ? detectors[index].roc : detectors[index].precision));
    across->setRange(0, 1);
    upwards->setRange(0, 1);
    upwards->setTickCount(6);
    upwards->setLabelFormat(QStringLiteral("%.1f"));
    upwards->setTitleText(kind == Kind::roc ? tr("Recall") : tr("Precision"));
    hideLegend();
    setFixedHeight(270);
}

OmegaChart::OmegaChart(std::span<const double> aurocs)
    : LineChart(tr("AUROC by omega"), unitAxis(tr("Omega: from the chat alone to the picture alone")))
{
    solid->replace(evenlySpaced(aurocs));
    solid->setPointsVisible();
    solid->setMarkerSize(4);
    const auto [lowest, highest] = std::ranges::minmax(aurocs);
    across->setRange(0, 1);
    upwards->setRange(std::floor(10 * lowest - 0.05) / 10, std::ceil(10 * highest + 0.05) / 10);
    upwards->setLabelFormat(QStringLiteral("%.2f"));
    upwards->setTitleText(tr("AUROC"));
    hideLegend();
    setFixedHeight(200);
}

DriftChart::DriftChart()
    : LineChart(tr("Drift"), unitAxis({}))
    , m_trigger(addLine(QPen(palette().color(role::moment), 1, Qt::DashLine)))
{
    solid->setName(tr("States"));
    dotted->setName(tr("Words"));
    m_trigger->setName(tr("Trigger"));
    for (QLineSeries* series : {solid, dotted}) {
        series->setPointsVisible();
        series->setMarkerSize(3);
    }
    auto* minutes = qobject_cast<QValueAxis*>(across);
    minutes->setTickCount(3);
    minutes->setLabelFormat(tr("%.0f min"));
    upwards->setLabelFormat(QStringLiteral("%.1f"));
    setFixedHeight(150);
}

void DriftChart::plot(const Analysis& analysis)
{
    double top = 2;
    for (const auto& [series, kind] : {std::pair(solid, &Drift::states), std::pair(dotted, &Drift::words)}) {
        QList<QPointF> points;
        for (const DriftTest& test : analysis.driftTests) {
            const double drift = test.drift.*kind / analysis.driftTrigger.*kind;
            if (std::isfinite(drift))
                points.append({test.second / 60.0, drift});
            top = std::fmax(top, drift);
        }
        series->replace(points);
    }
    const double minutes = std::max(static_cast<double>(analysis.score.size()) / 60, 1.0);
    m_trigger->replace(QList<QPointF>{{0, 1}, {minutes, 1}});
    across->setRange(0, minutes);
    upwards->setRange(0, std::ceil(top));
}

} // namespace uproar
