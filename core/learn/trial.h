#pragma once

#include "learn/folds.h"
#include "learn/results.h"

namespace uproar {

/// Compares on those of `judges` that have anomalies and that both sides have scored.
[[nodiscard]] Trial compare(std::span<const Lesson> judges, const Detections& before, const Detections& after);

} // namespace uproar
