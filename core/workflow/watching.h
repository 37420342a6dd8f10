#pragma once

#include "base/matrix.h"
#include "workflow/backbone.h"

namespace uproar {

class Tape;

/// All that a video's action features follow from.
struct Watching {
    SourceFile video;
    Backbone backbone;
    Region region;
    bool isMirrored = false; // only for a network
    std::shared_ptr<const Tape> tape; // of a live video, whose end is not known
};

/// Decodes the video from a whole second on, and hands over a row for each segment, in order. It stops at the first
/// failure of `onRows`.
[[nodiscard]] Result<> watch(const Watching& watching, int firstSecond, const Job& job, std::vector<Message>& warnings,
                             const std::function<Result<>(const Matrix&)>& onRows);

} // namespace uproar
