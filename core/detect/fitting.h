#pragma once

#include "base/job.h"
#include "detect/model.h"
#include "detect/training_set.h"
#include "neural/training.h"

namespace uproar {

struct Fitting {
    enum class Effort {
        quick, // a stream's own model, while the user waits
        trial, // one of the several that a test or an evaluation needs
        thorough,
    };

    Effort effort = Effort::quick;
    Recipe recipe;
    Coupling coupling = Coupling::mutual;
    const Model* start = nullptr; // fine-tuned, on those of its branches that the set has
    std::function<void(Round)> onRound;
};

/// The branches for which the set holds enough normal segments to train on and to hold out. A fit that has been
/// asked for makes do with fewer if it must.
[[nodiscard]] Branches trainableBranches(const TrainingSet& set, Fitting::Effort effort);

/// Trains the CLSTM on the set's trainable branches, and takes its scales and thresholds from the held-out segments.
/// With no trainable branch, the result is the start, or else predicts running means.
[[nodiscard]] Result<Model> fitModel(const TrainingSet& set, const Fitting& fitting, const Job& job);

/// Equation 13 on the held-out segments, over the branches that the model was trained on.
[[nodiscard]] float heldOutLoss(const Model& model, const TrainingSet& set);

} // namespace uproar
