#pragma once

#include "base/comment.h"

namespace uproar {

/// Sets `Exclusion::moderated` on each of `comments` that one of `removals` deletes. A ban deletes its author's
/// comments of the preceding hour. `removals` is sorted by time.
void applyRemovals(std::span<Comment> comments, std::span<const Removal> removals);

} // namespace uproar
