#pragma once

#include "base/job.h"
#include "workflow/pairing.h"

namespace uproar {

[[nodiscard]] std::string demoProjectPath();

/// Generates the synthetic stream in the user's data folder, unless it is there already. Needs a QGuiApplication.
[[nodiscard]] Result<FilePair> prepareDemo(const Job& job);

} // namespace uproar
