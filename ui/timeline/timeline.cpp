#include "ui/timeline/timeline.h"

#include "base/span_set.h"
#include "ui/shell/text.h"
#include "ui/shell/theme.h"
#include "ui/timeline/event_text.h"
#include "workflow/exclusion_text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>
#include <set>

using namespace std::chrono_literals;

namespace uproar {

Timeline::Timeline(Session& session, LabelDocument& document, Player& player)
    : m_session(session)
    , m_document(document)
    , m_player(player)
{
    setAccessibleName(tr("Timeline"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMouseTracking(true);
    connect(&session, &Session::recordingOpened, this, [this] {
        m_visible = {};
        m_content.duration = {};
        takeRecording();
    });
    connect(&session, &Session::syncChanged, this, &Timeline::takeRecording);
    connect(&session, &Session::recordingGrew, this, [this] {
        if (m_session.recording().isLive())
            m_content.commentRate = m_session.commentRate();
        takeRecording();
    });
    connect(&session, &Session::chatLoaded, this, [this, &session] {
        m_content.commentRate = session.commentRate();
        m_content.chat = session.chat();
        takeMarks(); // the events may need a row
    });
    connect(&session, &Session::analysisChanged, this, [this, &session] {
        m_content.analysis = session.analysis();
        fitRows();
    });
    connect(&document, &LabelDocument::changed, this, &Timeline::takeMarks);
    connect(&session, &Session::studyChanged, this, &Timeline::takeMarks);
    connect(&player, &Player::stateChanged, this, [this] {
        if (std::exchange(m_content.loop, m_player.loop()) != m_content.loop)
            invalidate();
    });
    connect(&player, &Player::advanced, this, [this] { followPlayhead(false); });
    connect(&player, &Player::sought, this, [this] { followPlayhead(true); });
}

void Timeline::takeRecording()
{
    const Recording& recording = m_session.recording();
    const bool showsAll = m_visible.length() == m_content.duration;
    m_content.liveEdge = recording.isLive() ? std::optional(recording.duration()) : std::nullopt;
    // In steps, so that the scale holds still.
    m_content.duration = recording.isLive()
        ? std::max(2min, std::chrono::ceil<std::chrono::minutes>(recording.duration() + 5s))
        : recording.duration();
    m_content.gaps = recording.unscored();
    m_content.syncPoints = recording.sync.points;
    setVisibleSpan(m_visible.begin, showsAll ? m_content.duration : std::min(m_visible.length(), m_content.duration));
}

void Timeline::takeMarks()
{
    constexpr std::size_t mostLanes = 24;
    m_content.marks = m_document.visibleMarks();
    m_content.selected = m_document.selected();
    m_content.isBlind = m_document.isBlind();
    m_content.showsDetector = !m_document.isBlind() && !m_hidesDetector;
    std::set<std::string> others;
    for (const Mark& mark : m_content.marks)
        others.insert(mark.assessor);
    m_content.consensus.reset();
    if (others.size() > 1)
        m_content.consensus
            = consensusTrack(groundTruthIn(withoutLeftOut(m_content.marks, m_session.study())), m_session.study().vote);
    m_content.categories = m_session.study().categories;
    const Recording& recording = m_session.recording();
    const bool hasRanges = !m_content.isReviewing && !m_document.ranges().empty() && !m_document.author().empty();
    m_content.unassigned = hasRanges
        ? without(std::array{recording.watchable()}, spansOf(m_document.ranges(), recording.id))
        : std::vector<TimeSpan>();
    others.erase(m_document.author());
    m_content.assessors = {m_document.author()};
    m_content.assessors.append_range(others);
    if (m_content.isReviewing && m_document.ownMarks().empty())
        m_content.assessors.erase(m_content.assessors.begin());
    m_content.assessors.resize(std::min(m_content.assessors.size(), mostLanes));
    fitRows();
}

void Timeline::fitRows()
{
    setFixedHeight(rows().lanes.bottom() + 6);
    invalidate();
}

void Timeline::invalidate()
{
    m_rows = {};
    update();
}

TimeAxis Timeline::axisFor(TimeSpan span) const
{
    return {span, rows().ruler.left(), rows().ruler.width()};
}

void Timeline::setVisibleSpan(MediaTime begin, MediaTime length)
{
    begin = std::clamp(begin, {}, m_content.duration - length);
    m_visible = {begin, begin + length};
    invalidate();
}

void Timeline::zoom(double factor, MediaTime fixed)
{
    if (m_content.duration == MediaTime{})
        return;
    const MediaTime length
        = std::min(std::max<MediaTime>(fromSeconds(toSeconds(m_visible.length()) / factor), 5s), m_content.duration);
    const double place
        = m_visible.contains(fixed) ? toSeconds(fixed - m_visible.begin) / toSeconds(m_visible.length()) : 0.5;
    setVisibleSpan(fixed - fromSeconds(place * toSeconds(length)), length);
}

void Timeline::showAll()
{
    setVisibleSpan({}, m_content.duration);
}

void Timeline::showAround(TimeSpan span)
{
    const MediaTime length = std::min(std::max<MediaTime>(3 * span.length(), 90s), m_content.duration);
    setVisibleSpan(span.begin - ((length - span.length()) / 2), length);
}

QPoint Timeline::pointInLane(int lane, MediaTime time) const
{
    return {static_cast<int>(std::lround(axisFor(m_visible).xOf(time))), rows().lane(lane).center().y()};
}

void Timeline::setHidesDetector(bool hides)
{
    m_hidesDetector = hides;
    takeMarks();
}

void Timeline::setMoments(const std::vector<ReviewItem>& moments, int current, bool isReviewing)
{
    m_content.moments = moments;
    m_content.currentMoment = current;
    std::exchange(m_content.isReviewing, isReviewing) != isReviewing ? takeMarks() : invalidate();
}

void Timeline::setSideLanes(std::vector<Lane> lanes)
{
    m_content.sideLanes = std::move(lanes);
    fitRows();
}

void Timeline::setShowsParts(bool shows)
{
    m_content.showsParts = shows;
    invalidate();
}

/// The view turns the page when the playhead leaves it, but not when the user has moved it away from the playhead.
void Timeline::followPlayhead(bool hasJumped)
{
    const MediaTime now = m_player.now();
    if (!m_visible.contains(now) && (hasJumped || m_visible.contains(m_playhead)))
        setVisibleSpan(now - (m_visible.length() / (hasJumped ? 3 : 10)), m_visible.length());
    for (const TimeAxis& axis : {axisFor(m_visible), axisFor({{}, m_content.duration})}) {
        const auto [left, right] = std::minmax({axis.xOf(m_playhead), axis.xOf(now)});
        if (std::floor(left) != std::floor(right))
            update(QRectF(left - 7, 0, right - left + 14, height()).intersected(rect()).toAlignedRect());
    }
    m_playhead = now;
}

bool Timeline::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString text = describe(help->pos());
        QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), this,
                           QRect(help->pos(), QSize(1, 1)));
        return true;
    }
    if (event->type() == QEvent::Leave || event->type() == QEvent::Hide)
        Q_EMIT left();
    if (event->type() == QEvent::Resize || event->type() == QEvent::PaletteChange
        || event->type() == QEvent::DevicePixelRatioChange)
        invalidate();
    return QWidget::event(event);
}

