#pragma once

#include "base/tensor_source.h"

#include <memory>
#include <span>

namespace uproar {

/// C3D up to fc6 (Tran et al., 2015), with the keys and the colour means of MMAction2.
class C3d {
public:
    static constexpr int frames = 16;
    static constexpr int side = 112;
    static constexpr int featureSize = 4096;
    static constexpr std::string_view telltale = "conv1a.conv.weight";

    /// On the preferred device.
    [[nodiscard]] static Result<C3d> load(const TensorSource& source);

    /// From RGB bytes, picture after picture. The result has the length 1, unless it is all zeros.
    [[nodiscard]] Result<std::vector<float>> featuresOf(std::span<const std::uint8_t> clip) const;

private:
    struct State;
    std::shared_ptr<const State> m_state;
};

} // namespace uproar
