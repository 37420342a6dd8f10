#pragma once

#include "detect/moments.h"

namespace uproar {

/// Returns the five highest peaks of `analysis.score` that lie clear of its moments, best first. They are not
/// significant, and say so in their reason. Polls, greetings, raids and backlogs are passed over. `audience` has no
/// seconds where there is no chat.
[[nodiscard]] std::vector<Moment> findCandidates(const Analysis& analysis, const Chat& chat, const Audience& audience,
                                                 int delaySeconds);

} // namespace uproar
