#pragma once

#include "learn/folds.h"

namespace uproar {

struct Learned {
    Model model;
    int segments = 0; // that the network was trained on
    float heldOutLoss = 0;
};

/// Makes a whole model: the delay, the CLSTM, omega, the thresholds and the ranker. With a `start`, each goes on from
/// there. The lessons' audiences must have been heard with `words`.
[[nodiscard]] Result<Learned> learn(std::span<const Lesson> lessons, const Fitting& fitting,
                                    std::shared_ptr<const WordTable> words, const Job& job);

[[nodiscard]] Result<Detections> detectWith(const Model& model, std::span<const Lesson> lessons, const Job& job);

/// What models that are learned in the same way make of the parts that they were not taught.
[[nodiscard]] Result<Detections> crossValidate(std::span<const Fold> folds, Fitting fitting, const Job& job);

} // namespace uproar
