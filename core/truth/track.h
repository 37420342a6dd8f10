#pragma once

#include "truth/mark.h"

#include <functional>
#include <map>

namespace uproar {

/// One rater's marks on one recording. Each list is united.
struct Rating {
    std::vector<TimeSpan> seen; // watched or labelled
    std::vector<TimeSpan> labelled;
    std::vector<TimeSpan> unsure; // inside weak labels that hold none of those
};

/// Of one recording's marks, by assessor. The rulings are under the empty name.
[[nodiscard]] std::map<std::string, Rating> ratingsOf(std::span<const Mark> marks);

/// The marks of each recording in turn. They must be grouped by recording.
[[nodiscard]] std::vector<std::span<const Mark>> byRecording(std::span<const Mark> marks);
/// The same, under each recording's id.
[[nodiscard]] std::map<std::string, std::span<const Mark>> byRecordingId(std::span<const Mark> marks);

/// What counts as ground truth: blind marks and rulings.
[[nodiscard]] std::vector<Mark> groundTruthIn(std::vector<Mark> marks);

namespace opinion {
constexpr int unsure = -2;
constexpr int unwatched = -1;
constexpr int normal = 0;
constexpr int anomaly = 1;
} // namespace opinion

struct Run {
    TimeSpan span;
    int value = 0;

    friend bool operator==(const Run&, const Run&) = default;
};

/// Sorted runs that do not overlap. Working on runs makes the cost follow the marks, not the number of bins.
using Track = std::vector<Run>;

/// The bins that `span` touches.
[[nodiscard]] TimeSpan binsTouched(TimeSpan span, MediaTime bin);

/// A bin is anomalous if a label touches it, unsure if a weak one does, and otherwise normal if half of it was seen.
[[nodiscard]] Track opinionsOf(const Rating& rating, MediaTime bin);

/// Visits, in order, each stretch over which no track changes and some track has a run. A track that has none there
/// gives `opinion::unwatched`.
void sweep(std::span<const Track> tracks, const std::function<void(TimeSpan, std::span<const int> values)>& visit);

} // namespace uproar
