#include "neural/logistic.h"

#include "neural/tensors.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/linalg_solve_ex.h>
#include <ATen/ops/softplus.h>

#include <numeric>

namespace uproar {

float Logistic::logitOf(std::span<const float> row) const
{
    return std::transform_reduce(weights.begin(), weights.end(), row.begin(), 0.0F);
}

Logistic fitLogistic(const Logistic& prior, const Matrix& rows, std::span<const float> outcomes)
{
    const at::Tensor inputs = tensorOf(view(rows));
    const at::Tensor wanted = tensorOf({outcomes.data(), rows.rows(), 1, 1});
    const at::Tensor mean = tensorOf({prior.weights.data(), rows.columns(), 1, 1});
    const at::Tensor precision = tensorOf(view(prior.precision));
    const auto lossOf = [&](const at::Tensor& weights) {
        const at::Tensor logits = inputs.mm(weights).to(at::kDouble);
        const at::Tensor shift = weights - mean;
        return (at::softplus(logits) - wanted * logits).sum().item<double>()
            + ((shift * precision.mm(shift)).sum().item<double>() / 2);
    };

    Logistic result = prior;
    const at::Tensor weights = tensorOf({result.weights.data(), rows.columns(), 1, 1});
    const at::Tensor curvature = tensorOf(view(result.precision));
    double loss = lossOf(weights);
    for (int round = 0; round < 25; ++round) {
        const at::Tensor chances = inputs.mm(weights).sigmoid();
        curvature.copy_(inputs.t().mm(inputs * (chances * (1 - chances))) + precision);
        const at::Tensor slope = inputs.t().mm(chances - wanted) + precision.mm(weights - mean);
        at::Tensor step
            = std::get<0>(at::linalg_solve_ex(curvature.to(at::kDouble), slope.to(at::kDouble))).to(at::kFloat);
        double lower = lossOf(weights - step);
        for (int halvings = 0; halvings < 12 && !(lower < loss); ++halvings)
            lower = lossOf(weights - step.div_(2));
        if (!(lower < loss))
            break;
        weights.sub_(step);
        if (std::exchange(loss, lower) - lower < 1e-3)
            break;
    }
    return result;
}

} // namespace uproar
