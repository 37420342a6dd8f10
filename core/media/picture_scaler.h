#pragma once

#include <array>
#include <cstdint>
#include <memory>

namespace uproar {

/// A decoded frame that is owned elsewhere.
struct YuvPicture {
    enum class Layout { planar420, planar420TenBit, nv12, p010 };
    enum class Colours { bt601, bt709, bt2020 };

    Layout layout = Layout::planar420;
    Colours colours = Colours::bt709;
    bool fullRange = false;
    int width = 0;
    int height = 0;
    std::array<const std::uint8_t*, 4> planes{};
    std::array<int, 4> strides{};
};

/// Pixels of 0xFFRRGGBB that are owned elsewhere.
struct RgbPicture {
    std::uint8_t* pixels = nullptr;
    int width = 0;
    int height = 0;
    int stride = 0;
};

/// Converts and resizes in one step, which is several times faster than Qt's two. For one thread at a time.
class PictureScaler {
public:
    PictureScaler();
    ~PictureScaler();

    [[nodiscard]] bool scale(const YuvPicture& from, const RgbPicture& to);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace uproar
