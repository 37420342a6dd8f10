#include "neural/c3d.h"

#include "neural/compute.h"
#include "neural/tensors.h"

#include <ATen/ops/conv3d.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/max_pool3d.h>
#include <c10/core/InferenceMode.h>

namespace uproar {
namespace {

struct C3dLayer {
    const char* name;
    int channels;
    int pooledFrames = 0; // 0 for no pooling
};

constexpr std::array<C3dLayer, 8> c3dLayers{{{"1a", 64, 1},
                                             {"2a", 128, 2},
                                             {"3a", 256},
                                             {"3b", 256, 2},
                                             {"4a", 512},
                                             {"4b", 512, 2},
                                             {"5a", 512},
                                             {"5b", 512, 2}}};

std::unexpected<Error> c3dFailure(const c10::Error& error)
{
    return failure("C3D failed: %1", excerpt(error.what_without_backtrace()));
}

} // namespace

struct C3d::State {
    at::Device device = at::Device(preferredDevice().empty() ? "cpu" : preferredDevice());
    std::vector<std::array<at::Tensor, 2>> layers; // weights and bias
};

Result<C3d> C3d::load(const TensorSource& source)
try {
    const c10::InferenceMode withoutAutograd;
    const auto state = std::make_shared<State>();
    const auto add = [&](const std::string& key, const TensorShape& shape, at::MemoryFormat layout) -> Result<> {
        UPROAR_TRY(weights, source(key + ".weight", shape));
        UPROAR_TRY(bias, source(key + ".bias", {shape.front()}));
        state->layers.push_back(
            {tensorOf(weights).view(shape).clone(layout).to(state->device), tensorOf(bias).clone().to(state->device)});
        return {};
    };
    for (int inputs = 3; const C3dLayer& layer : c3dLayers)
        UPROAR_CHECK(add(std::string("conv") + layer.name + ".conv",
                         {layer.channels, std::exchange(inputs, layer.channels), 3, 3, 3},
                         at::MemoryFormat::ChannelsLast3d));
    UPROAR_CHECK(add("fc6", {featureSize, 8192}, at::MemoryFormat::Contiguous));
    C3d net;
    net.m_state = state;
    return net;
} catch (const c10::Error& error) {
    return c3dFailure(error);
}

Result<std::vector<float>> C3d::featuresOf(std::span<const std::uint8_t> clip) const
try {
    const c10::InferenceMode withoutAutograd;
    constexpr std::array means{104.0F, 117.0F, 128.0F};
    at::Tensor values = at::from_blob(const_cast<std::uint8_t*>(clip.data()), {1, frames, side, side, 3}, at::kByte)
                            .sub(tensorOf(means))
                            .to(m_state->device)
                            .permute({0, 4, 1, 2, 3});
    for (std::size_t index = 0; const C3dLayer& layer : c3dLayers) {
        const auto& [weights, bias] = m_state->layers[index++];
        values = at::conv3d(values, weights, bias, 1, 1).relu_();
        const int padding = index == c3dLayers.size() ? 1 : 0;
        if (layer.pooledFrames > 0)
            values
                = at::max_pool3d(values, {layer.pooledFrames, 2, 2}, {layer.pooledFrames, 2, 2}, {0, padding, padding});
    }
    values = at::linear(values.flatten(), m_state->layers.back()[0], m_state->layers.back()[1]).relu_();
    std::vector<float> features(featureSize);
    tensorOf(features).copy_(values.div(values.norm().clamp_min(1e-12)));
    return features;
} catch (const c10::Error& error) {
    return c3dFailure(error);
}

} // namespace uproar
