#pragma once

#include "learn/lesson.h"

#include <map>

namespace uproar {

/// One round of a cross-validation.
struct Fold {
    struct Part {
        Lesson lesson;
        TimeSpan span;
    };

    std::vector<Lesson> taught;
    std::vector<Part> tested;
};

/// Cuts a recording between its events into at most `count` blocks with about as many events each.
[[nodiscard]] std::vector<TimeSpan> blocksOf(const Labelling& truth, int count);

/// Up to `count` folds that test each of `judges` once, and teach the other judges and `others`. They go by recording,
/// or by channel, where a recording without one stands alone. If only one such group has anomalies, and it is one
/// recording, they go by long blocks of it with a margin. None if no fold would have an anomaly to learn from.
/// No fold is taught a copy of a broadcast that it tests.
[[nodiscard]] std::vector<Fold> foldsOf(std::span<const Lesson> judges, std::span<const Lesson> others, int count,
                                        bool byChannel = false);

[[nodiscard]] inline bool hasChannels(std::span<const Lesson> lessons)
{
    return !std::ranges::all_of(lessons, &std::string::empty, &Lesson::channel);
}

/// One fold that teaches the first and tests the second.
[[nodiscard]] Fold foldOf(std::span<const Lesson> taught, std::span<const Lesson> tested);

/// By recording.
using Detections = std::map<std::string, Detection>;

/// Takes in what lies inside the part.
void addPart(Detections& detections, const Fold::Part& part, const Detection& detection);

} // namespace uproar
