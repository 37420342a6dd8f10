#pragma once

#include "base/moment.h"
#include "base/sync.h"
#include "render/curves.h"
#include "render/lanes.h"
#include "truth/study.h"
#include "truth/verdict.h"

#include <QCoreApplication>
#include <QPalette>

#include <memory>

namespace uproar {

/// All that the timeline shows, apart from the playhead.
struct TimelineContent {
    MediaTime duration{};
    std::optional<MediaTime> liveEdge; // the time after it is still to come
    std::shared_ptr<const Analysis> analysis = std::make_shared<Analysis>();
    Curve commentRate;
    std::vector<ReviewItem> moments;
    int currentMoment = -1;
    std::vector<Lane> sideLanes;
    std::shared_ptr<const Chat> chat = std::make_shared<Chat>(); // for its events
    std::vector<TimeSpan> gaps;
    std::vector<SyncPoint> syncPoints;
    std::vector<Mark> marks;
    std::vector<std::string> assessors; // a lane each. The first can be edited; the rulings have no name
    std::optional<Track> consensus; // a last lane
    std::vector<Category> categories;
    std::vector<TimeSpan> unassigned;
    std::optional<TimeSpan> loop;
    std::string selected; // a mark's id
    bool isBlind = false; // there is one lane
    bool showsDetector = false; // the scores, the moments, the comment rate and the events
    bool showsParts = false; // RE_I and RE_A
    bool isReviewing = false; // a lane of labels shows only if it has any, and cannot be edited
};

/// Where the rows lie. A hidden row has no height.
struct TimelineRows {
    TimelineRows(const TimelineContent& content, int width);

    [[nodiscard]] QRect lane(int index) const;
    [[nodiscard]] QRect sideLane(int index) const;

    QRect overview;
    QRect ruler;
    QRect score;
    QRect weak;
    QRect rate;
    QRect events;
    QRect sideLanes;
    QRect lanes;
    int laneHeight;
    int sideLaneHeight;
};

/// Paints the rows for one view of the content.
class TimelinePainter {
    Q_DECLARE_TR_FUNCTIONS(TimelinePainter)
public:
    TimelinePainter(QPainter& painter, const QPalette& palette, const TimelineContent& content,
                    const TimelineRows& rows, TimeSpan visible);

    void paint();

private:
    void paintOverview();
    void paintRuler();
    void paintMoments();
    void paintCandidate(const ReviewItem& item, bool isCurrent);
    void paintExcludedSpans();
    void paintScore();
    void paintUpdates();
    void paintRate();
    void paintWeak();
    void paintEvents();
    void paintSideLanes();
    void paintGaps();
    void paintLiveEdge();
    void paintSyncPoints();
    void paintLanes();
    void paintConsensus();
    void paintTitle(const QRect& row, const QString& title, QPalette::ColorRole which, int line = 0);
    void paintScale(const QRect& row, float top);
    [[nodiscard]] QColor colour(QPalette::ColorRole which, float alpha = 1) const;

    [[nodiscard]] QColor watchedColour() const;

    QPainter& m_painter;
    const QPalette& m_palette;
    const TimelineContent& m_content;
    const TimelineRows& m_rows;
    TimeAxis m_axis;
};

[[nodiscard]] std::span<const Event> eventsIn(const Chat& chat, TimeSpan span);

/// The part of `row` that shows `span`, wide enough to be seen, or nothing.
[[nodiscard]] QRectF boxOf(TimeSpan span, const TimeAxis& axis, const QRect& row);

/// Returns the part of `row` that marks `excluded`, or an empty rectangle if it is out of view.
[[nodiscard]] QRectF getExcludedSpanBox(const ExcludedSpan& excluded, const TimeAxis& axis, const QRect& row);

} // namespace uproar
