#pragma once

#include "base/job.h"
#include "base/time.h"
#include "media/picture_scaler.h"

namespace uproar {

/// Where a video's content comes from.
struct GeneratedVideo {
    int width = 0;
    int height = 0;
    int framesPerSecond = 25;
    MediaTime duration{};
    std::function<RgbPicture(MediaTime)> picture; // valid until the next call
    std::function<float(double seconds)> sound; // mono samples; empty for a silent video
};

/// Encodes H.264 and FLAC into a Matroska file, for speed and not for size.
[[nodiscard]] Result<> writeVideo(const std::string& path, const GeneratedVideo& source, const Job& job);

} // namespace uproar
