// Robust temporal feature magnitude learning (Tian et al., 2021).

#include "neural/mil_net.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/batch_norm.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/zeros_like.h>

namespace uproar {

using at::Tensor;

namespace {

/// Beside each instance, those `dilation` before and after it, or zeros.
Tensor withNeighbours(const Tensor& values, int dilation)
{
    const Tensor beyond = at::zeros_like(values.slice(0, 0, dilation));
    return at::cat(
        {at::cat({beyond, values.slice(0, 0, -dilation)}), values, at::cat({values.slice(0, dilation), beyond})}, 2);
}

class Rtfm final : public MilNet {
public:
    Rtfm(int width, unsigned seed)
        : MilNet(seed)
    {
        dropout = 0.7F;
        const int quarter = std::max(2, width / 4);
        for (Layer& layer : m_dilated)
            layer = addLayer(3 * width, quarter, 1);
        m_narrow = addLayer(width, quarter);
        m_attention = addLayer(quarter, 3 * (quarter / 2));
        m_attended = addLayer(quarter / 2, quarter, 0);
        m_joined = addLayer(3 * 4 * quarter, width, 1);
        m_scorer = {addLayer(width, 512), addLayer(512, 128), addLayer(128, 1)};
    }

    Tensor logitsOf(const Tensor& bags, bool isTraining) override
    {
        return scored(featuresOf(bags, isTraining), isTraining);
    }

    void differentiate(const Tensor& bags, MilLoss /*loss*/) override
    {
        const Tensor features = featuresOf(bags, true);
        const Tensor scores = scored(features, true).sigmoid();
        const Tensor chosen = std::get<1>(dropped(features.detach().norm(2, 2), true).topk(3, 0));
        const std::vector<Tensor> chances = scores.gather(0, chosen).mean(0).clamp(1e-6, 1 - 1e-6).chunk(2);
        const std::vector<Tensor> magnitudes
            = features.take_along_dim(chosen.unsqueeze(2), 0).mean(0).norm(2, 1).chunk(2);
        const Tensor anomalous = scores.chunk(2, 1)[0];
        const Tensor loss = (-0.5 * (chances[0].log() + (1 - chances[1]).log()).mean())
            + (1e-4 * ((100 - magnitudes[0]).abs() + magnitudes[1]).square().mean())
            + (8e-4 * anomalous.diff(1, 0).square().sum()) + (8e-3 * anomalous.norm());
        loss.backward();
    }

private:
    struct Layer {
        Tensor weights;
        Tensor bias;
        std::array<Tensor, 4> norm; // gain, shift, mean and variance, if it has one

        [[nodiscard]] Tensor operator()(const Tensor& input) const { return input.matmul(weights) + bias; }
        [[nodiscard]] Tensor normed(const Tensor& values, bool isTraining) const
        {
            return at::batch_norm(values.flatten(0, 1), norm[0], norm[1], norm[2], norm[3], isTraining, 0.1, 1e-5,
                                  false)
                .view_as(values);
        }
    };

    Layer addLayer(int inputs, int outputs, std::optional<float> gain = {})
    {
        Layer layer{addWeights({inputs, outputs}), addConstant(outputs, 0)};
        if (gain)
            layer.norm = {addConstant(outputs, *gain), addConstant(outputs, 0), addConstant(outputs, 0, false),
                          addConstant(outputs, 1, false)};
        return layer;
    }

    Tensor featuresOf(const Tensor& bags, bool isTraining)
    {
        std::vector<Tensor> parts;
        for (int dilation = 1; const Layer& layer : m_dilated) {
            parts.push_back(layer.normed(layer(withNeighbours(bags, dilation)).relu(), isTraining));
            dilation *= 2;
        }
        const Tensor narrow = m_narrow(bags).relu();
        const std::vector<Tensor> roles = m_attention(narrow).transpose(0, 1).chunk(3, 2);
        const Tensor attended = (roles[0].bmm(roles[1].mT()) / bagSize).bmm(roles[2]).transpose(0, 1);
        parts.push_back(narrow + m_attended.normed(m_attended(attended), isTraining));
        return dropped(bags + m_joined.normed(m_joined(withNeighbours(at::cat(parts, 2), 1)).relu(), isTraining),
                       isTraining);
    }

    Tensor scored(Tensor values, bool isTraining)
    {
        for (const Layer& layer : {m_scorer[0], m_scorer[1]})
            values = dropped(layer(values).relu(), isTraining);
        return m_scorer[2](values).squeeze(2);
    }

    std::array<Layer, 3> m_dilated;
    Layer m_narrow;
    Layer m_attention;
    Layer m_attended;
    Layer m_joined;
    std::array<Layer, 3> m_scorer;
};

} // namespace

std::unique_ptr<MilNet> makeRtfm(int width, unsigned seed)
{
    return std::make_unique<Rtfm>(width, seed);
}

} // namespace uproar
