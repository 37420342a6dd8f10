#include "neural/engine.h"
#include "neural/shrinking.h"
#include "neural/tensors.h"

#include <ATen/Context.h>
#include <ATen/ops/conv3d.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/max_pool3d.h>
#include <ATen/ops/silu.h>
#include <c10/core/InferenceMode.h>
#include <c10/core/StreamGuard.h>

namespace uproar {
namespace {

using at::Tensor;
using Kind = Layer::Kind;

std::array<std::int64_t, 3> sizesOf(Window window)
{
    return {window.frames, window.side, window.side};
}

struct Loaded {
    Layer layer; // without its weights
    Tensor weights;
    Tensor bias;

    [[nodiscard]] Tensor apply(const std::vector<Tensor>& values) const
    {
        Tensor result = beforeActivation(values[layer.input], layer.other < 0 ? Tensor() : values[layer.other]);
        if (layer.activation == Activation::swish)
            return at::silu_(result);
        if (layer.activation == Activation::none)
            return result;
        return layer.activation == Activation::relu ? result.relu_() : result.sigmoid_();
    }

    [[nodiscard]] Tensor beforeActivation(const Tensor& input, const Tensor& other) const
    {
        if (layer.kind == Kind::maximum)
            return at::max_pool3d(input, sizesOf(layer.kernel), sizesOf(layer.stride), sizesOf(layer.padding()));
        if (layer.kind == Kind::average)
            return input.mean({2, 3, 4}, true, at::kFloat);
        if (layer.kind == Kind::gate)
            return input.mul(other.to(input.scalar_type()));
        const Tensor result = at::conv3d(input, weights, bias, sizesOf(layer.stride), sizesOf(layer.padding()), 1,
                                         layer.kind == Kind::convolveEach ? input.size(1) : 1);
        return other.defined() ? result.add_(other) : result;
    }
};

struct DeviceNet {
    at::Device device;
    at::ScalarType type;
    Extent clip;
    std::vector<Loaded> layers;
    std::vector<int> lastReaders;
};

class TorchEngine final : public Engine {
public:
    explicit TorchEngine(std::shared_ptr<const DeviceNet> net)
        : m_net(std::move(net))
        , m_stream(c10::impl::VirtualGuardImpl(m_net->device.type()).getNewStream(m_net->device))
    {
    }

    void run(std::span<const float> clips, std::span<float> logits) override
    {
        const c10::InferenceMode withoutAutograd;
        const c10::StreamGuard onStream(m_stream);
        const auto [frames, side, channels] = m_net->clip;
        const Tensor given = tensorOf(clips).view({-1, frames, side, side, channels});
        const Tensor results = tensorOf(logits).view({given.size(0), -1});
        // LibTorch keeps pinned blocks for reuse.
        const Tensor staged
            = at::empty(given.sizes(), at::dtype(m_net->type).pinned_memory(m_net->device.is_cuda())).copy_(given);
        inShrinkingBatches<c10::OutOfMemoryError>(given.size(0), m_limit, [&](std::int64_t first, std::int64_t count) {
            const Tensor input = staged.narrow(0, first, count).to(m_net->device, m_net->type, true);
            results.narrow(0, first, count).copy_(logitsOf(input.permute({0, 4, 1, 2, 3})));
        });
    }

    [[nodiscard]] std::unique_ptr<Engine> twin() const override { return std::make_unique<TorchEngine>(m_net); }

private:
    [[nodiscard]] Tensor logitsOf(const Tensor& clips) const
    {
        std::vector<Tensor> values{clips};
        for (const Loaded& loaded : m_net->layers) {
            const int index = static_cast<int>(values.size()) - 1;
            values.push_back(loaded.apply(values));
            for (const int value : {loaded.layer.input, loaded.layer.other}) {
                if (value >= 0 && m_net->lastReaders[value] == index)
                    values[value].reset();
            }
        }
        return values.back().flatten(1);
    }

    std::shared_ptr<const DeviceNet> m_net;
    c10::Stream m_stream;
    std::int64_t m_limit = std::numeric_limits<std::int64_t>::max();
};

} // namespace

std::string preferredDevice()
{
    const char* wanted = std::getenv("UPROAR_DEVICE");
    const bool isRefused = wanted != nullptr && std::string_view(wanted) == "cpu";
    return !isRefused && at::hasCUDA() ? "cuda" : "";
}

std::unique_ptr<Engine> torchEngine(const VideoNet& net, const std::string& device, Precision16 reduced)
{
    const c10::InferenceMode withoutAutograd;
    DeviceNet loaded{at::Device(device),
                     reduced == Precision16::on ? at::kHalf : at::kFloat,
                     net.values.front(),
                     {},
                     net.lastReaders()};
    if (loaded.device.is_cuda() && !loaded.device.has_index())
        loaded.device.set_index(0);
    at::globalContext().setAllowTF32CuDNN(false); // or fp32 would have no more digits than half
    for (const Layer& layer : net.layers) {
        Loaded& entry = loaded.layers.emplace_back(
            Layer{layer.kind, layer.input, layer.other, layer.kernel, layer.stride, layer.activation});
        if (layer.weights.empty())
            continue;
        // Arranged before they are sent, so that no kernel of another stream is still at work on them.
        const auto send = [&](const Tensor& values, at::MemoryFormat layout) {
            const at::ScalarType type = net.values[layer.input].isReducible() ? loaded.type : at::kFloat;
            return values.to(type, false, true, layout).to(loaded.device);
        };
        const auto [frames, rows, columns] = sizesOf(layer.kernel);
        entry.weights = send(tensorOf(layer.weights).view({std::ssize(layer.bias), -1, frames, rows, columns}),
                             at::MemoryFormat::ChannelsLast3d);
        entry.bias = send(tensorOf(layer.bias), at::MemoryFormat::Contiguous);
    }
    return std::make_unique<TorchEngine>(std::make_shared<const DeviceNet>(std::move(loaded)));
}

#ifndef UPROAR_ONEDNN
bool hasBf16()
{
    return false;
}

std::unique_ptr<Engine> processorEngine(const VideoNet& net, Precision16 /*reduced*/, int /*threads*/)
{
    return torchEngine(net, "cpu", Precision16::off);
}
#endif

} // namespace uproar
