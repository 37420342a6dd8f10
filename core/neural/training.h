#pragma once

#include "neural/clstm_pass.h"
#include "neural/device_training.h"

#include <functional>
#include <optional>
#include <random>
#include <stop_token>

namespace uproar {

/// Random weights, with decoders that begin by predicting the mean of the targets.
[[nodiscard]] Clstm initialClstm(const ClstmShape& shape, const Segments& segments, std::span<const int> targets,
                                 unsigned seed);

/// Which cell sees the other's state. The paper's rivals are the same network with weights held at zero.
enum class Coupling {
    mutual, // CLSTM
    presenterToAudience, // CLSTM-S
    none, // LSTM
};

struct TrainingOptions {
    int batch = 128;
    float learningRate = 3e-3F;
    float omega = 0.5F;
    Branches used = bothBranches;
    float maskChance = 0.15F; // for each branch, where both are present
    int stepsPerRound = 20; // the held-out loss is measured after each round
    int mostRounds = 10;
    int patience = 2; // rounds without a gain before stopping
    unsigned seed = 1;
    ActionLoss loss = ActionLoss::js; // the losses that are reported are always those with JS
    Coupling coupling = Coupling::mutual;
    std::string device; // LibTorch's name for it; empty for the fused code on the processor
};

/// Adam on Equation 13. A batch is split into tiles of a fixed size, so the result is the same on any number of
/// threads. If the device fails, training goes on without it, from the last model that was looked at.
class Trainer {
public:
    /// `segments` must outlive the trainer. `targets` rise.
    Trainer(Clstm start, const Segments& segments, std::vector<int> targets, const TrainingOptions& options);

    /// Draws a batch and learns from it. Returns its loss before the step.
    float step();
    float step(std::span<const Example> batch);
    [[nodiscard]] const Clstm& model();
    [[nodiscard]] bool isOnDevice() const { return m_device != nullptr; }

private:
    [[nodiscard]] std::vector<Example> drawBatch();
    void update(int tiles);
    void uncouple(std::span<float> parameters) const;
    [[nodiscard]] std::vector<float> learningRates() const;

    Clstm m_model;
    const Segments& m_segments;
    std::vector<int> m_targets;
    TrainingOptions m_options;
    std::mt19937 m_random;
    std::vector<int> m_runsLeft; // of this epoch, as places in `m_targets`
    std::vector<ClstmPass> m_passes;
    Matrix m_gradients; // a row for each tile
    Matrix m_moments;
    int m_steps = 0;
    std::unique_ptr<DeviceTraining> m_device;
};

/// Action features are shares of one, so some hundred times smaller than the audience's. Their weights start, and
/// learn, this many times larger.
constexpr float actionWeightGain = 20;

struct Round {
    float trainingLoss = 0;
    float heldOutLoss = 0;
};

/// Trains until the held-out loss stops falling, and returns the model at its lowest. Empty if stopped.
[[nodiscard]] std::optional<Clstm> trainClstm(Trainer trainer, const std::function<float(const Clstm&)>& heldOutLoss,
                                              const TrainingOptions& options, const std::stop_token& stop,
                                              const std::function<void(Round)>& onRound);

} // namespace uproar
