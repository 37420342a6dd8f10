#pragma once

#include "base/moment.h"
#include "detect/motion.h"
#include "neural/clstm.h"
#include "text/word_vectors.h"

#include <cmath>
#include <memory>

namespace uproar {

/// How large one branch's error is in normal segments.
struct ErrorScale {
    float usual = 1; // the raw error that counts as 1
    float threshold = 3; // in units of `usual`

    friend bool operator==(const ErrorScale&, const ErrorScale&) = default;
};

struct Ranker;
struct WeakDetector;
struct History;

/// All that scoring needs. A branch that the network was not trained on is predicted by its running mean, so a model
/// made by default construction scores any stream.
struct Model {
    Clstm network;
    Branches trained;
    ErrorScale action;
    ErrorScale audience;
    float omega = 0.5F;
    int delaySeconds = 15; // by which the chat trails what it reacts to
    std::string backbone{MotionBackbone::name}; // its id, with the hash of its weights
    std::shared_ptr<const WordTable> words; // null for the hashed vectors
    std::shared_ptr<const Ranker> ranker; // null until labels have taught one
    std::shared_ptr<const WeakDetector> weak; // null until there are weak labels
    std::shared_ptr<const History> history; // may be null
    Drift driftTrigger{0.3F, 0.5F}; // until there are enough data to calibrate it

    /// On RE_IA, for a recording with these branches.
    [[nodiscard]] float thresholdFor(Branches present) const
    {
        if (present == bothBranches)
            return std::lerp(audience.threshold, action.threshold, omega);
        return present.action ? action.threshold : audience.threshold;
    }
};

/// A still picture or an empty chat has next to no error. These floors keep its noise from being scaled up.
constexpr float lowestActionScale = 0.008F;
constexpr float lowestAudienceScale = 0.25F;

/// Equation 16. Where one term is undefined, the other stands alone.
[[nodiscard]] constexpr float fuse(float omega, float action, float audience)
{
    if (std::isnan(action) || std::isnan(audience))
        return std::isnan(action) ? audience : action;
    return (omega * action) + ((1 - omega) * audience);
}

[[nodiscard]] inline Curve fuse(float omega, const Curve& action, const Curve& audience)
{
    Curve fused(action.size());
    std::ranges::transform(action, audience, fused.begin(), [omega](float a, float b) { return fuse(omega, a, b); });
    return fused;
}

} // namespace uproar
