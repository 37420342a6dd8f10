#pragma once

#include "base/tensor_source.h"
#include "base/time.h"

namespace uproar {

/// PyTorchVideo's `x3d_s` and `i3d_r50`, with the 400 classes of Kinetics.
enum class Architecture { x3d, i3d };

constexpr int classCount = 400;

/// Of one clip at some depth of a network. Channels vary fastest, then columns, rows and frames.
struct Extent {
    int frames = 1;
    int side = 1;
    int channels = 0;

    [[nodiscard]] constexpr int positions() const { return frames * side * side; }
    [[nodiscard]] constexpr int size() const { return positions() * channels; }
    /// Whether 16 bits will do. What follows an average costs nothing, and logits in bf16 would be a tenth apart.
    [[nodiscard]] constexpr bool isReducible() const { return positions() > 1; }
};

/// Which pictures of a 2.56 s segment a network looks at.
struct ClipFormat {
    Extent extent;
    MediaTime step;
};

[[nodiscard]] constexpr ClipFormat clipFormatOf(Architecture architecture)
{
    constexpr std::chrono::milliseconds frame(40);
    return architecture == Architecture::x3d ? ClipFormat{{13, 160, 3}, 5 * frame} : ClipFormat{{8, 224, 3}, 8 * frame};
}

/// A colour byte as the makers fed it to both networks.
[[nodiscard]] constexpr float normalised(std::uint8_t byte)
{
    return (static_cast<float>(byte) * (1 / 255.0F / 0.225F)) - (0.45F / 0.225F);
}

struct Window {
    int frames = 1;
    int side = 1;

    friend bool operator==(const Window&, const Window&) = default;
};

enum class Activation { none, relu, sigmoid, swish };

/// Reads earlier values and makes the next one. Value 0 is the clip.
struct Layer {
    enum class Kind {
        convolve, // and add `other`, which nothing reads after that
        convolveEach, // depthwise
        maximum,
        average, // over all positions
        gate, // multiply each channel by that of `other`, which has one position
    };

    Kind kind = Kind::convolve;
    int input = 0;
    int other = -1;
    Window kernel;
    Window stride;
    Activation activation = Activation::none; // comes last
    std::vector<float> weights; // output, input, frame, row, column; the norm is folded in
    std::vector<float> bias;

    [[nodiscard]] Window padding() const { return {(kernel.frames - 1) / 2, (kernel.side - 1) / 2}; }
};

/// The one description of a network that every engine runs. Its last value is the logits.
struct VideoNet {
    std::vector<Layer> layers;
    std::vector<Extent> values;

    /// For each value, the last layer that reads it.
    [[nodiscard]] std::vector<int> lastReaders() const;
};

/// The keys are PyTorchVideo's.
[[nodiscard]] Result<VideoNet> loadVideoNet(Architecture architecture, const TensorSource& source);

/// A key that the other architecture does not have.
[[nodiscard]] constexpr std::string_view telltaleOf(Architecture architecture)
{
    return architecture == Architecture::x3d ? "blocks.0.conv.conv_t.weight" : "blocks.0.conv.weight";
}

} // namespace uproar
