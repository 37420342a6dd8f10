#include "neural/video_net.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace uproar {
namespace {

using enum Activation;
using Kind = Layer::Kind;

struct Convolution {
    std::string key;
    std::string norm; // empty for none
    int channels = 0; // 0 for a depthwise one
    Window kernel;
    int stride = 1; // of rows and columns
    Activation activation = none;
    int added = -1;
};

/// Each function adds a layer and gives the number of its value. After the first failure nothing more is read.
class Builder {
public:
    Builder(Extent clip, const TensorSource& source)
        : m_source(source)
        , m_net{{}, {clip}}
    {
    }

    int convolve(int input, const Convolution& convolution)
    {
        const auto& [key, norm, channels, kernel, stride, activation, added] = convolution;
        const int inputs = m_net.values[input].channels;
        const int outputs = channels > 0 ? channels : inputs;
        Layer layer{channels > 0 ? Kind::convolve : Kind::convolveEach, input, added, kernel, {1, stride}, activation};
        layer.weights
            = read(key + ".weight", {outputs, channels > 0 ? inputs : 1, kernel.frames, kernel.side, kernel.side});
        layer.bias.resize(outputs);
        if (!norm.empty())
            fold(norm, layer);
        return add(std::move(layer), outputs);
    }

    /// With a bias. The makers' weights have five dimensions where they wrote it as a convolution.
    int connect(int input, const std::string& key, int outputs, std::size_t dimensions, Activation activation)
    {
        TensorShape shape{outputs, m_net.values[input].channels};
        shape.resize(dimensions, 1);
        return add({.input = input,
                    .activation = activation,
                    .weights = read(key + ".weight", shape),
                    .bias = read(key + ".bias", {outputs})},
                   outputs);
    }

    int maximum(int input, Window kernel, Window stride) { return add({Kind::maximum, input, -1, kernel, stride}); }
    int gate(int input, int gates) { return add({Kind::gate, input, gates, {}, {}, swish}); }
    int average(int input)
    {
        const int output = add({Kind::average, input});
        m_net.values[output] = {.channels = m_net.values[input].channels};
        return output;
    }

    Result<VideoNet> finish()
    {
        if (m_error)
            return std::unexpected(*m_error);
        return std::move(m_net);
    }

private:
    std::vector<float> read(const std::string& key, const TensorShape& shape)
    {
        Result<std::vector<float>> values = m_error ? std::unexpected(*m_error) : m_source(key, shape);
        if (!values)
            m_error = values.error();
        return std::move(values).value_or(std::vector<float>());
    }

    void fold(const std::string& norm, Layer& layer)
    {
        const auto part = [&](const char* name) { return read(norm + name, {std::ssize(layer.bias)}); };
        const std::array parts{part(".weight"), part(".bias"), part(".running_mean"), part(".running_var")};
        const auto& [gain, shift, mean, variance] = parts;
        const std::size_t each = layer.weights.size() / layer.bias.size();
        for (std::size_t output = 0; output < layer.bias.size() && !m_error; ++output) {
            const double scale = gain[output] / std::sqrt(variance[output] + 1e-5);
            layer.bias[output] = static_cast<float>(shift[output] - (scale * mean[output]));
            for (std::size_t at = output * each; at < (output + 1) * each; ++at)
                layer.weights[at] = static_cast<float>(scale * layer.weights[at]);
            if (!std::isfinite(layer.bias[output]))
                m_error = Error{message("\"%1\" has a negative variance", norm)};
        }
    }

    int add(Layer layer, int channels = 0)
    {
        const Extent from = m_net.values[layer.input];
        m_net.values.push_back({from.frames / layer.stride.frames, from.side / layer.stride.side,
                                channels > 0 ? channels : from.channels});
        m_net.layers.push_back(std::move(layer));
        return static_cast<int>(m_net.layers.size());
    }

