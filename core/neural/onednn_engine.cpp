#include "neural/engine.h"
#include "neural/winograd.h"

#include <c10/util/BFloat16.h>
#include <c10/util/Half.h>
#include <omp.h>

#include <map>

namespace uproar {
namespace {

using Memory = dnnl::memory;
using Type = Memory::data_type;
using Kind = Layer::Kind;
using onednn::Lane;
using onednn::Step;

/// oneDNN fixes a primitive's number of threads when it makes it, from the calling thread's OpenMP setting.
class ThreadCount {
public:
    explicit ThreadCount(int threads) { omp_set_num_threads(threads); }
    ThreadCount(const ThreadCount&) = delete;
    ThreadCount& operator=(const ThreadCount&) = delete;
    ~ThreadCount() { omp_set_num_threads(m_before); }

private:
    int m_before = omp_get_max_threads();
};

Memory::dims dimsOf(Window window)
{
    return {window.frames, window.side, window.side};
}

void imitate(Precision16 reduced, std::span<float> values)
{
    if (reduced == Precision16::simulatedBf16)
        std::ranges::transform(values, values.begin(), [](float value) -> float { return c10::BFloat16(value); });
    else
        std::ranges::transform(values, values.begin(), [](float value) -> float { return c10::Half(value); });
}

dnnl::primitive_attr attributesOf(const Layer& layer)
{
    using enum dnnl::algorithm;
    dnnl::post_ops after;
    if (layer.kind == Kind::convolve && layer.other >= 0)
        after.append_sum();
    if (layer.activation == Activation::swish)
        after.append_eltwise(eltwise_swish, 1, 0);
    else if (layer.activation != Activation::none)
        after.append_eltwise(layer.activation == Activation::relu ? eltwise_relu : eltwise_logistic, 0, 0);
    dnnl::primitive_attr attributes = onednn::sharable();
    attributes.set_post_ops(after);
    return attributes;
}

/// All that the lanes share: the steps with their weights, and which values take turns in which buffer.
class Plan {
public:
    Plan(const VideoNet& net, Precision16 reduced)
        : m_reduced(reduced)
    {
        for (const Extent value : net.values) {
            const bool isReduced = reduced == Precision16::on && value.isReducible();
            formats.emplace_back(Memory::dims{1, value.channels, value.frames, value.side, value.side},
                                 isReduced ? Type::bf16 : Type::f32, Memory::format_tag::ndhwc);
        }
        for (int index = 0; index < std::ssize(net.layers); ++index) {
            if (index == 0 && isSimulated(net.values[0]))
                steps.push_back(rounding(net, 0));
            steps.push_back(stepOf(net, index));
            if (isSimulated(net.values[index + 1]))
                steps.push_back(rounding(net, index + 1));
        }
        assignBuffers(net);
    }

    dnnl::engine engine{dnnl::engine::kind::cpu, 0};
    std::vector<Memory::desc> formats; // of the values
    std::vector<Step> steps;
    std::vector<int> bufferOf; // each value
    std::vector<std::size_t> bufferBytes;

private:
    [[nodiscard]] bool isSimulated(Extent value) const { return m_reduced > Precision16::on && value.isReducible(); }

    [[nodiscard]] Step rounding(const VideoNet& net, int value) const
    {
        const auto size = static_cast<std::size_t>(net.values[value].size());
        return {[=, this](Lane& lane) { imitate(m_reduced, {static_cast<float*>(lane.values[value]), size}); }};
    }

    /// `values` says which value each argument is.
    Step bind(const dnnl::primitive_desc& primitive, const std::map<int, int>& values,
              const std::unordered_map<int, Memory>& constants = {}) const
    {
        return {[=, this, ready = dnnl::primitive(primitive)](Lane& lane) {
                    std::unordered_map<int, Memory> arguments = constants;
                    for (const auto& [argument, value] : values)
                        arguments.try_emplace(argument, formats[value], engine, lane.values[value]);
                    arguments.try_emplace(DNNL_ARG_SCRATCHPAD, primitive.scratchpad_desc(), engine, lane.scratch);
                    ready.execute(lane.stream, arguments);
                },
                primitive.scratchpad_desc().get_size()};
    }

