#pragma once

// Private to this module.

#include "neural/mil.h"
#include "neural/mil_net.h"

namespace uproar {

/// How a kind is trained. Those of `context` and the encoder-decoder were chosen on bags held out of UCF-Crime's
/// training split.
struct MilSettings {
    MilLoss loss = MilLoss::topThree;
    float rate = 1e-3F;
    float decay = 0; // added to the gradient, times the weights
    float inputDropout = 0;
    int mostSteps = 600;
    int folds = 8;
    int heldOutFolds = 1; // each has its own members
    int membersAFold = 1;
    bool isSmall = false; // so that each member is best left to one thread

    [[nodiscard]] static MilSettings of(const MilRecipe& recipe);
};

/// Takes steps of Adam for any of the networks, on up to 30 anomalous and 30 normal bags, and keeps a running mean of
/// its parameters.
class MilTrainer {
public:
    /// `model` has its kind, centre and scale. The bags must outlive it.
    MilTrainer(const MilModel& model, const Bags& bags, std::span<const Bags::Label> taught,
               const MilSettings& settings, int member, unsigned seed);

    void step();
    [[nodiscard]] MilNet& averaged() { return *m_averaged; }

private:
    const MilModel& m_model;
    const Bags& m_bags;
    MilSettings m_settings;
    std::array<std::vector<int>, 2> m_pools; // the anomalous bags, and the normal ones
    std::mt19937 m_random;
    std::unique_ptr<MilNet> m_net;
    std::unique_ptr<MilNet> m_averaged;
    std::vector<Matrix> m_moments;
    at::Tensor m_batch;
    int m_steps = 0;
};

/// Overwrites `batch` with those bags, as the networks take them.
void gatherBags(at::Tensor& batch, const MilModel& model, const Matrix& instances, std::span<const int> bags);

} // namespace uproar