const Mark* Timeline::labelAt(QPoint point) const
{
    for (const Mark& mark : m_content.marks) {
        const auto lane = std::ranges::find(m_content.assessors, mark.assessor) - m_content.assessors.begin();
        const QRectF box = boxOf(mark.span, axisFor(m_visible), rows().lane(static_cast<int>(lane)));
        if (mark.kind != MarkKind::watched && box.adjusted(-2, 0, 2, 0).contains(point))
            return &mark;
    }
    return nullptr;
}

std::optional<Timeline::Drag> Timeline::edgeAt(QPoint point) const
{
    if (m_content.isReviewing || !rows().lane(0).adjusted(-4, 0, 4, 0).contains(point))
        return std::nullopt;
    std::optional<Drag> nearest;
    double least = 5;
    const TimeAxis axis = axisFor(m_visible);
    for (const Mark& mark : m_content.marks) {
        if (mark.assessor != m_content.assessors.front() || mark.kind == MarkKind::watched)
            continue;
        // Where two labels touch, the pointer takes the one that it is in.
        for (const auto& [edge, inwards] : {std::pair(&TimeSpan::begin, 0.01), std::pair(&TimeSpan::end, -0.01)}) {
            if (const double distance = std::abs(axis.xOf(mark.span.*edge) + inwards - point.x()); distance < least) {
                least = distance;
                nearest = Drag{mark, edge, point.x()};
            }
        }
    }
    return nearest;
}

