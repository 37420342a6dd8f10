#pragma once

#include "truth/track.h"

namespace uproar {

/// An event is a stretch that a rater labelled without a break.
struct EventMatch {
    int matched = 0; // pairs
    int unmatched = 0; // events of either rater that began where the other was watching

    EventMatch& operator+=(EventMatch other);
};

/// Pairs as many events as it can, one to one, whose starts are at most `tolerance` apart.
[[nodiscard]] EventMatch matchEvents(const Rating& a, const Rating& b, MediaTime tolerance);

/// Wide enough to find someone who marks the chat's eruption, about 15 s after the action.
constexpr std::chrono::seconds widestOffset{30};

/// For each event of `own` and each other rater who has it too, how many seconds later than theirs it starts. Two
/// events are the same if each is the other's nearest, within `widestOffset`.
[[nodiscard]] std::vector<double> startOffsets(const Rating& own, std::span<const Rating* const> others);

/// `values` must not be empty.
[[nodiscard]] double medianOf(std::vector<double> values);

} // namespace uproar
