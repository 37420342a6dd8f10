#pragma once

#include "base/matrix.h"

namespace uproar {

/// A Gaussian belief about the weights of a logistic regression.
struct Logistic {
    std::vector<float> weights; // its mean
    Matrix precision;

    [[nodiscard]] float logitOf(std::span<const float> row) const;
};

/// The belief after seeing `rows`, whose `outcomes` are 0 or 1: the mode by Newton's method, and the curvature there.
/// A diagonal prior makes it ridge regression, and an earlier result as the prior adds new data to the old without it.
[[nodiscard]] Logistic fitLogistic(const Logistic& prior, const Matrix& rows, std::span<const float> outcomes);

} // namespace uproar
