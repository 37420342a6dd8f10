#include "neural/vectorised.h"
#include "neural/winograd.h"

#include <array>
#include <cmath>

namespace uproar::onednn {
namespace {

constexpr int taps = 5;
constexpr int outputs = 4;
constexpr int points = taps + outputs - 1;

using Mixture = std::array<float, points>;

/// Toom and Cook's three matrices, from the polynomials that vanish at all finite points but one.
struct Transforms {
    Transforms()
    {
        constexpr std::array<double, points - 1> finite{0, 1, -1, 2, -2, 0.5, -0.5}; // and infinity
        for (int point = 0; point < points; ++point) {
            const bool isFinite = point < points - 1;
            std::array<double, points> polynomial{1};
            double value = 1; // at its own point
            for (int other = 0; other < points - 1; ++other) {
                if (other == point)
                    continue;
                for (int power = points - 1; power >= 0; --power)
                    polynomial[power] = (power > 0 ? polynomial[power - 1] : 0) - (finite[other] * polynomial[power]);
                value *= isFinite ? finite[point] - finite[other] : 1;
            }
            const auto raised = [&](int power, int highest) {
                return isFinite ? std::pow(finite[point], power) : (power == highest ? 1.0 : 0.0);
            };
            for (int power = 0; power < points; ++power)
                input[point][power] = static_cast<float>(polynomial[power]);
            for (int tap = 0; tap < taps; ++tap)
                kernel[point][tap] = static_cast<float>(raised(tap, taps - 1) / value);
            for (int frame = 0; frame < outputs; ++frame)
                output[frame][point] = static_cast<float>(raised(frame, outputs - 1));
        }
    }

    std::array<Mixture, points> input{};
    std::array<std::array<float, taps>, points> kernel{};
    std::array<Mixture, outputs> output{};
};

UPROAR_VECTORISED void mix(const Mixture& shares, const std::array<const float*, points>& from, float* to, int count,
                           float floor)
{
    const std::array rows = from;
    const Mixture by = shares;
#pragma omp simd
    for (int at = 0; at < count; ++at) {
        float sum = 0;
#pragma GCC unroll 8
        for (int point = 0; point < points; ++point)
            sum += by[point] * rows[point][at];
        to[at] = sum < floor ? floor : sum;
    }
}

/// Mixes frames, convolves each mixture as a picture, and mixes the results, in strips that stay in the cache.
class Stem {
    using Memory = dnnl::memory;
    static constexpr int stripRows = 4;

public:
    Stem(const dnnl::engine& engine, const VideoNet& net, int index)
        : m_input(net.layers[index].input)
        , m_output(index + 1)
        , m_from(net.values[m_input])
        , m_to(net.values[m_output])
        , m_margin(net.layers[index].padding().side)
        , m_stride(net.layers[index].stride.side)
        , m_paddedRow((m_from.side + (2 * m_margin)) * m_from.channels)
        , m_paddedSize((((m_from.side + (2 * m_margin)) * m_paddedRow) + 15) / 16 * 16)
        , m_stripSize(stripRows * m_to.side * m_to.channels)
    {
        const Layer& layer = net.layers[index];
        const int side = layer.kernel.side;
        const auto format = [](const Memory::dims& sizes, Memory::format_tag layout) {
            return Memory::desc(sizes, Memory::data_type::f32, layout);
        };
        using enum Memory::format_tag;
        m_plan = {engine,
                  dnnl::prop_kind::forward_inference,
                  dnnl::algorithm::convolution_direct,
                  format({1, m_from.channels, ((stripRows - 1) * m_stride) + side, m_from.side + (2 * m_margin)}, nhwc),
                  format({m_to.channels, m_from.channels, side, side}, any),
                  format({m_to.channels}, x),
                  format({1, m_to.channels, stripRows, m_to.side}, nhwc),
                  {m_stride, m_stride},
                  {0, 0},
                  {0, 0},
                  sharable()};
        m_convolve = m_plan;
        for (int point = 0, area = side * side; point < points; ++point) {
            std::vector<float> weights(layer.weights.size() / taps);
            for (int at = 0; at < std::ssize(layer.weights); ++at)
                weights[(at / area / taps * area) + (at % area)]
                    += m_transforms.kernel[point][at / area % taps] * layer.weights[at];
            m_weights.push_back(packed(engine, weights, m_plan.weights_desc()));
            // Every output frame takes the result at the point 1 once.
            m_biases.push_back(
                packed(engine, point == 1 ? layer.bias : std::vector<float>(layer.bias.size()), m_plan.bias_desc()));
        }
    }

