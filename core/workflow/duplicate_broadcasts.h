#pragma once

#include "detect/chat_signature.h"
#include "store/project.h"

namespace uproar {

/// Caches the signature of `chat`, whose comments are at hand, so that `findDuplicateBroadcasts` need not read them.
void cacheSignature(const Project& project, const SourceFile& chat, std::span<const Comment> comments);

/// Returns the pairs of `recordings` whose chats are copies of one broadcast, with offsets on the recordings' clocks.
[[nodiscard]] Result<std::vector<ChatMatch>> findDuplicateBroadcasts(const Project& project,
                                                                     std::span<const Recording> recordings);

} // namespace uproar
