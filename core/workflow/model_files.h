#pragma once

#include "store/project.h"

namespace uproar {

/// Writes one version, the active one unless told, as a project that holds nothing else. It carries no comment or
/// label, and replaces no file but another such one.
[[nodiscard]] Result<ModelVersion> exportModel(const Project& project, std::optional<int> number,
                                               const std::string& path);

/// Adds the active model of such a file, or of any project, as a version that is not active. Adding it again adds
/// nothing.
[[nodiscard]] Result<ModelVersion> importModel(Project& project, const std::string& path, const Job& job);

} // namespace uproar