    static bool suits(const Layer& layer, Extent output)
    {
        return layer.kind == Layer::Kind::convolve && layer.kernel.frames == taps && layer.stride.frames == 1
            && layer.other < 0 && layer.activation == Activation::relu && output.frames % outputs == 0
            && output.side % stripRows == 0;
    }

    [[nodiscard]] std::size_t scratchBytes() const
    {
        return (sizeof(float) * points * (m_paddedSize + m_stripSize)) + m_plan.scratchpad_desc().get_size();
    }

    void operator()(Lane& lane) const
    {
        auto* pictures = reinterpret_cast<float*>(lane.scratch);
        float* strips = pictures + (points * m_paddedSize);
        const dnnl::engine engine = m_plan.get_engine();
        std::fill_n(pictures, points * m_paddedSize, 0.0F);
        for (int first = 0; first < m_to.frames; first += outputs) {
            mixInput(static_cast<const float*>(lane.values[m_input]), first - (taps / 2), pictures);
            for (int row = 0; row < m_to.side; row += stripRows) {
                std::array<const float*, points> results{};
                for (int point = 0; point < points; ++point) {
                    results[point] = strips + (point * m_stripSize);
                    m_convolve.execute(
                        lane.stream,
                        {{DNNL_ARG_SRC,
                          {m_plan.src_desc(), engine,
                           pictures + (point * m_paddedSize) + (row * m_stride * m_paddedRow)}},
                         {DNNL_ARG_WEIGHTS, m_weights[point]},
                         {DNNL_ARG_BIAS, m_biases[point]},
                         {DNNL_ARG_DST, {m_plan.dst_desc(), engine, strips + (point * m_stripSize)}},
                         {DNNL_ARG_SCRATCHPAD, {m_plan.scratchpad_desc(), engine, strips + (points * m_stripSize)}}});
                }
#pragma omp parallel for
                for (int frame = 0; frame < outputs; ++frame)
                    mix(m_transforms.output[frame], results,
                        static_cast<float*>(lane.values[m_output])
                            + ((((first + frame) * m_to.side) + row) * m_to.side * m_to.channels),
                        m_stripSize, 0);
            }
        }
    }

private:
    /// Frames outside the clip count as zeros.
    void mixInput(const float* clip, int firstFrame, float* pictures) const
    {
        const int width = m_from.side * m_from.channels;
        const std::vector<float> zeros(width);
#pragma omp parallel for
        for (int row = 0; row < m_from.side; ++row) {
            std::array<const float*, points> rows{};
            for (int step = 0, frame = firstFrame; step < points; ++step, ++frame)
                rows[step] = frame < 0 || frame >= m_from.frames ? zeros.data()
                                                                 : clip + (((frame * m_from.side) + row) * width);
            for (int point = 0; point < points; ++point)
                mix(m_transforms.input[point], rows,
                    pictures + (point * m_paddedSize) + ((row + m_margin) * m_paddedRow) + (m_margin * m_from.channels),
                    width, std::numeric_limits<float>::lowest());
        }
    }

    int m_input;
    int m_output;
    Extent m_from;
    Extent m_to;
    int m_margin;
    int m_stride;
    int m_paddedRow; // in floats, as the next two are
    int m_paddedSize;
    int m_stripSize;
    Transforms m_transforms;
    dnnl::convolution_forward::primitive_desc m_plan;
    dnnl::convolution_forward m_convolve;
    std::vector<Memory> m_weights;
    std::vector<Memory> m_biases;
};

} // namespace

std::optional<Step> winogradStem(const dnnl::engine& engine, const VideoNet& net, int index)
{
    if (!Stem::suits(net.layers[index], net.values[index + 1]))
        return std::nullopt;
    const Stem stem(engine, net, index);
    return Step{stem, stem.scratchBytes()};
}

} // namespace uproar::onednn
