#pragma once

#include "detect/weak_detector.h"
#include "learn/ranker_fitting.h"

namespace uproar {

enum class Blending { never, ifItHelps };

/// Learns from weak labels, from ordinary ones and from normal time. Null if they are too few.
[[nodiscard]] Result<std::shared_ptr<const WeakDetector>>
fitWeakDetector(std::span<const Heard> lessons, int delaySeconds, Blending blending, unsigned seed, const Job& job);

} // namespace uproar
