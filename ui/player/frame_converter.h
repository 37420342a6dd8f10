#pragma once

#include "base/time.h"
#include "media/picture_scaler.h"

#include <QImage>
#include <QObject>
#include <QVideoFrame>

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

namespace uproar {

/// Turns video frames into images of the size that will be shown, on its own thread. When it falls behind, it skips to
/// the newest frame.
class FrameConverter : public QObject {
    Q_OBJECT
public:
    FrameConverter();

    /// Both may be called from any thread. A new size, in device pixels, converts the last frame again.
    void submit(const QVideoFrame& frame);
    void setBounds(QSize bounds);
    /// From now on, takes only the frame with which playback passes `time`. Without a time, takes every frame again.
    void holdAt(std::optional<MediaTime> time);

Q_SIGNALS:
    /// From the converter's thread.
    void converted(const QImage& image, uproar::TimeSpan span);

private:
    void run(const std::stop_token& stop);
    [[nodiscard]] QImage convert(QVideoFrame frame, QSize bounds);

    PictureScaler m_scaler;
    std::mutex m_mutex;
    std::condition_variable_any m_wake;
    QVideoFrame m_frame;
    QSize m_bounds{640, 360};
    bool m_isDue = false;
    std::optional<MediaTime> m_holdAt;
    bool m_hasRunUp = false; // until a frame before `m_holdAt` has come, a later one is left over from the last seek
    std::jthread m_thread;
};

} // namespace uproar
