#pragma once

#include "workflow/train.h"

namespace uproar {

struct EvaluateRequest {
    TrainingChoices choices;
    /// Cross-validates Retrain in this many folds. Without it, the active model is judged.
    std::optional<int> folds;
};

/// Every detector on blind labels that it has not learned from. It changes nothing but the cache.
[[nodiscard]] Result<Evaluation> evaluate(const Workspace& workspace, const EvaluateRequest& request, const Job& job);

} // namespace uproar
