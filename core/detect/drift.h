#pragma once

#include "detect/chat_signals.h"
#include "detect/model.h"
#include "detect/training_set.h"

#include <unordered_set>

namespace uproar {

/// Quiet segments between two tests.
constexpr int driftBuffer = 300;
/// A history is made of runs of this many targets.
constexpr std::size_t historyRun = 16;
constexpr int historyRuns = 32;

/// What stands for a model's training data in the drift test.
struct History {
    Targets quiet;
    std::unordered_set<std::uint32_t> words; // the hashes of those that were written more than once

    /// Adds `runs` runs, spread evenly over `from`.
    void remember(const Targets& from, int runs);
    void remember(std::span<const ChatSignals::Use> uses);
};

/// The branches that the model knows and that the newest of `incoming` has.
[[nodiscard]] Branches branchesToTest(const Model& model, const Targets& incoming);

/// 1 less the cosine between the two sets' mean hidden states. Undefined if `history` lacks the `used` branches.
[[nodiscard]] float stateDrift(const Clstm& network, Branches used, const Targets& history, const Targets& incoming);

/// The share of `uses` that are not familiar. Undefined if they are too few to tell.
[[nodiscard]] float wordDrift(std::span<const ChatSignals::Use> uses,
                              const std::function<bool(std::uint32_t)>& isFamiliar);

/// Those from second `first` until `end`.
[[nodiscard]] std::span<const ChatSignals::Use> usesIn(std::span<const ChatSignals::Use> uses, int first, int end);

} // namespace uproar
