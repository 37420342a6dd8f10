#pragma once

#include "detect/stream.h"
#include "neural/restorer.h"

namespace uproar {

/// The paper's two reconstructing rivals, on one branch's features in place of pixels. Both look at five segments that
/// lie three seconds apart, so that they share no frame.
class FeatureRival {
public:
    enum class Kind {
        ltr, // an autoencoder of all five (Hasan et al., 2016)
        vec, // five perceptrons, each restoring one segment and its change from the other four (Yu et al., 2020)
    };

    /// Learns from the set's targets that have the one branch that is `used`.
    FeatureRival(Kind kind, Branches used, const TrainingSet& set, unsigned seed, const Job& job);

    /// For each second, the sum of its errors, each in standard deviations of the held-out ones. Undefined where the
    /// branch is absent, or was in the set.
    [[nodiscard]] Curve errorsOf(const Stream& stream) const;

private:
    struct Task {
        Matrix inputs;
        Matrix targets;
    };

    [[nodiscard]] std::span<const float> featureOf(const Segments& segments, int index) const;
    [[nodiscard]] std::vector<int> usable(const Segments& segments, std::span<const int> lasts) const;
    [[nodiscard]] Matrix stacksOf(const Segments& segments, std::span<const int> lasts) const;
    [[nodiscard]] Task taskOf(const Matrix& stacks, int network) const;
    [[nodiscard]] std::array<Curve, 2> rawErrorsOf(const Matrix& stacks) const;

    Kind m_kind;
    Branches m_used;
    std::vector<float> m_mean; // of the features
    float m_spread = 1;
    std::vector<Restorer> m_networks;
    std::array<float, 2> m_usualErrors{}; // of the segments, and of their changes
    std::array<float, 2> m_errorSpreads{};
};

} // namespace uproar
