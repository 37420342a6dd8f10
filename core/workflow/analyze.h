#pragma once

#include "base/moment.h"
#include "workflow/workspace.h"

namespace uproar {

/// Receives the timeline while it is being refined, on the worker's thread.
using OnPartial = std::function<void(const Analysis&)>;

/// The recording's analysis under the active model, if the cache has it.
[[nodiscard]] std::optional<Analysis> cachedAnalysis(const Workspace& workspace, const Recording& recording);

/// Differs whenever that analysis would.
[[nodiscard]] Result<std::string> analysisKeyOf(const Project& project, const Recording& recording);

/// The analysis, computed and cached if it is missing.
[[nodiscard]] Result<Analysis> analyze(const Workspace& workspace, const Recording& recording, const Job& job,
                                       const OnPartial& onPartial = {});

/// The same under any version, or under none, and without the automatic update.
[[nodiscard]] Result<Analysis> analyzeWith(const std::optional<ModelVersion>& version, const Workspace& workspace,
                                           const Recording& recording, const Job& job);

/// Whether the automatic update runs on the project's recordings.
[[nodiscard]] bool adapts(const Project& project);
[[nodiscard]] Result<> setAdapts(Project& project, bool adapts);

/// Names all that a recording's features follow from, but for the backbone.
[[nodiscard]] std::string featuresKeyOf(const Recording& recording);

} // namespace uproar
