#pragma once

#include "base/decisions.h"
#include "detect/stream.h"

namespace uproar {

/// The paper's Figure 7 over a whole stream, against `threshold` on RE_IA.
[[nodiscard]] Result<Decisions> decisionsOf(const Stream& stream, const Model& model, float threshold, Filter filter,
                                            const Job& job);

} // namespace uproar
