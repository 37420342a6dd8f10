#pragma once

#include <QWidget>

class QAbstractAxis;
class QChart;
class QLineSeries;
class QValueAxis;

namespace uproar {

/// A solid line and a dotted one, in the theme's colours, for a subclass to fill.
class LineChart : public QWidget {
    Q_OBJECT
protected:
    /// Takes over the axis.
    LineChart(const QString& accessibleName, QAbstractAxis* horizontal);

    /// One more line, which keeps its pen in either theme.
    QLineSeries* addLine(const QPen& pen);
    void hideLegend();
    void changeEvent(QEvent* event) override;

    QLineSeries* solid = nullptr;
    QLineSeries* dotted = nullptr;
    QAbstractAxis* across;
    QValueAxis* upwards;

private:
    void applyPalette();

    QChart* m_chart;
};

} // namespace uproar
