#pragma once

#include "base/job.h"
#include "base/region.h"
#include "media/footage.h"

#include <cstdint>
#include <span>

namespace uproar {

struct Sampling {
    enum class Look {
        grey, // a byte for each pixel, in the frame's stored orientation
        colour, // red, green and blue, and upright. The picture must be square
        mirroredColour,
    };

    int width = 0; // all of the region is resized to this
    int height = 0;
    MediaTime period{};
    TimeSpan span; // the first period starts at its beginning
    std::vector<MediaTime> offsets{MediaTime()}; // of the pictures within each period, rising
    Look look = Look::grey;
    Region region;
};

/// Decodes a video and hands over the frame that a player shows at each sampling time. Only those frames are scaled.
/// The pictures do not depend on where the span begins, and stop early in a file that is cut short. Where hardware
/// decoding fails, software goes on from the same picture.
[[nodiscard]] Result<> sampleFrames(const Footage& footage, const Sampling& sampling, const Job& job,
                                    const std::function<void(std::span<const std::uint8_t>)>& onPicture);

} // namespace uproar