    const TensorSource& m_source;
    VideoNet m_net;
    std::optional<Error> m_error;
};

std::string blockName(int stage, int block)
{
    return "blocks." + std::to_string(stage) + ".res_blocks." + std::to_string(block);
}

void describeI3d(Builder& net)
{
    struct Stage {
        int number;
        int width;
        std::vector<int> frames; // of each block's first kernel
    };
    int x = net.convolve(0, {"blocks.0.conv", "blocks.0.norm", 64, {5, 7}, 2, relu});
    x = net.maximum(x, {1, 3}, {1, 2});
    for (const auto& [stage, width, frames] : {Stage{1, 64, {3, 3, 3}}, Stage{3, 128, {3, 1, 3, 1}},
                                               Stage{4, 256, {3, 1, 3, 1, 3, 1}}, Stage{5, 512, {1, 3, 1}}}) {
        for (int block = 0; block < std::ssize(frames); ++block) {
            const std::string conv = blockName(stage, block) + ".branch2.conv_";
            const std::string norm = blockName(stage, block) + ".branch2.norm_";
            const std::string shortcut = blockName(stage, block) + ".branch1_";
            const int stride = block == 0 && stage > 1 ? 2 : 1;
            int y = net.convolve(x, {conv + 'a', norm + 'a', width, {frames[block], 1}, 1, relu});
            y = net.convolve(y, {conv + 'b', norm + 'b', width, {1, 3}, stride, relu});
            if (block == 0)
                x = net.convolve(x, {shortcut + "conv", shortcut + "norm", 4 * width, {}, stride});
            x = net.convolve(y, {conv + 'c', norm + 'c', 4 * width, {}, 1, relu, x});
        }
        if (stage == 1)
            x = net.maximum(x, {2, 1}, {2, 1});
    }
    net.connect(net.average(x), "blocks.6.proj", classCount, 2, none);
}

void describeX3d(Builder& net)
{
    struct Stage {
        int number;
        int blocks;
        int width;
        int squeezed;
    };
    // The makers swapped these two names: conv_t is the spatial one.
    int x = net.convolve(0, {"blocks.0.conv.conv_t", {}, 24, {1, 3}, 2});
    x = net.convolve(x, {"blocks.0.conv.conv_xy", "blocks.0.norm", 0, {5, 1}, 1, relu});
    for (const auto [stage, blocks, width, squeezed] :
         {Stage{1, 3, 24, 8}, Stage{2, 5, 48, 8}, Stage{3, 11, 96, 16}, Stage{4, 7, 192, 32}}) {
        for (int block = 0; block < blocks; ++block) {
            const std::string conv = blockName(stage, block) + ".branch2.conv_";
            const std::string norm = blockName(stage, block) + ".branch2.norm_";
            const std::string shortcut = blockName(stage, block) + ".branch1_";
            const int inner = width * 9 / 4;
            const int stride = block == 0 ? 2 : 1;
            const bool excites = block % 2 == 0;
            int y = net.convolve(x, {conv + 'a', norm + 'a', inner, {}, 1, relu});
            y = net.convolve(y, {conv + 'b', norm + "b.0", 0, {3, 3}, stride, excites ? none : swish});
            if (excites) {
                const int squeeze = net.connect(net.average(y), norm + "b.1.block.0", squeezed, 5, relu);
                y = net.gate(y, net.connect(squeeze, norm + "b.1.block.2", inner, 5, sigmoid));
            }
            if (block == 0)
                x = net.convolve(x, {shortcut + "conv", stage > 1 ? shortcut + "norm" : "", width, {}, stride});
            x = net.convolve(y, {conv + 'c', norm + 'c', width, {}, 1, relu, x});
        }
    }
    x = net.convolve(x, {"blocks.5.pool.pre_conv", "blocks.5.pool.pre_norm", 432, {}, 1, relu});
    x = net.convolve(net.average(x), {"blocks.5.pool.post_conv", {}, 2048, {}, 1, relu});
    net.connect(x, "blocks.5.proj", classCount, 2, none);
}

} // namespace

std::vector<int> VideoNet::lastReaders() const
{
    std::vector<int> readers(values.size());
    for (int index = 0; index < std::ssize(layers); ++index) {
        readers[layers[index].input] = index;
        if (layers[index].other >= 0)
            readers[layers[index].other] = index;
    }
    return readers;
}

Result<VideoNet> loadVideoNet(Architecture architecture, const TensorSource& source)
{
    Builder builder(clipFormatOf(architecture).extent, source);
    (architecture == Architecture::x3d ? describeX3d : describeI3d)(builder);
    return builder.finish();
}

} // namespace uproar
