// The temporal encoder-decoder of Kamoona et al., with its backward pass written out. Unlike theirs, its last layer
// also sees the first stage, since through two causal poolings an instance would reach the scores up to three steps
// late.

#include "neural/causal_convolution.h"
#include "neural/mil_net.h"
#include "neural/tensors.h"

#include <ATen/ops/mm.h>
#include <c10/core/GradMode.h>

namespace uproar {

using at::Tensor;

namespace {

/// A convolution, a leaky ReLU and the channel-wise norm; then pooling in the encoder, and dropout.
class Stage {
public:
    enum class Side { encoder, decoder };

    Stage(Side side, int length, Tensor weights, Tensor bias)
        : m_pools(side == Side::encoder)
        , m_direct(CausalConvolution::Method::direct, length, !m_pools)
        , m_fast(CausalConvolution::Method::winograd, length, !m_pools)
        , m_weights(std::move(weights))
        , m_bias(std::move(bias))
    {
    }

    Tensor forward(const Tensor& input, bool isTraining, float dropout, std::uint32_t seed)
    {
        m_dropout = isTraining ? dropout : 0;
        m_seed = seed;
        m_normalised = (isTraining ? m_fast : m_direct).forward(input, m_weights);
        const auto channels = static_cast<int>(m_normalised.size(2));
        auto* const values = m_normalised.data_ptr<float>();
        const auto* const bias = m_bias.const_data_ptr<float>();
        m_factors.resize(static_cast<std::size_t>(m_normalised.numel() / channels));
#pragma omp parallel for
        for (std::int64_t row = 0; row < std::ssize(m_factors); ++row)
            m_factors[row] = kernels::activateAndNormalise(channels, values + (row * channels), bias);

        sized(m_output, {m_normalised.size(0) / (m_pools ? 2 : 1), m_normalised.size(1), channels});
        m_pools ? pool() : void(m_output.copy_(m_normalised));
        dropOut(m_output, m_dropout, m_seed);
        return m_output;
    }

    /// Its output is no longer needed, so the caller has put that one's gradient there. `skipWeights` were given to
    /// `skipped`, whose gradient is `skipGradient`.
    void backward(const Tensor& inputGradient, const Tensor& skipWeights = {}, const Tensor& skipGradient = {})
    {
        dropOut(m_output, m_dropout, m_seed);
        const Tensor gradient = m_pools ? unpooled() : m_output;
        const float* const weights = skipWeights.defined() ? skipWeights.const_data_ptr<float>() : nullptr;
        const float* const gains = skipWeights.defined() ? skipGradient.const_data_ptr<float>() : nullptr;
        const auto channels = static_cast<int>(gradient.size(2));
        auto* const values = gradient.data_ptr<float>();
        const auto* const normalised = m_normalised.const_data_ptr<float>();
#pragma omp parallel for
        for (std::int64_t row = 0; row < std::ssize(m_factors); ++row) {
            kernels::normaliseBackward(channels, values + (row * channels), normalised + (row * channels),
                                       m_factors[row]);
            if (weights != nullptr)
                kernels::addThroughActivation(channels, values + (row * channels), normalised + (row * channels),
                                              weights, gains[row]);
        }
        if (weights != nullptr)
            skipWeights.mutable_grad() = skipGradient.flatten()
                                             .div(tensorOf(m_factors))
                                             .matmul(m_normalised.flatten(0, 1))
                                             .view_as(skipWeights);
        m_bias.mutable_grad() = gradient.sum({0, 1});
        m_weights.mutable_grad() = sized(m_weightGradient, m_weights.sizes());
        m_fast.backward(gradient, m_weightGradient, inputGradient);
    }

