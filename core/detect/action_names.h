#pragma once

#include "detect/stream.h"

namespace uproar {

/// Adds to the reasons which action gave way to which, where one clearly did. `names` has one for each bin, or none.
void nameActions(std::span<Moment> moments, const Stream& stream, std::span<const std::string> names);

} // namespace uproar
