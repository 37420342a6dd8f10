#pragma once

#include "base/matrix.h"
#include "base/time.h"

#include <array>
#include <cstdint>
#include <deque>

namespace uproar {

/// Every backbone describes a segment as a distribution over this many bins.
constexpr int actionSize = 400;

/// The built-in backbone: a histogram of where and how the picture moves and changes. Each of 5 x 5 cells has 16 bins:
/// still pixels by brightness (4), moving ones by direction and speed (8), and changing ones by sign and size (4).
class MotionBackbone {
public:
    /// Models record this name. Any change to the histogram needs a new one.
    static constexpr std::string_view name = "motion-1";
    static constexpr int width = 80;
    static constexpr int height = 45;
    static constexpr int picturesPerSecond = 8;
    static constexpr MediaTime period = MediaTime(std::chrono::seconds(1)) / picturesPerSecond;

    /// Takes the next grey picture. The first one lies on a whole second, where the first segment starts.
    void add(std::span<const std::uint8_t> picture);
    /// Completes the segments that the end of the video cuts short, if they hold at least a second.
    void finish();
    /// The segments completed since the last call, a row each.
    [[nodiscard]] Matrix take();

    /// The feature that the mirror image of a segment would have had.
    [[nodiscard]] static std::vector<float> flipped(std::span<const float> feature);

private:
    void emitSegment();

    std::vector<std::uint8_t> m_previous;
    std::deque<std::array<float, actionSize>> m_pairs; // of successive pictures, from the open segment's start
    Matrix m_ready{0, actionSize};
};

} // namespace uproar
