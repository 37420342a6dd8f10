#pragma once

#include "truth/track.h"

namespace uproar {

/// An unbroken run of seconds that someone marked, on which the assessors differ.
struct Disagreement {
    std::string recording;
    TimeSpan span;
    TimeSpan core; // what at least half of those who marked it have marked
    std::vector<std::string> marked;
    std::vector<std::string> passed; // watched most of it and marked none; empty where only the edges differ
    enum class Ruling { open, normal, anomaly } ruling = Ruling::open;

    friend bool operator==(const Disagreement&, const Disagreement&) = default;
};

/// Of ground truth, grouped by recording. Edges that differ by no more than `tolerance` are no disagreement.
[[nodiscard]] std::vector<Disagreement> disagreementsIn(std::span<const Mark> marks, MediaTime tolerance);

/// How many have no ruling.
[[nodiscard]] int openIn(std::span<const Disagreement> disagreements);

} // namespace uproar
