#pragma once

#include "base/comment.h"

#include <QString>

namespace uproar {

/// A line for each of the first few, paid ones first. Without any, it says what the lane's marks mean.
[[nodiscard]] QString describeEvents(std::span<const Event> events);

} // namespace uproar