    [[nodiscard]] const Tensor& output() const { return m_output; }
    /// The activations before the norm, weighed.
    [[nodiscard]] Tensor skipped(const Tensor& weights) const
    {
        return m_normalised.matmul(weights.squeeze(1)).div_(tensorOf(m_factors).view({bagSize, -1}));
    }

private:
    /// Step k takes the instances 2k - 1 and 2k. It is upsampled to 2k and 2k + 1, so the usual pairs would look ahead.
    void pool()
    {
        const std::int64_t size = m_output.stride(0);
        auto* const pooled = m_output.data_ptr<float>();
        const auto* const values = m_normalised.const_data_ptr<float>();
#pragma omp parallel for
        for (std::int64_t step = 0; step < m_output.size(0); ++step)
            kernels::poolPair(static_cast<int>(size), pooled + (step * size),
                              values + (std::max<std::int64_t>((2 * step) - 1, 0) * size), values + (2 * step * size));
    }

    Tensor unpooled()
    {
        const std::int64_t size = m_output.stride(0);
        const std::int64_t last = m_normalised.size(0) - 1;
        auto* const gradient = sized(m_gradient, m_normalised.sizes()).data_ptr<float>();
        const auto* const pooled = m_output.const_data_ptr<float>();
        const auto* const values = m_normalised.const_data_ptr<float>();
        m_gradient[last].zero_();
#pragma omp parallel for
        for (std::int64_t time = 0; time < last; ++time) {
            const std::int64_t other = time % 2 == 1 ? time + 1 : std::max<std::int64_t>(time - 1, 0);
            kernels::poolBackward(static_cast<int>(size), gradient + (time * size), pooled + ((time + 1) / 2 * size),
                                  values + (time * size), values + (other * size));
        }
        return m_gradient;
    }

    bool m_pools;
    CausalConvolution m_direct;
    CausalConvolution m_fast;
    Tensor m_weights;
    Tensor m_bias;
    Tensor m_normalised;
    Tensor m_output;
    Tensor m_gradient;
    Tensor m_weightGradient;
    std::vector<float> m_factors;
    float m_dropout = 0;
    std::uint32_t m_seed = 0;
};

class EncoderDecoder final : public MilNet {
public:
    EncoderDecoder(int width, unsigned seed)
        : MilNet(seed)
    {
        using enum Stage::Side;
        dropout = 0.1F;
        for (const auto& [side, length, filters] : {std::tuple(encoder, bagSize, 512),
                                                    {encoder, bagSize / 2, 128},
                                                    {decoder, bagSize / 2, 128},
                                                    {decoder, bagSize, 512}}) {
            Tensor weights = addWeights({CausalConvolution::taps, width, filters});
            m_stages.emplace_back(side, length, std::move(weights), addConstant(filters, 0));
            width = filters;
        }
        m_weights = addWeights({width, 1});
        m_bias = addConstant(1, 0);
        m_skipWeights = addWeights({width, 1});
    }

    Tensor logitsOf(const Tensor& bags, bool isTraining) override
    {
        const c10::NoGradGuard withoutAutograd;
        Tensor values = bags;
        for (Stage& stage : m_stages)
            values = stage.forward(values, isTraining, dropout, draw());
        return values.matmul(m_weights.squeeze(1)).add_(m_bias).add_(m_stages.front().skipped(m_skipWeights));
    }

    void differentiate(const Tensor& bags, MilLoss loss) override
    {
        const Tensor logits = logitsOf(bags, true).requires_grad_();
        lossOf(logits, loss).backward();
        const c10::NoGradGuard withoutAutograd;
        const Tensor gradient = logits.grad().contiguous().view({-1, 1});
        Tensor last = m_stages.back().output().flatten(0, 1);
        m_bias.mutable_grad() = gradient.sum(0);
        m_weights.mutable_grad() = gradient.t().mm(last).view_as(m_weights);
        at::mm_out(last, gradient, m_weights.t());
        for (std::size_t index = m_stages.size() - 1; index > 0; --index)
            m_stages[index].backward(m_stages[index - 1].output());
        m_stages.front().backward({}, m_skipWeights, gradient);
    }

private:
    std::vector<Stage> m_stages;
    Tensor m_weights;
    Tensor m_bias;
    Tensor m_skipWeights;
};

} // namespace

std::unique_ptr<MilNet> makeEncoderDecoder(int width, unsigned seed)
{
    return std::make_unique<EncoderDecoder>(width, seed);
}

} // namespace uproar
