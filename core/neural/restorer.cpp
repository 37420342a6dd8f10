#include "neural/restorer.h"

#include "neural/kernels.h"
#include "neural/tensors.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/mse_loss.h>
#include <ATen/ops/zeros.h>
#include <c10/core/GradMode.h>

#include <random>

namespace uproar {

struct Restorer::Network {
    std::vector<at::Tensor> parameters; // each layer's weights, then its bias
    std::vector<Matrix> moments;
    int steps = 0;

    [[nodiscard]] at::Tensor forward(const Matrix& inputs) const
    {
        at::Tensor values = tensorOf(view(inputs));
        for (std::size_t layer = 0; layer < parameters.size(); layer += 2)
            values = parameters[layer + 1].addmm(layer == 0 ? values : values.tanh(), parameters[layer]);
        return values;
    }
};

Restorer::Restorer(const std::vector<int>& widths, unsigned seed)
    : m_network(std::make_unique<Network>())
{
    std::mt19937 random(seed);
    for (std::size_t layer = 1; layer < widths.size(); ++layer) {
        const at::Tensor weights = at::empty({widths[layer - 1], widths[layer]});
        std::normal_distribution<float> draw(0, 1 / std::sqrt(static_cast<float>(widths[layer - 1] + widths[layer])));
        std::generate_n(weights.data_ptr<float>(), weights.numel(), [&] { return draw(random); });
        for (const at::Tensor& parameter : {weights, at::zeros({widths[layer]})}) {
            m_network->parameters.push_back(parameter.requires_grad_());
            m_network->moments.emplace_back(2, static_cast<int>(parameter.numel()));
        }
    }
}

Restorer::Restorer(Restorer&&) noexcept = default;
Restorer& Restorer::operator=(Restorer&&) noexcept = default;
Restorer::~Restorer() = default;

void Restorer::learn(const Matrix& inputs, const Matrix& targets)
{
    constexpr double decay = 1e-5;
    at::mse_loss(m_network->forward(inputs), tensorOf(view(targets))).backward();
    const c10::NoGradGuard withoutAutograd;
    ++m_network->steps;
    for (std::size_t index = 0; index < m_network->parameters.size(); ++index) {
        const at::Tensor& parameter = m_network->parameters[index];
        Matrix& moments = m_network->moments[index];
        const at::Tensor gradient = parameter.grad().add(parameter, decay).contiguous();
        kernels::adam(moments.columns(), parameter.data_ptr<float>(), gradient.data_ptr<float>(), moments.row(0).data(),
                      moments.row(1).data(), {1e-3F, m_network->steps});
        parameter.mutable_grad().reset();
    }
}

Matrix Restorer::restore(const Matrix& inputs) const
{
    const c10::NoGradGuard withoutAutograd;
    Matrix restored(inputs.rows(), static_cast<int>(m_network->parameters.back().numel()));
    tensorOf(view(restored)).copy_(m_network->forward(inputs));
    return restored;
}

} // namespace uproar
