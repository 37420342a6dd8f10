#pragma once

#include "ui/labelling/label_document.h"
#include "ui/player/player.h"
#include "ui/timeline/timeline_painter.h"

#include <QWidget>

namespace uproar {

/// The zoomable timeline. Its rows are painted once into a pixmap; playback only moves the playhead over that.
class Timeline : public QWidget {
    Q_OBJECT
public:
    Timeline(Session& session, LabelDocument& document, Player& player);

    [[nodiscard]] TimeSpan visibleSpan() const { return m_visible; }
    [[nodiscard]] const TimelineContent& content() const { return m_content; }
    /// A factor above 1 zooms in. `fixed` stays where it is.
    void zoom(double factor, MediaTime fixed);
    void showAll();
    /// With some time on either side.
    void showAround(TimeSpan span);
    [[nodiscard]] QPoint pointInLane(int lane, MediaTime time) const;
    void setShowsParts(bool shows);
    /// The analyst's moments, of which `current` is one or -1.
    void setMoments(const std::vector<ReviewItem>& moments, int current, bool isReviewing);
    void setSideLanes(std::vector<Lane> lanes);
    /// Also from someone who is not blind.
    void setHidesDetector(bool hides);

Q_SIGNALS:
    /// `anchor` is on the upper edge, in the window's coordinates.
    void hovered(uproar::MediaTime time, QPoint anchor, const QString& figures);
    void left();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// An edge that the pointer holds. Until it lets go, only the picture changes.
    struct Drag {
        Mark label;
        MediaTime TimeSpan::* edge;
        int fromX = 0;
        std::optional<TimeSpan> span; // once the pointer has moved
    };

    [[nodiscard]] std::optional<Drag> edgeAt(QPoint point) const;
    [[nodiscard]] TimelineRows rows() const { return {m_content, width()}; }
    [[nodiscard]] TimeAxis axisFor(TimeSpan span) const;
    [[nodiscard]] QString describe(QPoint point) const;
    /// Returns a line for each candidate and excluded span under `point`.
    [[nodiscard]] QString describeDetectorMarks(QPoint point) const;
    void hover(QPoint point);
    [[nodiscard]] const Mark* labelAt(QPoint point) const;
    void takeMarks();
    void takeRecording();
    void setVisibleSpan(MediaTime begin, MediaTime length);
    void followPlayhead(bool hasJumped);
    void fitRows();
    void invalidate();

    Session& m_session;
    LabelDocument& m_document;
    Player& m_player;
    TimelineContent m_content;
    TimeSpan m_visible;
    QPixmap m_rows;
    MediaTime m_playhead{};
    bool m_hidesDetector = false;
    bool m_dragsOverview = false;
    std::optional<Drag> m_drag;
};

} // namespace uproar
