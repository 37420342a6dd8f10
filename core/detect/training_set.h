#pragma once

#include "neural/clstm.h"

#include <functional>

namespace uproar {

/// Gives `count` segments of a recording, from second `first` on.
using SegmentReader = std::function<Segments(int first, int count)>;

/// Segments to predict, with their histories.
struct Targets {
    Segments segments;
    std::vector<int> targets; // places in `segments`, rising

    /// Adds rising `seconds` of a recording. Those that have neither branch are left out.
    void append(const SegmentReader& read, std::span<const int> seconds);
    /// Adds `count` of the other's targets, from number `first` on.
    void append(const Targets& other, std::size_t first, std::size_t count);
    /// Those that have all the `used` branches.
    [[nodiscard]] std::vector<Example> examples(Branches used) const;
};

/// Normal segments from any number of recordings, in bounded memory.
struct TrainingSet : Targets {
    static constexpr int mostSegments = 100'000;

    std::vector<int> heldOut;

    /// Whether no model is ever trained on this second of a recording.
    [[nodiscard]] static bool holdsOut(int second);

    /// Adds the `normal` seconds of one recording, thinned by whole blocks to about `budget` segments. Every fourth
    /// block of two minutes is held out, always the same ones, so that models of different ages can be compared on
    /// them.
    void add(const SegmentReader& read, std::span<const int> normal, int budget);
    /// Where short recordings or many labels have left either side almost empty, holds out the last quarter instead.
    void rebalance();
};

} // namespace uproar
