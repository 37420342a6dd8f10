#include "workflow/exclusion_text.h"

#include <array>
#include <utility>

namespace uproar {

std::string_view getExclusionName(Exclusion reason)
{
    constexpr std::array names{"none", "moderated", "shared_chat", "replayed", "giveaway", "bot_wave"};
    return names.at(std::to_underlying(reason));
}

Message describeExclusion(Exclusion reason)
{
    switch (reason) {
    case Exclusion::none:
        break;
    case Exclusion::moderated:
        return message("removed by a moderator");
    case Exclusion::sharedChat:
        return message("written in a partner channel's chat");
    case Exclusion::replayed:
        return message("a backlog that the recorder received twice");
    case Exclusion::giveaway:
        return message("the phrase that enters a giveaway");
    case Exclusion::botWave:
        return message("one message pasted by many accounts");
    }
    return {};
}

Message describeExcludedSpan(const ExcludedSpan& excluded)
{
    return message(excluded.commentCount == 1 ? "%1 – %2: %3 comment was left out of the scores (%4)"
                                              : "%1 – %2: %3 comments were left out of the scores (%4)",
                   clockText(excluded.span.begin), clockText(excluded.span.end), excluded.commentCount,
                   describeExclusion(excluded.reason));
}

} // namespace uproar