    [[nodiscard]] Step convolution(const VideoNet& net, int index) const
    {
        for (const auto shortcut : {onednn::winogradStep, onednn::winogradStem}) {
            if (const std::optional<Step> step
                = m_reduced == Precision16::off ? shortcut(engine, net, index) : std::nullopt)
                return *step;
        }
        const Layer& layer = net.layers[index];
        const Memory::desc& from = formats[layer.input];
        const Memory::dim channels = std::ssize(layer.bias);
        Memory::dims sizes = layer.kind == Kind::convolveEach ? Memory::dims{channels, 1, 1}
                                                              : Memory::dims{channels, from.get_dims()[1]};
        sizes.append_range(dimsOf(layer.kernel));
        const dnnl::convolution_forward::primitive_desc primitive(
            engine, dnnl::prop_kind::forward_inference, dnnl::algorithm::convolution_direct, from,
            {sizes, from.get_data_type(), Memory::format_tag::any}, {{channels}, Type::f32, Memory::format_tag::x},
            formats[index + 1], dimsOf(layer.stride), dimsOf(layer.padding()), dimsOf(layer.padding()),
            attributesOf(layer));
        std::vector<float> weights = layer.weights;
        if (isSimulated(net.values[layer.input]))
            imitate(m_reduced, weights);
        return bind(primitive, {{DNNL_ARG_SRC, layer.input}, {DNNL_ARG_DST, index + 1}},
                    {{DNNL_ARG_WEIGHTS, onednn::packed(engine, weights, primitive.weights_desc())},
                     {DNNL_ARG_BIAS, onednn::packed(engine, layer.bias, primitive.bias_desc())}});
    }

    [[nodiscard]] Step stepOf(const VideoNet& net, int index) const
    {
        using enum dnnl::algorithm;
        const Layer& layer = net.layers[index];
        const Memory::desc& from = formats[layer.input];
        const Memory::desc& to = formats[index + 1];
        if (!layer.weights.empty())
            return convolution(net, index);
        if (layer.kind == Kind::gate)
            return bind(
                dnnl::binary::primitive_desc(engine, binary_mul, from, formats[layer.other], to, attributesOf(layer)),
                {{DNNL_ARG_SRC_0, layer.input}, {DNNL_ARG_SRC_1, layer.other}, {DNNL_ARG_DST, index + 1}});
        if (layer.kind == Kind::average)
            return average(net, index);
        return bind(dnnl::pooling_forward::primitive_desc(engine, dnnl::prop_kind::forward_inference, pooling_max, from,
                                                          to, dimsOf(layer.stride), dimsOf(layer.kernel), {0, 0, 0},
                                                          dimsOf(layer.padding()), dimsOf(layer.padding()),
                                                          attributesOf(layer)),
                    {{DNNL_ARG_SRC, layer.input}, {DNNL_ARG_DST, index + 1}});
    }

    /// In fp32, whatever its input is in.
    [[nodiscard]] Step average(const VideoNet& net, int index) const
    {
        const int input = net.layers[index].input;
        const Extent extent = net.values[input];
        return {[=, isReduced = formats[input].get_data_type() == Type::bf16](Lane& lane) {
            const std::span mean(static_cast<float*>(lane.values[index + 1]), extent.channels);
            const auto sum = [&](const auto* values) {
                std::ranges::fill(mean, 0.0F);
                for (int position = 0; position < extent.positions(); ++position, values += extent.channels) {
#pragma omp simd
                    for (int channel = 0; channel < extent.channels; ++channel)
                        mean[channel] += static_cast<float>(values[channel]);
                }
            };
            isReduced ? sum(static_cast<const c10::BFloat16*>(lane.values[input]))
                      : sum(static_cast<const float*>(lane.values[input]));
            for (float& value : mean)
                value /= static_cast<float>(extent.positions());
        }};
    }

