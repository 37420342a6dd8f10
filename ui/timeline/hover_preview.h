#pragma once

#include "ui/shell/session.h"
#include "workflow/pictures.h"

#include <QTimer>
#include <QWidget>

namespace uproar {

/// Floats over the timeline with the frame and the comments at the pointer. The storyboard's picture shows at once, and
/// the exact frame once the pointer rests. It never moves the player.
class HoverPreview : public QWidget {
    Q_OBJECT
public:
    HoverPreview(Session& session, QWidget* window);

    /// Above `anchor`, which is in the window's coordinates.
    void showAt(MediaTime time, QPoint anchor, const QString& figures);
    [[nodiscard]] const QImage& picture() const { return m_picture; }
    [[nodiscard]] const QStringList& comments() const { return m_comments; }
    /// Whether the storyboard is there, and nothing is being decoded.
    [[nodiscard]] bool isSettled() const
    {
        return !m_drawing.isRunning() && !m_decoding.isRunning() && !m_rest.isActive();
    }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void decode();
    [[nodiscard]] bool hasPicture() const { return m_video && m_time < m_session.recording().video.end; }

    Session& m_session;
    std::shared_ptr<Pictures> m_video; // used by `m_decoding` alone. Null without one
    Storyboard m_storyboard;
    MediaTime m_time{};
    QImage m_picture;
    QString m_figures;
    QStringList m_comments;
    QTimer m_rest;
    JobRunner m_decoding;
    JobRunner m_drawing{JobRunner::Urgency::background};
};

} // namespace uproar
