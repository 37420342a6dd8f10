#pragma once

#include "base/moment.h"

#include <string_view>

namespace uproar {

/// Returns the identifier of `reason` in JSON output.
[[nodiscard]] std::string_view getExclusionName(Exclusion reason);

/// Returns a clause that says why a comment is not counted as a reaction.
[[nodiscard]] Message describeExclusion(Exclusion reason);

/// Returns one line with the times, the comment count and the reason of `excluded`.
[[nodiscard]] Message describeExcludedSpan(const ExcludedSpan& excluded);

} // namespace uproar
