#pragma once

// Private to this module.

#include "neural/mil_kernels.h"

#include <ATen/core/Tensor.h>

namespace uproar {

/// Makes each slice of a result a weighted sum of some slices of another tensor.
class Mixing {
public:
    explicit Mixing(const at::Tensor& matrix);

    /// Both are contiguous, and are seen as that many slices, whatever their shapes.
    void apply(const at::Tensor& to, const at::Tensor& from) const;

private:
    std::vector<std::vector<kernels::Term>> m_rows;
};

/// A convolution over an instance and the three before it, with its gradients. It mixes the inputs and the taps,
/// multiplies them in a few batches, and mixes the products. The padding and any upsampling are part of the first
/// mixing.
class CausalConvolution {
public:
    static constexpr int taps = 4;
    enum class Method {
        direct, // no output is touched by a later input, not even in its rounding
        winograd, // F(4, 4): 7 products in place of 16
    };

    /// `length` is the output's. With `upsamples`, each input stands for two instances.
    CausalConvolution(Method method, int length, bool upsamples);

    /// The weights are taps by inputs by outputs. The result is valid until the next call.
    [[nodiscard]] at::Tensor forward(const at::Tensor& input, const at::Tensor& weights);
    /// After `forward`. `inputGradient` is overwritten, unless it is undefined.
    void backward(const at::Tensor& gradient, const at::Tensor& weightGradient, const at::Tensor& inputGradient);

private:
    struct Matrices {
        at::Tensor inputs;
        at::Tensor weights;
        at::Tensor outputs;
    };

    explicit CausalConvolution(const Matrices& matrices);
    [[nodiscard]] static Matrices matricesOf(Method method, int length, bool upsamples);

    std::int64_t m_batches;
    std::int64_t m_tiles;
    std::int64_t m_length;
    std::array<Mixing, 3> m_forward; // of the inputs, the weights and the outputs
    std::array<Mixing, 3> m_backward;
    at::Tensor m_inputs; // these three are mixed
    at::Tensor m_weights;
    at::Tensor m_products;
    at::Tensor m_output;
    at::Tensor m_weightGradients;
};

/// Gives a buffer these sizes, and keeps its memory if it can.
const at::Tensor& sized(at::Tensor& buffer, at::IntArrayRef sizes);

} // namespace uproar
