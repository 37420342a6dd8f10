#include "neural/causal_convolution.h"

#include <ATen/ops/bmm.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/eye.h>
#include <ATen/ops/ones.h>
#include <ATen/ops/zeros.h>

namespace uproar {

using at::Tensor;

namespace {

/// Evaluates a polynomial of that many coefficients at six points and at infinity.
Tensor vandermonde(int coefficients)
{
    constexpr std::array points{0.0, 1.0, -1.0, 2.0, -2.0, 0.5};
    const Tensor matrix = at::zeros({std::ssize(points) + 1, coefficients}, at::kDouble);
    auto cells = matrix.accessor<double, 2>();
    for (int row = 0; row < std::ssize(points); ++row) {
        for (int power = 0; power < coefficients; ++power)
            cells[row][power] = std::pow(points[row], power);
    }
    cells[std::ssize(points)][coefficients - 1] = 1;
    return matrix;
}

} // namespace

const Tensor& sized(Tensor& buffer, at::IntArrayRef sizes)
{
    if (!buffer.defined())
        buffer = at::empty(sizes);
    return buffer.resize_(sizes);
}

Mixing::Mixing(const Tensor& matrix)
    : m_rows(static_cast<std::size_t>(matrix.size(0)))
{
    const auto cells = matrix.accessor<double, 2>();
    for (int row = 0; row < matrix.size(0); ++row) {
        for (int column = 0; column < matrix.size(1); ++column) {
            if (std::abs(cells[row][column]) > 1e-9)
                m_rows[row].push_back({column, static_cast<float>(cells[row][column])});
        }
    }
}

void Mixing::apply(const Tensor& to, const Tensor& from) const
{
    constexpr int piece = 512; // of every slice, so that they stay in the cache
    const auto size = static_cast<int>(to.numel() / std::ssize(m_rows));
    auto* const sums = to.data_ptr<float>();
    const auto* const slices = from.const_data_ptr<float>();
#pragma omp parallel for
    for (int first = 0; first < size; first += piece) {
        for (std::int64_t row = 0; row < std::ssize(m_rows); ++row)
            kernels::weighRows(std::min(piece, size - first), sums + (row * size) + first, slices + first, size,
                               m_rows[row]);
    }
}

CausalConvolution::Matrices CausalConvolution::matricesOf(Method method, int length, bool upsamples)
{
    const bool isDirect = method == Method::direct;
    const int tile = isDirect ? 1 : taps;
    const int reach = tile + taps - 1;
    const int tiles = length / tile;
    const Tensor toInputs = isDirect ? at::eye(taps, at::kDouble) : vandermonde(reach).inverse().t();
    const Tensor toOutputs = isDirect ? at::ones({1, taps}, at::kDouble) : vandermonde(tile).t();
    const Tensor inputs = at::zeros({reach, tiles, upsamples ? length / 2 : length}, at::kDouble);
    const Tensor outputs = at::zeros({length, reach, tiles}, at::kDouble);
    for (int index = 0; index < tiles; ++index) {
        for (int place = 0; place < reach; ++place) {
            if (const int time = (index * tile) + place - (taps - 1); time >= 0)
                inputs.select(1, index).select(1, upsamples ? time / 2 : time).add_(toInputs.select(1, place));
        }
        outputs.select(2, index).narrow(0, std::int64_t{index} * tile, tile).copy_(toOutputs);
    }
    return {inputs.flatten(0, 1), isDirect ? toInputs : vandermonde(taps), outputs.flatten(1)};
}

CausalConvolution::CausalConvolution(Method method, int length, bool upsamples)
    : CausalConvolution(matricesOf(method, length, upsamples))
{
}

CausalConvolution::CausalConvolution(const Matrices& matrices)
    : m_batches(matrices.weights.size(0))
    , m_tiles(matrices.inputs.size(0) / m_batches)
    , m_length(matrices.outputs.size(0))
    , m_forward{Mixing(matrices.inputs), Mixing(matrices.weights), Mixing(matrices.outputs)}
    , m_backward{Mixing(matrices.inputs.t()), Mixing(matrices.weights.t()), Mixing(matrices.outputs.t())}
{
}

Tensor CausalConvolution::forward(const Tensor& input, const Tensor& weights)
{
    const std::int64_t rows = m_tiles * input.size(1);
    m_forward[0].apply(sized(m_inputs, {m_batches, rows, weights.size(1)}), input);
    m_forward[1].apply(sized(m_weights, {m_batches, weights.size(1), weights.size(2)}), weights);
    sized(m_products, {m_batches, rows, weights.size(2)});
    at::bmm_out(m_products, m_inputs, m_weights);
    m_forward[2].apply(sized(m_output, {m_length, input.size(1), weights.size(2)}), m_products);
    return m_output;
}

void CausalConvolution::backward(const Tensor& gradient, const Tensor& weightGradient, const Tensor& inputGradient)
{
    m_backward[2].apply(m_products, gradient);
    sized(m_weightGradients, m_weights.sizes());
    at::bmm_out(m_weightGradients, m_inputs.mT(), m_products);
    m_backward[1].apply(weightGradient, m_weightGradients);
    if (!inputGradient.defined())
        return;
    at::bmm_out(m_inputs, m_products, m_weights.mT());
    m_backward[0].apply(inputGradient, m_inputs);
}

} // namespace uproar
