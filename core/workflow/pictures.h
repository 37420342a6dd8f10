#pragma once

#include "base/moment.h"
#include "media/stills.h"
#include "workflow/workspace.h"

#include <QByteArrayList>
#include <QImage>

namespace uproar {

/// Small JPEGs of the key frames at even steps through a video. One that could not be decoded is empty.
struct Storyboard {
    MediaTime step = std::chrono::seconds(1);
    QByteArrayList pictures;

    [[nodiscard]] QImage at(MediaTime time) const { return QImage::fromData(pictures.value(time / step), "JPEG"); }
};

/// Stills of one video. For one thread at a time.
class Pictures {
public:
    static constexpr int previewSide = 256;

    Pictures(SourceFile video, Cache cache)
        : m_video(std::move(video))
        , m_cache(std::move(cache))
    {
    }

    /// The frame at `time`, no larger than `side` either way.
    [[nodiscard]] Result<QImage> at(MediaTime time, int side, const Job& job);
    /// A cached JPEG from just after the moment's start. Empty where the recording has no picture.
    [[nodiscard]] Result<QByteArray> of(const Moment& moment, const Job& job);
    /// Cached as well.
    [[nodiscard]] Result<Storyboard> storyboard(const Job& job);

private:
    [[nodiscard]] Result<> open(const Job& job);

    SourceFile m_video;
    Cache m_cache;
    std::optional<Stills> m_stills;
};

/// It shares the pixels.
[[nodiscard]] inline QImage imageOver(const RgbPicture& picture)
{
    return {picture.pixels, picture.width, picture.height, picture.stride, QImage::Format_RGB32};
}

[[nodiscard]] QByteArray encodedAs(const char* format, const QImage& image, int quality = -1);

} // namespace uproar
