#include "ui/timeline/timeline_painter.h"

#include "ui/shell/text.h"
#include "ui/shell/theme.h"

#include <QLocale>
#include <QPainter>

namespace uproar {
namespace {

constexpr int gutter = 116;

float highestIn(const Curve& columns)
{
    return quantile(columns, 1);
}

} // namespace

TimelineRows::TimelineRows(const TimelineContent& content, int width)
    : laneHeight(content.isBlind ? 44 : std::clamp(130 / (1 + static_cast<int>(content.assessors.size())), 14, 22))
    , sideLaneHeight(std::clamp(130 / (1 + static_cast<int>(content.sideLanes.size())), 14, 26))
{
    int top = 8;
    const auto next = [&](int height, int gap) {
        const QRect row(gutter, top, std::max(1, width - gutter - 14), height);
        top += height > 0 ? height + gap : 0;
        return row;
    };
    overview = next(20, 2);
    ruler = next(20, 0);
    score = next(content.showsDetector ? 100 : 0, 6);
    weak = next(content.showsDetector && !content.analysis->weak.empty() ? 28 : 0, 6);
    rate = next(content.showsDetector ? 32 : 0, 6);
    events = next(content.showsDetector && !content.chat->events.empty() ? 18 : 0, 6);
    sideLanes = next(sideLaneHeight * static_cast<int>(content.sideLanes.size()), 0);
    lanes = next(laneHeight * (static_cast<int>(content.assessors.size()) + int{content.consensus.has_value()}), 0);
}

QRect TimelineRows::lane(int index) const
{
    return {lanes.left(), lanes.top() + (index * laneHeight), lanes.width(), laneHeight - 3};
}

QRect TimelineRows::sideLane(int index) const
{
    return {sideLanes.left(), sideLanes.top() + (index * sideLaneHeight), sideLanes.width(), sideLaneHeight - 3};
}

std::span<const Event> eventsIn(const Chat& chat, TimeSpan span)
{
    return {std::ranges::lower_bound(chat.events, span.begin, {}, &Event::time),
            std::ranges::lower_bound(chat.events, std::max(span.begin, span.end), {}, &Event::time)};
}

QRectF boxOf(TimeSpan span, const TimeAxis& axis, const QRect& row)
{
    if (!span.overlaps(axis.span))
        return {};
    const double left = axis.xOf(std::max(span.begin, axis.span.begin));
    const double right = axis.xOf(std::min(span.end, axis.span.end));
    return {left, static_cast<double>(row.top()), std::max(2.0, right - left), static_cast<double>(row.height())};
}

QRectF getExcludedSpanBox(const ExcludedSpan& excluded, const TimeAxis& axis, const QRect& row)
{
    // A span of simultaneous comments may be empty.
    const QRectF box = boxOf({excluded.span.begin, excluded.span.end + MediaTime(1)}, axis, row);
    return box.isEmpty() ? box : box.adjusted(-1, 0, 1, 0);
}

TimelinePainter::TimelinePainter(QPainter& painter, const QPalette& palette, const TimelineContent& content,
                                 const TimelineRows& rows, TimeSpan visible)
    : m_painter(painter)
    , m_palette(palette)
    , m_content(content)
    , m_rows(rows)
    , m_axis{visible, rows.ruler.left(), rows.ruler.width()}
{
}

QColor TimelinePainter::colour(QPalette::ColorRole which, float alpha) const
{
    return faded(m_palette.color(which), alpha);
}

/// Opaque, since watched spans may overlap.
QColor TimelinePainter::watchedColour() const
{
    const QColor line = colour(role::line);
    return line.lightness() < 128 ? line.lighter(135) : line.darker(108);
}

void TimelinePainter::paint()
{
    paintOverview();
    paintRuler();
    if (m_content.showsDetector) {
        paintMoments();
        paintScore();
        paintUpdates();
        paintWeak();
        paintRate();
        paintExcludedSpans();
        paintEvents();
        paintSideLanes();
    }
    paintLanes();
    if (m_content.consensus)
        paintConsensus();
    paintGaps();
    paintLiveEdge();
    paintSyncPoints();
    if (m_content.loop) {
        const QRect rows(m_rows.ruler.topLeft(), m_rows.lanes.bottomRight());
        m_painter.fillRect(boxOf(*m_content.loop, m_axis, rows), colour(role::score, 0.1F));
        m_painter.fillRect(boxOf(*m_content.loop, m_axis, rows.adjusted(0, 0, 0, 2 - rows.height())),
                           colour(role::score));
    }
}

void TimelinePainter::paintTitle(const QRect& row, const QString& title, QPalette::ColorRole which, int line)
{
    const int height = std::min(row.height(), m_painter.fontMetrics().height() + 4);
    const QRect box(12, row.top() + (line * height), gutter - 18, height);
    m_painter.setPen(colour(which));
    m_painter.drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                       m_painter.fontMetrics().elidedText(title, Qt::ElideRight, box.width()));
}