    void assignBuffers(const VideoNet& net)
    {
        const std::vector<int> lastReader = net.lastReaders();
        std::vector<int> busyUntil{lastReader[0]};
        bufferOf = {0};
        bufferBytes = {formats[0].get_size()};
        for (int index = 0; index < std::ssize(net.layers); ++index) {
            const Layer& layer = net.layers[index];
            const auto idle = std::ranges::find_if(busyUntil, [index](int reader) { return reader < index; });
            const bool addsInPlace = layer.kind == Kind::convolve && layer.other >= 0;
            const int buffer = addsInPlace ? bufferOf[layer.other] : static_cast<int>(idle - busyUntil.begin());
            busyUntil.resize(std::max<std::size_t>(busyUntil.size(), buffer + 1));
            bufferBytes.resize(busyUntil.size());
            busyUntil[buffer] = lastReader[index + 1];
            bufferBytes[buffer] = std::max(bufferBytes[buffer], formats[index + 1].get_size());
            bufferOf.push_back(buffer);
        }
    }

    Precision16 m_reduced;
};

class OneDnnEngine final : public Engine {
public:
    OneDnnEngine(std::shared_ptr<const Plan> plan, int threads)
        : m_plan(std::move(plan))
        , m_threads(threads)
        , m_lane{dnnl::stream(m_plan->engine)}
    {
        const auto allocate = [this](std::size_t bytes) {
            const Memory::desc format({static_cast<Memory::dim>(bytes)}, Type::u8, Memory::format_tag::x);
            return m_buffers.emplace_back(format, m_plan->engine).get_data_handle();
        };
        for (const std::size_t bytes : m_plan->bufferBytes)
            allocate(bytes);
        for (const int buffer : m_plan->bufferOf)
            m_lane.values.push_back(m_buffers[buffer].get_data_handle());
        m_lane.scratch
            = static_cast<std::byte*>(allocate(std::ranges::max(m_plan->steps, {}, &Step::scratchBytes).scratchBytes));
    }

    void run(std::span<const float> clips, std::span<float> logits) override
    {
        const ThreadCount threads(m_threads);
        const Memory::desc& format = m_plan->formats.front();
        const std::size_t classes = m_plan->formats.back().get_dims()[1];
        const std::size_t size = clips.size() / (logits.size() / classes);
        for (; !clips.empty(); clips = clips.subspan(size), logits = logits.subspan(classes)) {
            if (format.get_data_type() == Type::bf16)
                std::ranges::copy(clips.first(size), static_cast<c10::BFloat16*>(m_lane.values.front()));
            else
                std::ranges::copy(clips.first(size), static_cast<float*>(m_lane.values.front()));
            for (const Step& step : m_plan->steps)
                step.run(m_lane);
            m_lane.stream.wait();
            std::copy_n(static_cast<const float*>(m_lane.values.back()), classes, logits.begin());
        }
    }

    [[nodiscard]] std::unique_ptr<Engine> twin() const override
    {
        return std::make_unique<OneDnnEngine>(m_plan, m_threads);
    }

private:
    std::shared_ptr<const Plan> m_plan;
    int m_threads;
    std::vector<Memory> m_buffers;
    Lane m_lane;
};

} // namespace

bool hasBf16()
{
    // Older AVX-512 only imitates it, slower than fp32.
    const int needed = static_cast<int>(dnnl::cpu_isa::avx512_core_bf16);
    return (static_cast<int>(dnnl::get_effective_cpu_isa()) & needed) == needed;
}

std::unique_ptr<Engine> processorEngine(const VideoNet& net, Precision16 reduced, int threads)
{
    const ThreadCount count(threads);
    return std::make_unique<OneDnnEngine>(std::make_shared<const Plan>(net, reduced), threads);
}

} // namespace uproar
