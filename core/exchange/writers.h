#pragma once

#include "truth/consensus.h"

namespace uproar {

/// A recording with the marks to write, sorted by time.
struct LabelledRecording {
    std::string name;
    std::string videoPath; // relative to the file that is written; empty for chat alone
    MediaTime duration{};
    std::span<const Mark> marks;
};

/// The column `assisted` is written only if some mark was not made blind.
[[nodiscard]] std::string labelTableOf(std::span<const LabelledRecording> recordings);
/// BORIS's aggregated events, with an observation for each recording and assessor.
[[nodiscard]] std::string borisTableOf(std::span<const LabelledRecording> recordings);
/// A task for each recording and assessor.
[[nodiscard]] std::string labelStudioTasksOf(std::span<const LabelledRecording> recordings, double frameRate);
/// A tier for each assessor and kind, and further ones where their spans overlap.
[[nodiscard]] std::string elanDocumentOf(const LabelledRecording& recording);

struct BinMatrix {
    std::string text;
    int rows = 0;
};

/// Of ground truth: a row for each bin that anyone watched, with 1, 0 or NA for each assessor and for the consensus.
[[nodiscard]] Result<BinMatrix> binMatrixOf(std::span<const LabelledRecording> recordings, MediaTime bin,
                                            VoteRule rule);

} // namespace uproar
