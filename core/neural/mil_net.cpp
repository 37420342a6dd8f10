#include "neural/mil_net.h"

#include "neural/mil_kernels.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/full.h>
#include <ATen/ops/ones.h>
#include <ATen/ops/softplus.h>

namespace uproar {

using at::Tensor;

namespace {

Tensor topThreeLoss(const Tensor& anomalous, const Tensor& normal)
{
    const auto highest = [](const Tensor& logits) { return std::get<0>(logits.topk(3, 0)).mean(0); };
    return (at::softplus(-highest(anomalous)) + at::softplus(highest(normal))).mean();
}

/// Sultani et al.'s has 512 units, 32 without an activation, and one.
class Perceptron : public MilNet {
public:
    Perceptron(int width, int hidden, unsigned seed)
        : MilNet(seed)
    {
        dropout = 0.6F;
        for (const int outputs : {hidden, 32, 1}) {
            addWeights({width, outputs});
            addConstant(outputs, 0);
            width = outputs;
        }
    }

    Tensor logitsOf(const Tensor& bags, bool isTraining) override
    {
        const auto layer
            = [this](const Tensor& input, int at) { return input.matmul(parameters[at]) + parameters[at + 1]; };
        return layer(dropped(layer(dropped(layer(bags, 0).relu(), isTraining), 2), isTraining), 4).squeeze(2);
    }
};

/// One of the default's pairs. Its logits are smoothed over time, but not while it learns.
class ContextMember final : public Perceptron {
public:
    enum class Role {
        recogniser, // sees the instances as they are
        placer, // sees them less their bag's mean. It cannot go by the scene, so it has to find the place
    };

    ContextMember(int width, Role role, unsigned seed)
        : Perceptron(width, 128, seed)
        , m_places(role == Role::placer)
    {
    }

    Tensor logitsOf(const Tensor& bags, bool isTraining) override
    {
        Tensor logits = Perceptron::logitsOf(m_places ? bags - bags.mean(0, true) : bags, isTraining);
        if (isTraining)
            return logits;
        constexpr double sigma = 1.5;
        const Tensor times = at::arange(bagSize, at::kFloat);
        const Tensor weights = (-0.5 * ((times - times.unsqueeze(1)) / sigma).square()).softmax(1);
        // Chances, unlike logits, let a peak lift its neighbours.
        return m_places ? weights.mm(logits) : 2 * weights.mm(logits.sigmoid()).logit(1e-6);
    }

    /// A placer would latch on to the title cards at a video's ends, so it is taught that those are normal.
    void differentiate(const Tensor& bags, MilLoss loss) override
    {
        if (!m_places) {
            Perceptron::differentiate(bags, loss);
            return;
        }
        const std::vector<Tensor> logits = logitsOf(bags, true).chunk(2, 1);
        const Tensor ends = at::softplus(logits[0].slice(0, 0, bagSize, bagSize - 1)).mean();
        (0.1 * (topThreeLoss(logits[0].slice(0, 3, -3), logits[1]) + (0.5 * ends)))
            .backward(); // so that the weight decay counts ten times
    }

private:
    bool m_places;
};

} // namespace

void MilNet::differentiate(const Tensor& bags, MilLoss loss)
{
    lossOf(logitsOf(bags, true), loss).backward();
}

Tensor MilNet::addWeights(at::IntArrayRef sizes)
{
    const Tensor weights = at::empty(sizes);
    const std::int64_t fans = (weights.numel() / weights.size(-1)) + (weights.numel() / weights.size(-2));
    const float most = std::sqrt(6 / static_cast<float>(fans));
    std::generate_n(weights.data_ptr<float>(), weights.numel(),
                    [&] { return std::uniform_real_distribution(-most, most)(m_random); });
    return parameters.emplace_back(weights.requires_grad_());
}

Tensor MilNet::addConstant(std::int64_t size, float value, bool isLearned)
{
    return parameters.emplace_back(at::full({size}, value, at::kFloat).requires_grad_(isLearned));
}

Tensor MilNet::dropped(const Tensor& values, bool isTraining)
{
    if (!isTraining)
        return values;
    const Tensor mask = at::ones(values.sizes());
    dropOut(mask, dropout, draw());
    return values * mask;
}

Tensor lossOf(const Tensor& logits, MilLoss loss)
{
    constexpr double lambda = 8e-5;
    if (loss == MilLoss::topThree)
        return topThreeLoss(logits.chunk(2, 1)[0], logits.chunk(2, 1)[1]);
    const std::vector<Tensor> scores = logits.sigmoid().chunk(2, 1);
    const Tensor sparsity = lambda * scores[0].sum(0);
    if (loss
        == MilLoss::meanDistance) // without the paper's max(0, d), which leaves the pairs that are wrong no gradient
        return (1 - scores[0].mean(0) + scores[1].mean(0) + sparsity).mean();
    return ((1 - scores[0].amax(0) + scores[1].amax(0)).relu() + (lambda * scores[0].diff(1, 0).square().sum(0))
            + sparsity)
        .mean();
}

void dropOut(const Tensor& values, float share, std::uint32_t seed)
{
    auto* const data = values.data_ptr<float>();
    const auto size = static_cast<int>(values.numel());
    constexpr int piece = 1 << 14;
#pragma omp parallel for
    for (int first = 0; first < size; first += piece)
        kernels::dropOut(std::min(piece, size - first), data + first, share, seed + first);
}

std::unique_ptr<MilNet> makeMilNet(MilKind kind, int width, int member, unsigned seed)
{
    using enum ContextMember::Role;
    switch (kind) {
    case MilKind::encoderDecoder:
        return makeEncoderDecoder(width, seed);
    case MilKind::perceptron:
        return std::make_unique<Perceptron>(width, 512, seed);
    case MilKind::rtfm:
        return makeRtfm(width, seed);
    case MilKind::pointwise:
        return std::make_unique<Perceptron>(width, 64, seed);
    case MilKind::context:
        break;
    }
    return std::make_unique<ContextMember>(width, member % 2 == 0 ? recogniser : placer, seed);
}

} // namespace uproar
