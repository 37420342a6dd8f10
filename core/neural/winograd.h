#pragma once

// Private to this module.

#include "neural/onednn.h"
#include "neural/video_net.h"

#include <optional>

namespace uproar::onednn {

/// Layer `index` in fp32 by Winograd's F(4, 3) (Lavin and Gray, 2016), if it is a 3 x 3 convolution of each frame or
/// one over 3 frames. That takes a quarter, or half, of the multiplications; oneDNN has it only for GPUs and Arm.
[[nodiscard]] std::optional<Step> winogradStep(const dnnl::engine& engine, const VideoNet& net, int index);

/// The same by F(4, 5), for a convolution over 5 frames: I3D's first, which is a sixth of its arithmetic.
[[nodiscard]] std::optional<Step> winogradStem(const dnnl::engine& engine, const VideoNet& net, int index);

} // namespace uproar::onednn
