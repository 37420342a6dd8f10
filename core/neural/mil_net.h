#pragma once

// Private to this module.

#include "base/mil_recipe.h"

#include <ATen/core/Tensor.h>

#include <memory>
#include <random>

namespace uproar {

/// A network that scores instances. Its tensors are indexed by instance, then bag, then feature.
class MilNet {
public:
    explicit MilNet(unsigned seed)
        : m_random(seed)
    {
    }
    virtual ~MilNet() = default;

    [[nodiscard]] virtual at::Tensor logitsOf(const at::Tensor& bags, bool isTraining) = 0;
    /// Sets the parameters' gradients. The first half of the bags are anomalous, and each is paired with one of the
    /// second.
    virtual void differentiate(const at::Tensor& bags, MilLoss loss);

    std::vector<at::Tensor> parameters; // running statistics are among them, and have no gradient
    float dropout = 0; // of hidden units

protected:
    /// Glorot's uniform draw. The last two sizes are the inputs and the outputs.
    at::Tensor addWeights(at::IntArrayRef sizes);
    at::Tensor addConstant(std::int64_t size, float value, bool isLearned = true);
    [[nodiscard]] at::Tensor dropped(const at::Tensor& values, bool isTraining);
    [[nodiscard]] std::uint32_t draw() { return static_cast<std::uint32_t>(m_random()); }

private:
    std::mt19937 m_random;
};

/// Of logits that are paired in the same way.
[[nodiscard]] at::Tensor lossOf(const at::Tensor& logits, MilLoss loss);

/// In place, and the same again for the same seed.
void dropOut(const at::Tensor& values, float share, std::uint32_t seed);

/// `member` is its place in an ensemble.
[[nodiscard]] std::unique_ptr<MilNet> makeMilNet(MilKind kind, int width, int member, unsigned seed);
[[nodiscard]] std::unique_ptr<MilNet> makeEncoderDecoder(int width, unsigned seed);
[[nodiscard]] std::unique_ptr<MilNet> makeRtfm(int width, unsigned seed);

} // namespace uproar