QString Timeline::describe(QPoint point) const
{
    if (point.y() < rows().ruler.top() || point.x() < rows().ruler.left())
        return tr("Scroll to zoom. Drag the top strip to move along the stream.");
    if (const Mark* mark = labelAt(point))
        return tr("%1: %2 – %3 %4\n%5")
            .arg(mark->isRuling ? tr("Ruling") : qText(mark->assessor), qText(mark->span.begin), qText(mark->span.end),
                 qText(mark->category), qText(mark->note))
            .trimmed();
    const MediaTime time = axisFor(m_visible).timeAt(point.x());

    if (const std::optional<TimeSpan> gap = m_player.gapAt(time))
        return tr("Nothing was recorded from %1 to %2").arg(qText(gap->begin), qText(gap->end));
    if (rows().events.contains(point))
        return describeEvents(eventsIn(
            *m_content.chat, {axisFor(m_visible).timeAt(point.x() - 4), axisFor(m_visible).timeAt(point.x() + 3)}));
    return m_content.showsDetector ? describeDetectorMarks(point) : QString();
}

QString Timeline::describeDetectorMarks(QPoint point) const
{
    const TimelineRows layout = rows();
    const TimeAxis axis = axisFor(m_visible);
    const auto isUnderPointer
        = [point](const QRectF& box) { return !box.isEmpty() && box.adjusted(-2, 0, 2, 0).contains(point); };
    QStringList lines;
    for (const ReviewItem& item : m_content.moments) {
        if (item.isCandidate && isUnderPointer(boxOf(item.moment.span, axis, layout.score)))
            lines << tr("A weak candidate, which may be chance: %1").arg(qText(listOf(item.moment.reason)));
    }
    for (const ExcludedSpan& excluded : m_content.analysis->excludedSpans) {
        if (isUnderPointer(getExcludedSpanBox(excluded, axis, layout.score.united(layout.rate))))
            lines << qText(describeExcludedSpan(excluded));
    }
    return lines.join(u'\n');
}

/// The figures are those of the row under the pointer.
void Timeline::hover(QPoint point)
{
    const TimelineRows places = rows();
    const TimeAxis axis = axisFor(point.y() < places.ruler.top() ? TimeSpan{{}, m_content.duration} : m_visible);
    const MediaTime time = axis.timeAt(point.x());
    if (!axis.span.contains(time) || time >= m_content.liveEdge.value_or(m_content.duration)) {
        Q_EMIT left();
        return;
    }
    QStringList figures;
    const auto add = [&](const QString& name, const Curve& curve) {
        if (const int second = secondOf(time);
            m_content.showsDetector && second < std::ssize(curve) && !std::isnan(curve[second]))
            figures << name.arg(QLocale().toString(curve[second], 'g', curve[second] < 100 ? 2 : 9));
    };
    if (places.sideLanes.contains(point)) {
        const Lane& lane = m_content.sideLanes[(point.y() - places.sideLanes.top()) / places.sideLaneHeight];
        const int end = std::min(secondsIn(axis.timeAt(point.x() + 2)), static_cast<int>(lane.values.size()));
        const int first = std::clamp(secondOf(axis.timeAt(point.x() - 1)), 0, end);
        const std::span<const float> near = std::span(lane.values).subspan(first, end - first);
        if (!near.empty())
            figures << (lane.style == Lane::Style::sums
                            ? tr("%L1 in %2 s").arg(binSums(near, 1).front()).arg(near.size())
                            : QLocale().toString(mean(near), 'f', 2));
    } else if (places.weak.contains(point)) {
        add(tr("MIL %1"), m_content.analysis->weak);
    } else if (m_content.showsParts && places.score.contains(point)) {
        add(tr("RE_I %1"), m_content.analysis->reI);
        add(tr("RE_A %1"), m_content.analysis->reA);
    } else {
        add(tr("RE_IA %1"), m_content.analysis->reIA);
        add(tr("%1/s"), m_content.commentRate);
    }
    Q_EMIT hovered(time, mapTo(window(), QPoint(point.x(), -2)), figures.join(u" · "));
}

