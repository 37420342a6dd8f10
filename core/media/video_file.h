#pragma once

#include "base/job.h"
#include "media/footage.h"

namespace uproar {

/// What a video's header says.
struct VideoInfo {
    MediaTime duration{}; // zero if its recorder never came back to write one
    /// False for MPEG-TS and the like, where a player lands on a later key frame and does not say so, and where
    /// it would have to read far.
    bool seeksExactly = true;
    std::optional<WallTime> created;
    std::string coding; // files can be joined if this is the same
    double frameRate = 0; // the usual one; 0 if unknown
};

[[nodiscard]] Result<VideoInfo> probeVideo(const std::string& path);

/// What its packets say.
struct VideoSurvey {
    MediaTime duration{};
    std::vector<TimeSpan> gaps; // with neither picture nor sound
    bool needsMending = false; // these are its times as a part of `Footage`, and it must be read as one
    double shareRead = 1; // of its bytes, when its last packet was found
    std::optional<MediaTime> promised; // by its header, if it ends well before that
};

/// Reads the index of an MP4, and all of any other file.
[[nodiscard]] Result<VideoSurvey> surveyVideo(const std::string& path, const Job& job = {});

/// From the start of the last frame at or before `time` to that of the next, without decoding. Where the rate varies,
/// only MP4 states that as the frame's length.
[[nodiscard]] std::optional<TimeSpan> frameAround(const std::string& path, MediaTime time, const Job& job);

/// Copies the picture and sound into a Matroska file without re-encoding. Media times stay the same.
[[nodiscard]] Result<> remux(const Footage& footage, const std::string& outputPath, const Job& job);

} // namespace uproar
