#pragma once

#include "learn/folds.h"
#include "learn/results.h"

namespace uproar {

struct Contender {
    std::string name;
    Detections detections;
};

/// Judges the contenders, which cover all that the folds test, beside the controls and the paper's rivals, which are
/// trained on each fold. The first contender is the model. `heat` is each recording's number of comments a second.
[[nodiscard]] Result<Evaluation> evaluateAgainstRivals(std::span<const Fold> folds, std::vector<Contender> contenders,
                                                       const std::map<std::string, Curve>& heat, const Recipe& recipe,
                                                       const Job& job);

} // namespace uproar
