#include "render/report_timeline.h"

#include <QPainter>

namespace uproar {

QImage reportTimelineOf(MediaTime duration, const Analysis& analysis, std::span<const TimeSpan> moments,
                        std::span<const Lane> lanes)
{
    constexpr int width = 1800;
    constexpr int gutter = 200;
    constexpr int line = 30;
    constexpr int laneHeight = 64;
    const QColor blue(0x0072B2);
    const QColor orange(0xC25E00);
    const QColor grey(0x5F6877);
    const QRect score(gutter, 2 * line, width - gutter - 20, 170);
    QImage image(width, score.bottom() + (laneHeight * static_cast<int>(lanes.size())) + line + 10,
                 QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    QFont font({QStringLiteral("Noto Sans CJK SC"), painter.font().family()});
    font.setPixelSize(22);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    painter.setFont(font);
    const TimeAxis axis{{{}, duration}, score.left(), score.width()};
    const int floor = image.height() - line - 8;

    for (MediaTime tick{}; tick < duration; tick += axis.tickStep(150)) {
        const int x = static_cast<int>(axis.xOf(tick));
        painter.fillRect(x, score.top(), 1, floor + 6 - score.top(), QColor(0xD5DAE2));
        painter.setPen(grey);
        if (x < width - 50)
            painter.drawText(QRect(x - 75, floor + 6, 150, line), Qt::AlignCenter,
                             QString::fromStdString(clockText(tick)));
    }
    std::array<int, 2> taken{}; // how far each line of numbers has been written
    for (const auto& [index, span] : std::views::enumerate(moments)) {
        const int x = static_cast<int>(axis.xOf(span.begin));
        const QString number = QString::number(index + 1);
        const int half = painter.fontMetrics().horizontalAdvance(number) / 2 + 4;
        const int level = x - half >= taken[1] ? 1 : 0;
        painter.fillRect(x, score.top(), std::max(4, static_cast<int>(axis.xOf(span.end)) - x), floor - score.top(),
                         QColor(0xF8D9B4));
        if (x - half < taken[level])
            continue;
        taken[level] = x + half;
        painter.setPen(orange);
        painter.drawText(QRect(x - half, level * line, 2 * half, line), Qt::AlignCenter, number);
    }

    const auto title = [&](const QRect& row, const QString& text) {
        painter.setPen(grey);
        painter.drawText(QRect(0, row.top(), gutter - 10, row.height()), Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, gutter - 10));
        painter.fillRect(row.left(), row.bottom() + 1, row.width(), 1, QColor(0xD5DAE2));
    };
    title(score, QString::fromStdString(message("Surprise (RE_IA)").shown()));
    const Curve columns = columnPeaks(analysis.reIA, axis);
    paintColumns(painter, score, columns, std::max(std::min(quantile(columns, 1), 5 * analysis.threshold), 0.1F), blue,
                 QColor(0, 0x72, 0xB2, 110));
    for (const auto& [index, lane] : std::views::enumerate(lanes)) {
        const QRect row(gutter, score.bottom() + 11 + (static_cast<int>(index) * laneHeight), score.width(),
                        laneHeight - 10);
        title(row, QString::fromStdString(lane.name));
        paintLane(painter, row, lane, axis, index == 0 ? QColor(0x8A93A3) : QColor(0x00855F), orange);
    }
    painter.end();
    return image;
}

} // namespace uproar
