#pragma once

#include <string>

namespace uproar {

enum class Precision16 {
    off,
    on, // half on a GPU, and bf16 on a processor
    // fp32 that rounds wherever those do: for measuring their error on a machine that lacks them
    simulatedBf16,
    simulatedHalf,
};

/// Where and how networks are computed.
struct Compute {
    /// LibTorch's name of a device, such as "cuda". Empty for the tuned code on the processor.
    std::string device;
    Precision16 reduced = Precision16::off;
    int lanes = 0; // clips that are worked on side by side; 0 for as many as pay
    bool isBatched = true; // on a device. A live stream cannot wait for a batch to fill
};

/// "cuda" if LibTorch was built for it, there is a GPU, and UPROAR_DEVICE is not "cpu". Otherwise empty.
[[nodiscard]] std::string preferredDevice();

/// Whether the processor multiplies bf16 itself, within ONEDNN_MAX_CPU_ISA.
[[nodiscard]] bool hasBf16();

} // namespace uproar
