#pragma once

#include "base/matrix.h"
#include "neural/compute.h"
#include "neural/video_net.h"

#include <memory>
#include <optional>

namespace uproar {

/// Half on a GPU, and otherwise fp32, because bf16 moves RE_I too far (docs/benchmarks.md). UPROAR_PRECISION=bf16 takes
/// it all the same where the processor has it, and UPROAR_PRECISION=fp32 rules out half.
[[nodiscard]] Compute preferredCompute();

/// Runs a network on threads of its own, while the caller decodes. Each has a clip, or a batch, to itself: that is
/// faster than sharing one, and does not suffer when playback takes a core. Destroying it drops what is waiting.
class NetRunner {
public:
    /// RGB bytes, picture after picture.
    using Clip = std::vector<std::uint8_t>;

    /// Whenever a GPU or 16 bits fail, the processor takes over in fp32, from the same clips.
    [[nodiscard]] static Result<NetRunner> start(const VideoNet& net, const Compute& compute);
    NetRunner(NetRunner&&) noexcept;
    NetRunner& operator=(NetRunner&&) noexcept;
    ~NetRunner();

    /// Waits while enough are waiting.
    void submit(Clip clip);
    /// The distributions over the classes that have become ready since the last call, a row each, in the clips' order.
    [[nodiscard]] Result<Matrix> take();
    /// The same, once all are ready.
    [[nodiscard]] Result<Matrix> takeAll();
    /// Why the processor has taken over, if it has.
    [[nodiscard]] std::optional<Message> warning() const;

private:
    struct State;
    explicit NetRunner(std::unique_ptr<State> state);

    std::unique_ptr<State> m_state;
};

} // namespace uproar
