#pragma once

#include "base/time.h"

#include <span>
#include <vector>

namespace uproar {

/// The same time as `spans`, sorted, with those that touch joined and empty ones dropped.
[[nodiscard]] std::vector<TimeSpan> united(std::vector<TimeSpan> spans);

/// Time covered by at least one span.
[[nodiscard]] MediaTime coveredTime(std::vector<TimeSpan> spans);

/// These three take and give spans as `united` leaves them.
[[nodiscard]] std::vector<TimeSpan> without(std::span<const TimeSpan> spans, std::span<const TimeSpan> removed);
[[nodiscard]] std::vector<TimeSpan> within(std::span<const TimeSpan> spans, std::span<const TimeSpan> bounds);
[[nodiscard]] std::span<const TimeSpan> overlapping(std::span<const TimeSpan> spans, TimeSpan span);

} // namespace uproar