void TimelinePainter::paintScale(const QRect& row, float top)
{
    m_painter.setPen(colour(role::quiet));
    m_painter.drawText(row.adjusted(4, 0, 0, 0), Qt::AlignTop, QLocale().toString(top, 'f', top < 10 ? 1 : 0));
    m_painter.setPen(colour(role::line));
    m_painter.drawLine(row.bottomLeft(), row.bottomRight());
}

void TimelinePainter::paintOverview()
{
    const QRect& row = m_rows.overview;
    const TimeAxis whole{{{}, m_content.duration}, row.left(), row.width()};
    paintTitle(row, tr("Whole stream"), role::quiet);
    m_painter.fillRect(row, colour(QPalette::Base));
    if (m_content.showsDetector) {
        const Curve columns = columnPeaks(m_content.analysis->score, whole);
        paintColumns(m_painter, row, columns, std::max(highestIn(columns), 3.0F), Qt::transparent,
                     colour(role::quiet, 0.55F));
        for (const ReviewItem& item : m_content.moments) {
            if (!item.isUndecidedCandidate())
                m_painter.fillRect(boxOf(item.moment.span, whole, row.adjusted(0, row.height() - 3, 0, 0)),
                                   colour(roleOf(item)));
        }
    }
    for (const Mark& mark : m_content.marks) {
        if (m_content.isBlind && mark.kind == MarkKind::watched)
            m_painter.fillRect(boxOf(mark.span, whole, row.adjusted(0, 3, 0, 0)), watchedColour());
        if (mark.kind == MarkKind::anomaly)
            m_painter.fillRect(boxOf(mark.span, whole, row.adjusted(0, 0, 0, 3 - row.height())), colour(role::label));
    }
    const bool isZoomed = m_axis.span.length() < m_content.duration;
    m_painter.setPen(colour(isZoomed ? role::score : role::line));
    m_painter.setBrush(colour(role::score, isZoomed ? 0.18F : 0));
    m_painter.drawRect(boxOf(m_axis.span, whole, row).toRect().adjusted(0, 0, -1, -1));
}

void TimelinePainter::paintRuler()
{
    const MediaTime step = m_axis.tickStep(90);
    for (MediaTime tick = (m_axis.span.begin + step - MediaTime(1)) / step * step; tick < m_axis.span.end;
         tick += step) {
        const int x = static_cast<int>(m_axis.xOf(tick));
        m_painter.setPen(colour(role::line, 0.7F));
        m_painter.drawLine(x, m_rows.ruler.top() + 4, x, m_rows.lanes.bottom() - 3);
        m_painter.setPen(colour(role::quiet));
        if (const QString text = qText(tick);
            x + m_painter.fontMetrics().horizontalAdvance(text) < m_rows.ruler.right())
            m_painter.drawText(QRect(x + 4, m_rows.ruler.top(), 90, m_rows.ruler.height()), Qt::AlignVCenter, text);
    }
}

