#pragma once

#include "base/statistics.h"
#include "detect/model.h"

namespace uproar {

/// Gives RE_I and RE_A, each over its scale, for segments as they arrive. It holds only the last hundred or so, and its
/// results are the same to the bit however the stream is divided.
class Scorer {
public:
    explicit Scorer(Model model);

    /// What RE_I measured some segments against, a row or an element for each.
    struct Expectations {
        Matrix actions;
        Curve usual; // the divergence that counted as 1
    };

    /// The stream's next segments.
    void add(const Segments& segments, Expectations* expected = nullptr);
    [[nodiscard]] const Clstm& network() const { return m_model.network; }
    /// For the segments still to come. It must have the same shape.
    void setNetwork(Clstm network) { m_model.network = std::move(network); }

    [[nodiscard]] const Curve& reI() const { return m_reI; }
    [[nodiscard]] const Curve& reA() const { return m_reA; }

private:
    /// Predicts a branch by its recent mean, and scales the error by the recent mean error.
    class RunningMean {
    public:
        using Distance = float (*)(std::span<const float>, std::span<const float>);
        RunningMean(Distance distance, float lowestScale);
        [[nodiscard]] float errorOf(std::span<const float> features);
        /// Empty before the first features.
        [[nodiscard]] std::span<const float> mean() const { return m_mean; }
        [[nodiscard]] float scale() const { return std::max(m_scale, m_lowestScale); }

    private:
        Distance m_distance;
        float m_lowestScale;
        std::vector<float> m_mean;
        float m_scale = 0;
        float m_count = 0;
    };

    void predict(const Segments& segments, int first, Matrix* actions);

    Model m_model;
    RunningMean m_actionMean;
    RunningMean m_audienceMean;
    Segments m_recent; // the unfinished tile, after the history that it needs
    Curve m_reI;
    Curve m_reA;
};

} // namespace uproar
