#pragma once

#include "detect/ranker.h"

namespace uproar {

/// Adds `trees` to the forest, by LightGBM, so that it corrects the log-odds in `start` towards `outcomes`.
[[nodiscard]] Result<> boost(Forest& forest, const Matrix& rows, std::span<const float> outcomes,
                             std::span<const double> start, int trees, unsigned seed, const Job& job);

} // namespace uproar
