#pragma once

// Section V of the AOVLIS paper, with the corrections in docs/method.md. All is in nats, for two distributions.

#include "base/decisions.h"

#include <span>

namespace uproar {

struct Bounds {
    float lower;
    float upper;
};

/// From the L1 distance.
[[nodiscard]] Bounds l1Bounds(std::span<const float> actual, std::span<const float> predicted);

/// ADG: an upper bound from 20 groups of bins, by the size of their actual share. Of the groups that have any bins, the
/// sparsest `exactShare` are summed exactly: the paper's 10, where all 20 have some.
[[nodiscard]] float groupBound(std::span<const float> actual, std::span<const float> predicted,
                               float exactShare = 0.5F);

/// All of RE_IA's comparison with the threshold but the divergence.
struct Criterion {
    float usual; // the divergence that makes RE_I 1
    float omega;
    float reA; // may be undefined
    float threshold;

    /// It never falls as the divergence grows.
    [[nodiscard]] bool isExceededBy(float divergence) const;
};

struct BoundDecision {
    bool isAnomalous;
    DecidedBy by;
};

/// The same as from the exact divergence, whichever the filter.
[[nodiscard]] BoundDecision decide(std::span<const float> actual, std::span<const float> predicted,
                                   const Criterion& criterion, Filter filter);

} // namespace uproar