/// The band is the moment. A fainter one runs on to where the chat erupts, which is where RE_A peaks.
void TimelinePainter::paintMoments()
{
    const QRect& row = m_rows.score;
    const QRect cap(row.left(), row.top(), row.width(), 4);
    for (const ReviewItem& item : m_content.moments) {
        const bool isCurrent = &item - m_content.moments.data() == m_content.currentMoment;
        if (item.isCandidate) {
            paintCandidate(item, isCurrent);
            continue;
        }
        const Moment& moment = item.moment;
        const TimeSpan tail{moment.span.end, std::max(moment.span.end, moment.eruption.end)};
        if (tail.length() > MediaTime{})
            m_painter.fillRect(boxOf(tail, m_axis, row), colour(roleOf(item), 0.09F));
        m_painter.fillRect(boxOf(moment.span, m_axis, row), colour(roleOf(item), isCurrent ? 0.6F : 0.25F));
        m_painter.fillRect(boxOf(moment.span, m_axis, cap), colour(roleOf(item)));
    }
}

/// A dashed outline, where a moment has a filled band.
void TimelinePainter::paintCandidate(const ReviewItem& item, bool isCurrent)
{
    const QRectF box = boxOf(item.moment.span, m_axis, m_rows.score.adjusted(0, 0, 0, -1));
    if (box.isEmpty())
        return;
    m_painter.setPen(QPen(colour(roleOf(item), 0.8F), 1, Qt::DashLine));
    m_painter.setBrush(colour(roleOf(item), isCurrent ? 0.35F : 0.06F));
    m_painter.drawRect(box);
    m_painter.setPen(colour(role::quiet));
    if (box.width() > m_painter.fontMetrics().horizontalAdvance(tr("weak")) + 6)
        m_painter.drawText(box, Qt::AlignHCenter | Qt::AlignTop, tr("weak"));
}

/// Hatches the comment rate, which still counts the excluded comments.
void TimelinePainter::paintExcludedSpans()
{
    for (const ExcludedSpan& excluded : m_content.analysis->excludedSpans) {
        const QRectF box = getExcludedSpanBox(excluded, m_axis, m_rows.rate);
        if (box.isEmpty())
            continue;
        m_painter.fillRect(box, QBrush(colour(QPalette::Text, 0.55F), Qt::FDiagPattern));
        m_painter.fillRect(QRectF(box.topLeft(), QSizeF(box.width(), 3)), colour(QPalette::Text, 0.8F));
    }
}

void TimelinePainter::paintScore()
{
    const Analysis& analysis = *m_content.analysis;
    const QRect row = m_rows.score.adjusted(0, 5, 0, 0);
    paintTitle(m_rows.score, tr("RE_IA"), role::score);
    if (analysis.reIA.empty())
        return;

    const Curve columns = columnPeaks(analysis.reIA, m_axis);
    const float top = std::clamp(highestIn(columns), 1.4F * analysis.threshold,
                                 5 * analysis.threshold); // one spike must not flatten the rest
    paintColumns(m_painter, row, columns, top, colour(role::score), colour(role::score, 0.28F));
    if (m_content.showsParts) {
        paintColumns(m_painter, row, columnPeaks(analysis.reI, m_axis), top, colour(QPalette::Text, 0.8F),
                     Qt::transparent);
        paintColumns(m_painter, row, columnPeaks(analysis.reA, m_axis), top, colour(role::label), Qt::transparent);
        paintTitle(m_rows.score, tr("RE_I, picture"), QPalette::Text, 2);
        paintTitle(m_rows.score, tr("RE_A, chat"), role::label, 3);
    }
    paintTitle(m_rows.score, tr("Threshold %L1").arg(analysis.threshold, 0, 'f', 1), role::moment, 1);
    const int y = row.bottom() - static_cast<int>(analysis.threshold / top * static_cast<float>(row.height() - 1));
    m_painter.setPen(QPen(colour(role::moment, 0.9F), 1, Qt::DashLine));
    m_painter.drawLine(row.left(), y, row.right(), y);
    paintScale(row, top);
}

