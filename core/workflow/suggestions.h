#pragma once

#include "workflow/workspace.h"

namespace uproar {

/// A stretch that nobody has watched. It is long, so that it does not tell a blind assessor where the model expects a
/// moment.
struct Suggestion {
    Range range;
    double worth = 0; // 1 for an average unwatched stretch of its length
};

struct Suggestions {
    std::vector<Suggestion> stretches; // best first
    std::vector<Message> warnings;
};

/// The stretches in which the active model is least sure, spread over the recordings that are not pinned. It analyses
/// those if it must.
[[nodiscard]] Result<Suggestions> suggestStretches(const Workspace& workspace, std::size_t count, const Job& job);

} // namespace uproar
