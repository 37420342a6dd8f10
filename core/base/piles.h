#pragma once

#include "base/comment.h"

namespace uproar {

/// Recorders stamp the backlog of an outage, or of the time before the stream, with a single instant. This gives, in
/// order, the comments of each such instant that are more than the chat around it explains. A chat whose times are all
/// whole seconds, or that arrives in regular batches, has none.
[[nodiscard]] std::vector<std::span<const Comment>> pilesIn(std::span<const Comment> sorted);

} // namespace uproar
