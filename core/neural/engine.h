#pragma once

#include "neural/compute.h"
#include "neural/video_net.h"

#include <memory>
#include <span>

namespace uproar {

/// Runs a network, on one thread at a time. Its libraries' exceptions come through.
class Engine {
public:
    virtual ~Engine() = default;

    /// Normalised clips, one after another, to their logits.
    virtual void run(std::span<const float> clips, std::span<float> logits) = 0;
    /// Another with the same weights and its own working memory, for another thread.
    [[nodiscard]] virtual std::unique_ptr<Engine> twin() const = 0;
};

/// The tuned path: oneDNN with weights that are packed once. Each run uses `threads` threads. A stand-alone
/// build without oneDNN gives LibTorch's fp32 instead.
[[nodiscard]] std::unique_ptr<Engine> processorEngine(const VideoNet& net, Precision16 reduced, int threads);

/// LibTorch on any of its devices. Each twin has its own stream, so one's transfers overlap the other's arithmetic.
/// Running out of memory halves the clips that are computed at once.
[[nodiscard]] std::unique_ptr<Engine> torchEngine(const VideoNet& net, const std::string& device, Precision16 reduced);

} // namespace uproar
