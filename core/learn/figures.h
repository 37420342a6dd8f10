#pragma once

#include "learn/folds.h"
#include "learn/results.h"

namespace uproar {

/// An alarm finds an event if it comes this near, and is false if all that is known this near is normal.
constexpr std::chrono::seconds alarmTolerance{5};

/// Fewer recordings than this are resampled in blocks.
constexpr std::size_t fewestToResample = 5;

/// On the ground truth of `judges`, each of which must have a detection. The intervals are percentiles of a seeded
/// bootstrap: of recordings, or else of five-minute blocks.
[[nodiscard]] DetectorFigures figuresOf(std::string name, std::span<const Lesson> judges, const Detections& detections);

/// Fills in the misses with the lowest scores, and the false alarms with the highest.
void findMistakes(Evaluation& evaluation, std::span<const Lesson> judges, const Detections& detections);

/// For a detector that is only a curve: its highest peaks, as many and as long as the alarms of `like`.
[[nodiscard]] std::vector<TimeSpan> peaksOf(const Curve& score, const Detection& like);

} // namespace uproar
