#include "neural/winograd.h"

#include "neural/vectorised.h"

#include <array>

namespace uproar::onednn {
namespace {

constexpr int taps = 3;
constexpr int outputs = 4; // of a tile, along one axis
constexpr int points = 6; // the polynomials are evaluated at 0, 1, -1, 2, -2 and infinity

// Each pointer is a position's channels.
using Sources = std::array<const float*, points>;

UPROAR_VECTORISED void evaluate(const Sources& from, float* to, std::size_t pitch, int channels)
{
    const Sources rows = from;
#pragma omp simd
    for (int at = 0; at < channels; ++at) {
        const float even = rows[4][at] - (4 * rows[2][at]);
        const float odd = rows[3][at] - (4 * rows[1][at]);
        const float farEven = rows[4][at] - rows[2][at];
        const float farOdd = 2 * (rows[3][at] - rows[1][at]);
        to[at] = (4 * rows[0][at]) - (5 * rows[2][at]) + rows[4][at];
        to[pitch + at] = even + odd;
        to[(2 * pitch) + at] = even - odd;
        to[(3 * pitch) + at] = farEven + farOdd;
        to[(4 * pitch) + at] = farEven - farOdd;
        to[(5 * pitch) + at] = (4 * rows[1][at]) - (5 * rows[3][at]) + rows[5][at];
    }
}

/// Adds `bias`, and raises what is below `floor`.
UPROAR_VECTORISED void interpolate(const float* from, std::size_t pitch, const std::array<float*, outputs>& to,
                                   int channels, const float* bias, float floor)
{
    const std::array rows = to;
#pragma omp simd
    for (int at = 0; at < channels; ++at) {
        const float sum = from[pitch + at] + from[(2 * pitch) + at] + bias[at];
        const float difference = from[pitch + at] - from[(2 * pitch) + at] + bias[at];
        const float farSum = from[(3 * pitch) + at] + from[(4 * pitch) + at];
        const float farDifference = from[(3 * pitch) + at] - from[(4 * pitch) + at];
        const auto raised = [floor](float value) { return value < floor ? floor : value; };
        rows[0][at] = raised(from[at] + sum + farSum);
        rows[1][at] = raised(difference + (2 * farDifference));
        rows[2][at] = raised(sum + (4 * farSum));
        rows[3][at] = raised(difference + (8 * farDifference) + from[(5 * pitch) + at]);
    }
}

std::array<float, points> evaluateKernel(float a, float b, float c)
{
    return {a / 4, -(a + b + c) / 6, -(a - b + c) / 6, (a + (2 * b) + (4 * c)) / 24, (a - (2 * b) + (4 * c)) / 24, c};
}

/// By point, output channel and input channel.
std::vector<float> evaluateWeights(const Layer& layer, std::size_t inputs)
{
    const bool isSpatial = layer.kernel.side == taps;
    const std::size_t channels = layer.bias.size();
    std::vector<float> result((isSpatial ? points * points : points) * inputs * channels);
    for (std::size_t pair = 0; pair < inputs * channels; ++pair) {

        const float* tap = &layer.weights[pair * (isSpatial ? taps * taps : taps)];
        const auto row = [tap](int number) {
            return evaluateKernel(tap[taps * number], tap[(taps * number) + 1], tap[(taps * number) + 2]);
        };
        const std::array rows{row(0), row(isSpatial ? 1 : 0), row(isSpatial ? 2 : 0)};
        for (std::size_t x = 0; x < points; ++x) {
            const std::array column = evaluateKernel(rows[0][x], rows[1][x], rows[2][x]);
            for (std::size_t y = 0; y < (isSpatial ? column.size() : 1); ++y)
                result[(((y * points) + x) * inputs * channels) + pair] = isSpatial ? column[y] : rows[0][x];
        }
    }
    return result;
}

/// Moves tiles between a layer's values and the rows that are multiplied. A row holds each point's channels in turn.
class Tiling {
public:
    static constexpr int mostChannels = 2048;
    static constexpr int mostSpatialChannels = 512;

    Tiling(const Layer& layer, Extent input)
        : m_input(input)
        , m_bias(layer.bias)
        , m_isSpatial(layer.kernel.side == taps)
        , m_across((input.side + outputs - 1) / outputs)
    {
    }

    [[nodiscard]] int pointCount() const { return m_isSpatial ? points * points : points; }
    [[nodiscard]] int count() const
    {
        return m_isSpatial ? m_input.frames * m_across * m_across : m_input.positions() / outputs;
    }

    void spread(const float* input, int tile, float* to) const
    {
        const int channels = m_input.channels;
        const auto sources = [&](int column) {
            Sources from;
            for (int step = 0; step < points; ++step) {
                const int position = positionOf(tile, step - 1, column);
                from[step] = position < 0 ? zeros.data() : input + (position * channels);
            }
            return from;
        };
        if (!m_isSpatial)
            return evaluate(sources(0), to, channels, channels);
        alignas(64) std::array<float, points * points * mostSpatialChannels> half;
        for (int x = 0; x < points; ++x)
            evaluate(sources(x - 1), &half[x * channels], points * channels, channels);
        for (int y = 0; y < points; ++y) {
            Sources row;
            for (int x = 0; x < points; ++x)
                row[x] = &half[((y * points) + x) * channels];
            evaluate(row, to + (y * points * channels), channels, channels);
        }
    }

