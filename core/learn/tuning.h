#pragma once

#include "learn/ranker_fitting.h"

// Only ground truth chooses these. Omega and the threshold are chosen on seconds that the network was not trained on:
// the anomalous ones, and the normal ones of the held-out blocks.

namespace uproar {

constexpr int omegaSteps = 10;

/// The delay at which the chat's rate best tells anomalous seconds from normal ones. `usual` stays unless another is
/// clearly better.
[[nodiscard]] int chooseDelay(std::span<const Lesson> lessons, int usual);

/// Sets omega, if there are enough labels on recordings with both branches, and then the thresholds.
void tuneReIa(Model& model, std::span<const Heard> lessons);

/// Fewer labels than this choose nothing.
constexpr int fewestToChoose = 8;

} // namespace uproar
