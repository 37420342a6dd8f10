#pragma once

#include "detect/cues.h"
#include "neural/mil.h"

#include <functional>

namespace uproar {

using ActionRows = std::function<std::span<const float>(int second)>;

/// Scores seconds by what multiple-instance learning has made of stretches that hold something, and stretches that do
/// not.
struct WeakDetector {
    /// The ranker's cues without the words' odds, the audience features of the chat's answer, and the action features.
    /// Stored detectors depend on them.
    [[nodiscard]] static Matrix instancesAt(std::span<const int> seconds, const Evidence& evidence,
                                            const ActionRows& actionRow, Branches used);
    /// How much each of those counts at the start.
    [[nodiscard]] static std::vector<float> featureShares();

    /// From 0 to 1 for each second. Empty for a kind of recording of which it has seen none.
    [[nodiscard]] Curve score(Evidence evidence, const ActionRows& actionRow) const;
    /// A geometric mean of the two, which stays about 1 in calm seconds.
    [[nodiscard]] float blend(float score, float own) const;

    MilModel model;
    Branches knows;
    int delaySeconds = 0; // that its instances assume
    float usual = 1; // its mean score
    float share = 0; // of `score`. None unless that has helped on held-out recordings
};

} // namespace uproar
