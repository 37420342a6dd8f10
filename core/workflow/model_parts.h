#pragma once

#include "detect/model.h"
#include "store/project.h"

namespace uproar {

/// Writes the ranker, the history and the word vectors, where the model has them.
void writeParts(const Model& model, StoredModel& stored);

/// False if one of them is not sound.
[[nodiscard]] bool readParts(const StoredModel& stored, Model& model);

} // namespace uproar
