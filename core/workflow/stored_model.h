#pragma once

#include "detect/model.h"
#include "store/project.h"

namespace uproar {

[[nodiscard]] StoredModel storedFormOf(const Model& model);

/// Empty until a model has been trained.
[[nodiscard]] Result<std::optional<ModelVersion>> activeVersion(const Project& project);

/// No version gives no model. Refuses a model that was trained on other features than this program computes.
[[nodiscard]] Result<std::optional<Model>> loadModel(const Project& project,
                                                     const std::optional<ModelVersion>& version);

} // namespace uproar
