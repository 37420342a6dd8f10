#pragma once

#include "base/job.h"
#include "base/time.h"
#include "media/picture_scaler.h"

#include <span>

namespace uproar {

/// A stretch of a video that seeks exactly.
struct Cut {
    std::string path;
    TimeSpan span;
    std::function<void(const RgbPicture&, MediaTime)> paint; // over each frame, at its time in the video. May be empty
};

/// Encodes the cuts one after the other into an MP4 of H.264 and AAC, with the size of the first. Each begins with the
/// frame that a player shows at its start. Returns the spans of their frames.
[[nodiscard]] Result<std::vector<TimeSpan>> encodeClip(std::span<const Cut> cuts, const std::string& path,
                                                       const Job& job);

/// ".mp4", or ".mkv" for a video whose codecs cannot be copied into that.
[[nodiscard]] Result<std::string> endingForCopyOf(const std::string& video);

/// The time of the last key frame at or before `time`, or of the first.
[[nodiscard]] Result<MediaTime> keyFrameBefore(const std::string& video, MediaTime time, const Job& job);

/// Copies a cut that begins at a key frame, without encoding. Returns the span of its frames.
[[nodiscard]] Result<TimeSpan> copyClip(const Cut& cut, const std::string& path, const Job& job);

} // namespace uproar
