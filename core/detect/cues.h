#pragma once

#include "detect/audience.h"
#include "neural/segments.h"

#include <cmath>

namespace uproar {

/// What is known of one recording before any label. The curves are equally long.
struct Evidence {
    const Audience& audience; // with its signals; no seconds without chat
    const Curve& genuine;
    const Curve& reI;
    const Curve& reA;
    int delaySeconds = 0;

    [[nodiscard]] Branches branches() const
    {
        return {!reI.empty() && !std::isnan(reI.front()), audience.seconds() > 0};
    }
};

/// `score` as it is without labels, from the `used` branches.
[[nodiscard]] Curve labelFreeScore(const Evidence& evidence, Branches used);

/// For each second, the summed log-odds that its words follow a label soon, and later.
using WordOdds = std::array<Curve, 2>;

/// Stored rankers depend on the number, the order and the definition of the cues.
constexpr int cueCount = 126;
constexpr int constantCue = 0;
constexpr int labelFreeCue = 1;

/// The ranker's inputs, a row for each of `seconds`. All but the first few are centred on the recording's own mean, and
/// those of a branch that is not `used` are zero.
[[nodiscard]] Matrix cuesAt(std::span<const int> seconds, const Evidence& evidence, const WordOdds& odds,
                            Branches used);

} // namespace uproar
