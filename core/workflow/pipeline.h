#pragma once

#include "detect/stream.h"
#include "workflow/analyze.h"
#include "workflow/backbone.h"

namespace uproar {

struct Detector {
    std::optional<Model> model; // without one, one is fitted to the stream's own quiet segments
    Backbone backbone;
    Adapting adapting = Adapting::no;
    std::optional<Filter> decides;
};

/// That version on its own backbone, or no model on the project's.
[[nodiscard]] Result<Detector> detectorOf(const Project& project, const std::optional<ModelVersion>& version);

/// From a recording's files to its moments.
[[nodiscard]] Result<Analysis> runPipeline(const Recording& recording, const Chat& chat, const Detector& detector,
                                           const Cache& cache, const Job& job, const OnPartial& onPartial);

} // namespace uproar