/// A flag where the automatic update changed the model.
void TimelinePainter::paintUpdates()
{
    const QRect& row = m_rows.score;
    if (std::ranges::contains(m_content.analysis->driftTests, DriftTest::Outcome::updated, &DriftTest::outcome))
        paintTitle(row, tr("▼ Update"), QPalette::Text, m_content.showsParts ? 4 : 2);
    for (const DriftTest& test : m_content.analysis->driftTests) {
        if (test.outcome != DriftTest::Outcome::updated)
            continue;
        if (const std::chrono::seconds time(test.second); m_axis.span.contains(time)) {
            const QPointF tip(m_axis.xOf(time), row.top() + 9);
            m_painter.setPen(QPen(colour(QPalette::Text, 0.6F), 1, Qt::DotLine));
            m_painter.drawLine(tip, QPointF(tip.x(), row.bottom()));
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(colour(QPalette::Text));
            m_painter.drawPolygon(QPolygonF{tip, tip + QPointF(-5, -9), tip + QPointF(5, -9)});
        }
    }
}

void TimelinePainter::paintWeak()
{
    if (m_rows.weak.isEmpty())
        return;
    paintTitle(m_rows.weak, tr("MIL"), role::label);
    m_painter.fillRect(m_rows.weak, colour(QPalette::Base));
    paintColumns(m_painter, m_rows.weak, columnPeaks(m_content.analysis->weak, m_axis), 1, colour(role::label),
                 colour(role::label, 0.28F));
}

void TimelinePainter::paintRate()
{
    const Curve columns = columnPeaks(m_content.commentRate, m_axis);
    const float top = std::max(highestIn(columns), 1.0F);
    paintTitle(m_rows.rate, tr("Comments/s"), role::quiet);
    paintColumns(m_painter, m_rows.rate, columns, top, Qt::transparent, colour(role::quiet, 0.55F));
    paintScale(m_rows.rate, top);
}

/// The kinds differ in height as well as in colour. Each pixel shows the one that matters most.
void TimelinePainter::paintEvents()
{
    const QRect& row = m_rows.events;
    if (row.isEmpty())
        return;
    paintTitle(row, tr("Events"), role::quiet);
    m_painter.fillRect(row, colour(QPalette::Base));
    std::vector<unsigned> kindsAt(static_cast<std::size_t>(row.width()));
    for (const Event& event : eventsIn(*m_content.chat, m_axis.span))
        kindsAt[std::clamp(static_cast<int>(m_axis.xOf(event.time)) - row.left(), 0, row.width() - 1)] |= 1U
            << (std::to_underlying(event.kind) % 4U);
    for (const auto& [kind, which, height] : {std::tuple(EventKind::notice, role::quiet, 5),
                                              {EventKind::gift, role::score, 10},
                                              {EventKind::raid, QPalette::Text, 18},
                                              {EventKind::paid, role::moment, 15}}) {
        for (int x = 0; x < row.width(); ++x) {
            if ((kindsAt[x] >> std::to_underlying(kind)) % 2 == 1)
                m_painter.fillRect(row.left() + x, row.bottom() + 1 - height, 2, height, colour(which));
        }
    }
}

void TimelinePainter::paintSideLanes()
{
    for (int index = 0; index < std::ssize(m_content.sideLanes); ++index) {
        const Lane& lane = m_content.sideLanes[index];
        const QRect row = m_rows.sideLane(index);
        const QPalette::ColorRole which
            = std::array{role::score, role::quiet, role::label}[std::to_underlying(lane.style)];
        paintTitle(row, qText(lane.name),
                   lane.style == Lane::Style::sums && !lane.values.empty() ? which : role::quiet);
        m_painter.fillRect(row, colour(QPalette::Base));
        paintLane(m_painter, row, lane, m_axis, colour(which, lane.style == Lane::Style::level ? 0.55F : 0.9F),
                  colour(role::moment));
    }
}

void TimelinePainter::paintGaps()
{
    const QRect rows(m_rows.ruler.bottomLeft(), m_rows.lanes.bottomRight() - QPoint(0, 3));
    const TimeAxis whole{{{}, m_content.duration}, rows.left(), rows.width()};
    for (const TimeSpan gap : m_content.gaps) {
        const QRectF box = boxOf(gap, m_axis, rows);
        for (const QRectF& part : {box, boxOf(gap, whole, m_rows.overview)}) {
            m_painter.fillRect(part, colour(QPalette::Window, 0.8F));
            m_painter.fillRect(part, QBrush(colour(role::quiet, 0.45F), Qt::BDiagPattern));
        }
        m_painter.setPen(colour(QPalette::Text));
        if (box.width() > m_painter.fontMetrics().horizontalAdvance(tr("Gap")) + 8)
            m_painter.drawText(box, Qt::AlignCenter, tr("Gap"));
    }
}

