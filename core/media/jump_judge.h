#pragma once

#include "base/time.h"

#include <deque>
#include <optional>

namespace uproar {

/// A live server's timestamps jump at an advert, where nothing is lost, and may run on after a break, where much is.
/// This tells how much time a jump stands for by how long the pictures were in coming.
class JumpJudge {
public:
    using Instant = std::chrono::steady_clock::time_point;

    /// The stream had got to `end` when a further picture came without a jump.
    void notePicture(MediaTime end, Instant now);
    /// What a jump of `stated` after `end` should be.
    [[nodiscard]] MediaTime lengthOf(MediaTime stated, MediaTime end, Instant now) const;

private:
    std::optional<Instant> m_zero; // if every picture came as early as the earliest
    std::deque<std::pair<int, MediaTime>> m_lateness; // the most in each of the stream's last seconds
};

} // namespace uproar
