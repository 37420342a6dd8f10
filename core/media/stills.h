#pragma once

#include "base/job.h"
#include "base/time.h"
#include "media/picture_scaler.h"

#include <memory>

namespace uproar {

/// Single frames of a video that seeks exactly, upright. It stays open, since reading the index of hours of video takes
/// longer than decoding a frame.
class Stills {
public:
    enum class Aim {
        exact, // the frame that a player shows
        keyFrame, // the one before that, which is many times faster
    };

    [[nodiscard]] static Result<Stills> open(const std::string& path);

    /// No larger than `side` either way, and valid until the next call.
    [[nodiscard]] Result<RgbPicture> at(MediaTime time, Aim aim, int side, const Job& job);

private:
    struct State;
    std::shared_ptr<State> m_state;
};

} // namespace uproar