/// A diamond on the ruler.
void TimelinePainter::paintLiveEdge()
{
    if (!m_content.liveEdge)
        return;
    const QRect rows = QRect(m_rows.ruler.bottomLeft(), m_rows.lanes.bottomRight());
    const QRectF future = boxOf({*m_content.liveEdge, m_content.duration}, m_axis, rows);
    m_painter.fillRect(future, colour(QPalette::Window, 0.7F));
    if (m_axis.span.contains(*m_content.liveEdge))
        m_painter.fillRect(QRectF(future.topLeft(), QSizeF(1, future.height())), colour(role::quiet));
}

void TimelinePainter::paintSyncPoints()
{
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(colour(role::score));
    for (const auto& [from, shift] : m_content.syncPoints) {
        const QPointF middle(m_axis.xOf(from + shift), m_rows.ruler.bottom() - 3);
        if (m_axis.span.contains(from + shift))
            m_painter.drawPolygon(QPolygonF{{0, -5}, {5, 0}, {0, 5}, {-5, 0}}.translated(middle));
    }
}

void TimelinePainter::paintLanes()
{
    for (int index = 0; index < std::ssize(m_content.assessors); ++index) {
        const std::string& assessor = m_content.assessors[index];
        const QRect row = m_rows.lane(index);
        paintTitle(row, assessor.empty() ? tr("Rulings") : qText(assessor), index == 0 ? QPalette::Text : role::quiet);
        m_painter.fillRect(row, colour(QPalette::Base));
        for (const TimeSpan span : index == 0 ? m_content.unassigned : std::vector<TimeSpan>()) {
            m_painter.fillRect(boxOf(span, m_axis, row), colour(QPalette::Window));
            m_painter.fillRect(boxOf(span, m_axis, row), QBrush(colour(role::line), Qt::FDiagPattern));
        }
        for (const Mark& mark : m_content.marks) {
            if (mark.assessor == assessor && mark.kind == MarkKind::watched)
                m_painter.fillRect(boxOf(mark.span, m_axis, row), watchedColour());
        }
        for (const Mark& mark : m_content.marks) {
            if (mark.assessor != assessor || mark.kind == MarkKind::watched || !mark.span.overlaps(m_axis.span))
                continue;
            const QColor own = colourOf(mark, m_content.categories);
            const QRectF box = boxOf(mark.span, m_axis, row.adjusted(0, 2, 0, -2));
            // The thin outline parts labels that touch.
            const bool isSolid = mark.kind == MarkKind::anomaly;
            const QColor fill = own.isValid() ? own : colour(role::label);
            const QColor outline = isSolid ? colour(QPalette::Base) : fill;
            m_painter.setPen(mark.id == m_content.selected ? QPen(colour(QPalette::Text), 2)
                                                           : QPen(box.width() > 6 ? outline : Qt::transparent));
            m_painter.setBrush(QBrush(fill, isSolid ? Qt::SolidPattern : Qt::BDiagPattern));
            m_painter.drawRect(box);
        }
    }
}

void TimelinePainter::paintConsensus()
{
    const QRect row = m_rows.lane(static_cast<int>(m_content.assessors.size()));
    paintTitle(row, tr("Consensus"), role::label);
    m_painter.fillRect(row, colour(QPalette::Base));
    for (const auto& [value, brush] : {std::pair(Consensus::normal, QBrush(watchedColour())),
                                       std::pair(Consensus::disputed, QBrush(colour(role::moment), Qt::Dense4Pattern)),
                                       std::pair(Consensus::anomaly, QBrush(colour(role::label)))}) {
        for (const Run& run : *m_content.consensus) {
            if (static_cast<Consensus>(run.value) == value)
                m_painter.fillRect(boxOf(run.span, m_axis, row), brush);
        }
    }
}

} // namespace uproar
