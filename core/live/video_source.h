#pragma once

// Private to this module.

#include "live/address.h"
#include "live/reception.h"
#include "media/recorder.h"

namespace uproar {

/// A stretch of video that is about to come without a break.
struct Arrival {
    Connection connection;
    std::string name; // for a recording that begins with it
    std::string path; // of a followed file
    MediaTime pause{}; // since the end of the one before
};

/// Where a stream's video comes from. One thread at a time uses it, and it outlives its arrivals.
class VideoSource {
public:
    VideoSource() = default;
    VideoSource(const VideoSource&) = delete;
    VideoSource& operator=(const VideoSource&) = delete;
    virtual ~VideoSource() = default;

    /// One try. `before` is the last arrival, if there has been one, and lies at `span` in the recording.
    [[nodiscard]] virtual Result<Arrival> open(const Arrival* before, TimeSpan span) = 0;
    /// The recording now ends at `end`.
    virtual void notePicture(MediaTime end) = 0;

    std::shared_ptr<Reception> reception = std::make_shared<Reception>(); // that of the recording under way
    std::stop_token stop;
};

[[nodiscard]] std::unique_ptr<VideoSource> serverSource(Address address, std::string name);
[[nodiscard]] std::unique_ptr<VideoSource> fileSource(std::string path);

/// Fails unless the program that receives SRT is installed.
[[nodiscard]] Result<> checkSrt();

/// Records `arrival` and those that follow it, until the source is stopped or the stream is over. If one comes that
/// needs a recording of its own, it gives that.
[[nodiscard]] Result<std::optional<Arrival>> takeInVideo(VideoSource& source, Arrival arrival, Recorder& recorder);

} // namespace uproar