    /// With the bias and ReLU.
    void collect(const float* from, int tile, float* output) const
    {
        const int channels = static_cast<int>(m_bias.size());
        alignas(64) std::array<float, mostChannels> beyondEdge;
        const auto targets = [&](int column) {
            std::array<float*, outputs> to{};
            for (int step = 0; step < outputs; ++step) {
                const int position = positionOf(tile, step, column);
                to[step] = position < 0 ? beyondEdge.data() : output + (position * channels);
            }
            return to;
        };
        if (!m_isSpatial)
            return interpolate(from, channels, targets(0), channels, m_bias.data(), 0);
        alignas(64) std::array<float, points * outputs * mostSpatialChannels> half;
        for (int y = 0; y < points; ++y) {
            std::array<float*, outputs> row{};
            for (int x = 0; x < outputs; ++x)
                row[x] = &half[((y * outputs) + x) * channels];
            interpolate(from + (y * points * channels), channels, row, channels, zeros.data(),
                        std::numeric_limits<float>::lowest());
        }
        for (int x = 0; x < outputs; ++x)
            interpolate(&half[x * channels], outputs * channels, targets(x), channels, m_bias.data(), 0);
    }

private:
    /// `step` goes down the rows, or along the frames. Negative outside the clip.
    [[nodiscard]] int positionOf(int tile, int step, int column) const
    {
        const auto [frames, side, channels] = m_input;
        if (!m_isSpatial) {
            const int frame = (tile % (frames / outputs) * outputs) + step;
            return frame < 0 || frame >= frames ? -1 : (frame * side * side) + (tile / (frames / outputs));
        }
        const int y = (tile / m_across % m_across * outputs) + step;
        const int x = (tile % m_across * outputs) + column;
        const int frame = tile / m_across / m_across;
        return std::min(x, y) < 0 || std::max(x, y) >= side ? -1 : (((frame * side) + y) * side) + x;
    }

    alignas(64) static constexpr std::array<float, mostChannels> zeros{};

    Extent m_input;
    std::vector<float> m_bias;
    bool m_isSpatial;
    int m_across;
};

bool suits(const Layer& layer, Extent input, Extent output)
{
    const int channels = std::max(input.channels, output.channels);
    return layer.kind == Layer::Kind::convolve && layer.stride == Window() && layer.other < 0
        && layer.activation == Activation::relu
        && ((layer.kernel == Window{1, taps} && channels <= Tiling::mostSpatialChannels)
            || (layer.kernel == Window{taps, 1} && channels <= Tiling::mostChannels && input.frames % outputs == 0));
}

} // namespace

std::optional<Step> winogradStep(const dnnl::engine& engine, const VideoNet& net, int index)
{
    const Layer& layer = net.layers[index];
    if (!suits(layer, net.values[layer.input], net.values[index + 1]))
        return std::nullopt;
    const Tiling tiling(layer, net.values[layer.input]);
    const int inputs = net.values[layer.input].channels;
    const int channels = net.values[index + 1].channels;
    // Few enough tiles at a time to stay in the cache, and enough to be worth a pass over the weights.
    int rows = std::min(tiling.count(), layer.kernel.side == taps ? 64 : 196);
    while (tiling.count() % rows != 0)
        --rows;

    using Memory = dnnl::memory;
    // A group for each point. As a 1 x 1 convolution, oneDNN multiplies a tenth faster than as matrices.
    const auto rowsOf = [&](int width) {
        return Memory::desc({1, tiling.pointCount() * width, rows}, Memory::data_type::f32, Memory::format_tag::nwc);
    };
    const Memory::desc left = rowsOf(inputs);
    const Memory::desc products = rowsOf(channels);
    const dnnl::convolution_forward::primitive_desc plan(
        engine, dnnl::prop_kind::forward_inference, dnnl::algorithm::convolution_direct, left,
        {{tiling.pointCount(), channels, inputs, 1}, Memory::data_type::f32, Memory::format_tag::any}, products, {1},
        {0}, {0}, sharable());
    const auto run = [=, multiply = dnnl::convolution_forward(plan), input = layer.input,
                      weights = packed(engine, evaluateWeights(layer, inputs), plan.weights_desc())](Lane& lane) {
        auto* spread = reinterpret_cast<float*>(lane.scratch);
        float* multiplied = spread + (left.get_size() / sizeof(float));
        const std::unordered_map<int, Memory> arguments{
            {DNNL_ARG_SRC, {left, engine, spread}},
            {DNNL_ARG_WEIGHTS, weights},
            {DNNL_ARG_DST, {products, engine, multiplied}},
            {DNNL_ARG_SCRATCHPAD,
             {plan.scratchpad_desc(), engine, lane.scratch + left.get_size() + products.get_size()}}};
        for (int first = 0; first < tiling.count(); first += rows) {
#pragma omp parallel for
            for (int row = 0; row < rows; ++row)
                tiling.spread(static_cast<const float*>(lane.values[input]), first + row,
                              spread + (row * tiling.pointCount() * inputs));
            multiply.execute(lane.stream, arguments);
#pragma omp parallel for
            for (int row = 0; row < rows; ++row)
                tiling.collect(multiplied + (row * tiling.pointCount() * channels), first + row,
                               static_cast<float*>(lane.values[index + 1]));
        }
    };
    return Step{run, left.get_size() + products.get_size() + plan.scratchpad_desc().get_size()};
}

} // namespace uproar::onednn