void Timeline::paintEvent(QPaintEvent* /*event*/)
{
    const TimelineRows places = rows();
    if (m_rows.isNull()) {
        m_rows = QPixmap(size() * devicePixelRatio());
        m_rows.setDevicePixelRatio(devicePixelRatio());
        m_rows.fill(palette().color(QPalette::Window));
        QPainter painter(&m_rows);
        painter.setFont(font());
        painter.fillRect(0, 0, width(), 1, palette().color(role::line));
        TimelinePainter(painter, palette(), m_content, places, m_visible).paint();
    }

    QPainter painter(this);
    painter.drawPixmap(0, 0, m_rows);
    const TimeAxis axis = axisFor(m_visible);
    if (const std::optional<MediaTime> start = m_document.start()) {
        const auto [begin, end] = std::minmax(*start, m_playhead);
        painter.fillRect(boxOf({begin, end + 1us}, axis, places.lane(0)), faded(palette().color(role::label), 0.5F));
    }
    if (m_drag && m_drag->span) {
        painter.setPen(palette().color(QPalette::Text));
        painter.setBrush(faded(palette().color(QPalette::Text), 0.3F));
        painter.drawRect(boxOf(*m_drag->span, axis, places.lane(0).adjusted(0, 0, 0, -1)));
    }
    const QColor ink = palette().color(QPalette::Text);
    painter.fillRect(static_cast<int>(axisFor({{}, m_content.duration}).xOf(m_playhead)), places.overview.top(), 1,
                     places.overview.height(), ink);
    if (m_playhead < m_visible.begin || m_playhead > m_visible.end)
        return;
    const QPointF head(std::floor(axis.xOf(m_playhead)) + 0.5, places.ruler.bottom());
    painter.fillRect(QRectF(head.x() - 0.5, head.y(), 1, places.lanes.bottom() - head.y() - 2), ink);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink);
    painter.drawPolygon(QPolygonF{head + QPointF(-5, -5), head + QPointF(5, -5), head + QPointF(0, 2)});
}

void Timeline::mousePressEvent(QMouseEvent* event)
{
    // While everything is in view, the overview has nothing to move, and seeks like the rows below it.
    m_dragsOverview = event->pos().y() < rows().ruler.top() && m_visible.length() < m_content.duration;
    if (event->pos().x() < rows().ruler.left() - 4)
        return;
    m_drag = event->button() == Qt::LeftButton ? edgeAt(event->pos()) : std::nullopt;
    const Mark* mark = m_drag ? &m_drag->label : labelAt(event->pos());
    const std::string selected = mark != nullptr ? mark->id : std::string();
    mouseMoveEvent(event);
    m_document.select(selected);
}

void Timeline::mouseMoveEvent(QMouseEvent* event)
{
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        setCursor(edgeAt(event->pos()) ? Qt::SizeHorCursor : Qt::ArrowCursor);
        hover(event->pos());
        return;
    }
    Q_EMIT left(); // the player shows it
    if (m_dragsOverview) {
        setVisibleSpan(axisFor({{}, m_content.duration}).timeAt(event->position().x()) - (m_visible.length() / 2),
                       m_visible.length());
        return;
    }
    const MediaTime time = std::clamp(axisFor(m_visible).timeAt(event->position().x()), m_visible.begin,
                                      std::max(m_visible.begin, m_visible.end - 1ms));
    if (m_drag && (m_drag->span || std::abs(event->pos().x() - m_drag->fromX) > 2)) {
        m_player.setPlaying(false);
        TimeSpan span = m_drag->label.span;
        span.*m_drag->edge = time;
        m_drag->span = {std::min(span.begin, span.end), std::max(span.begin, span.end)};
        update();
    }
    m_player.seek(time);
}

void Timeline::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (!drag || !drag->span)
        return;
    TimeSpan span = drag->label.span;
    span.*drag->edge = m_player.isBusy() ? m_player.frameAt(m_player.now()).begin : m_player.shown().begin;
    m_document.move(drag->label, {std::min(span.begin, span.end), std::max(span.begin, span.end)});
    update();
}

void Timeline::wheelEvent(QWheelEvent* event)
{
    const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
    if (event->modifiers().testFlag(Qt::ShiftModifier) || std::abs(notches.x()) > std::abs(notches.y()))
        setVisibleSpan(m_visible.begin - fromSeconds((notches.x() + notches.y()) * toSeconds(m_visible.length()) / 8),
                       m_visible.length());
    else
        zoom(std::pow(1.4, notches.y()), axisFor(m_visible).timeAt(event->position().x()));
}

} // namespace uproar
