#pragma once

#include "ui/player/video_view.h"

#include <QElapsedTimer>
#include <QEventLoop>

#include <QCoreApplication>
#include <set>

namespace uproar {

inline void runEventsUntil(const std::function<bool()>& isDone)
{
    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
        if (isDone())
            loop.quit();
    });
    poll.start(std::chrono::milliseconds(20));
    loop.exec();
}

/// Until what it did has been painted.
inline double millisecondsFor(const std::function<void()>& action)
{
    QElapsedTimer timer;
    timer.start();
    action();
    QCoreApplication::sendPostedEvents();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Counts what is painted while a span of a 30 fps video plays.
class Playback : public QObject {
public:
    Playback(VideoView& view, TimeSpan measured)
        : m_measured(measured)
    {
        m_sincePaint.start();
        connect(&view, &VideoView::painted, this, [this](MediaTime frame, int drawn) {
            const qint64 pause = m_sincePaint.restart();
            if (!m_measured.contains(frame))
                return;
            m_frames.insert(frame);
            m_bullets += drawn;
            ++m_paints;
            m_longestPause = std::max(m_longestPause, pause);
        });
    }

    [[nodiscard]] double bullets() const { return m_bullets / m_paints; }
    [[nodiscard]] double droppedPercent() const
    {
        return 100 * (1 - (static_cast<double>(m_frames.size()) / (30 * toSeconds(m_measured.length()))));
    }
    [[nodiscard]] qint64 longestPause() const { return m_longestPause; }

private:
    TimeSpan m_measured;
    QElapsedTimer m_sincePaint;
    std::set<MediaTime> m_frames;
    double m_bullets = 0;
    double m_paints = 0;
    qint64 m_longestPause = 0;
};

} // namespace uproar
