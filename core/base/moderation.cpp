#include "base/moderation.h"

#include <unordered_map>
#include <unordered_set>

namespace uproar {

void applyRemovals(std::span<Comment> comments, std::span<const Removal> removals)
{
    constexpr std::chrono::hours banLookBack{1};
    constexpr std::chrono::seconds timestampTolerance{1}; // a message in flight can be stamped after the ban
    if (removals.empty())
        return;
    std::unordered_set<std::uint64_t> deletedMessages;
    std::unordered_map<std::uint64_t, std::vector<MediaTime>> banTimes;
    for (const Removal& removal : removals) {
        if (removal.messageKey != 0)
            deletedMessages.insert(removal.messageKey);
        if (removal.authorKey != 0)
            banTimes[removal.authorKey].push_back(removal.time);
    }
    const auto isBanned = [&](const Comment& comment) {
        const auto author = banTimes.find(comment.authorKey);
        if (author == banTimes.end())
            return false;
        const auto nextBan = std::ranges::lower_bound(author->second, comment.time - timestampTolerance);
        return nextBan != author->second.end() && *nextBan - comment.time <= banLookBack;
    };
    for (Comment& comment : comments) {
        if (deletedMessages.contains(comment.messageKey) || isBanned(comment))
            comment.exclusion = Exclusion::moderated;
    }
}

} // namespace uproar
