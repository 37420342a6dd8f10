#pragma once

#include "base/moment.h"
#include "detect/chat_content.h"
#include "detect/eruptions.h"

namespace uproar {

/// What hindsight finds in a chat alone. It stays the same while the video pass advances.
struct ChatFindings {
    std::vector<Moment> moments; // by time, with their eruption, kind and reason, but no span or score yet
    std::vector<Moment> probableReactions; // likewise, of `Eruptions::probable`. Only a ranker makes them moments
    std::vector<ExcludedSpan> excludedSpans;
    /// For each second, the fraction of RE_A and of the chat's signals that is not due to comments excluded too late.
    Curve genuine;
};

/// `audience` must be that of all the chat's comments.
[[nodiscard]] ChatFindings examineChat(const Chat& chat, const Audience& audience);

/// Returns the content of the comments in `span` that have the exclusion `reason`, by default of those that count.
[[nodiscard]] Content readContent(const Chat& chat, const Audience& audience, TimeSpan span,
                                  Exclusion reason = Exclusion::none);

[[nodiscard]] MomentKind kindOf(const Chat& chat, TimeSpan eruption, const Content& content, bool isGiveaway = false);

/// Returns the clauses that say how far the rate rose, and what kind of moment it is or what mood it has.
[[nodiscard]] std::vector<Message> buildReason(float rateRatio, MomentKind kind, Feeling feeling);

/// With its kind and reason. Empty if too few people made the eruption.
[[nodiscard]] std::optional<Moment> momentOf(const Chat& chat, const Eruption& eruption, const Content& content,
                                             bool isGiveaway = false);

} // namespace uproar
