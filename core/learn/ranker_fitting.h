#pragma once

#include "detect/ranker.h"
#include "learn/lesson.h"

namespace uproar {

/// A lesson with what the network makes of it.
struct Heard {
    const Lesson* lesson = nullptr;
    Curve reI;
    Curve reA;

    [[nodiscard]] Evidence evidence(int delaySeconds) const
    {
        return {lesson->stream->audience, lesson->stream->findings.genuine, reI, reA, delaySeconds};
    }
};

/// Of those lessons that teach anything.
[[nodiscard]] Result<std::vector<Heard>> hear(std::span<const Lesson> lessons, const Model& model, const Job& job);

/// Learns from the known seconds of the teaching, on top of `start` if there is one. With too few labels, the result is
/// `start`.
[[nodiscard]] Result<std::shared_ptr<const Ranker>> fitRanker(std::span<const Heard> lessons, int delaySeconds,
                                                              std::shared_ptr<const Ranker> start, unsigned seed,
                                                              const Job& job);

} // namespace uproar
