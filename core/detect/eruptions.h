#pragma once

#include "detect/audience.h"

namespace uproar {

/// A stretch where the chat is busier than counting noise explains, in the chat's own time.
struct Eruption {
    TimeSpan span;
    float timesUsual = 0; // its rate over that of the minutes around it
    double surprise = 0; // in standard deviations of counting noise
};

/// Each list is in order of time, and no two spans overlap. A chat that only steps up or down to a new rate has none.
struct Eruptions {
    std::vector<Eruption> significant;
    /// Smaller rises, where the chat's words show that it is no noise, or it has twice as many of them as noise would.
    std::vector<Eruption> probable;
};

/// Returns the seconds at which `level` has a positive local maximum, highest first.
[[nodiscard]] std::vector<int> findPeaks(const Curve& level);

/// Tests windows of seconds, and where the chat is slow also windows of minutes.
[[nodiscard]] Eruptions findEruptions(const Audience& audience);

/// The one that is under way in the last of the audience's weights, judged by the minutes before it alone.
[[nodiscard]] std::optional<Eruption> eruptionAtEnd(const Audience& audience);
/// How many weights that looks at.
constexpr int eruptionMemory = 190;

/// For each span, returns its rate over that of the minutes around it, or `undefined` if it is a piled-up backlog.
[[nodiscard]] Curve measureRateRatios(const Audience& audience, std::span<const TimeSpan> spans);

} // namespace uproar
