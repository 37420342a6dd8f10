#pragma once

// Some services give every viewer the same sender. Counted as one person, that sender would be taken for a spammer.
// Private to this module.

#include "base/comment.h"

namespace uproar {

/// Returns whether `sender` is a known name for an anonymous viewer, such as Douyin's 111111.
[[nodiscard]] bool isPlaceholderName(std::string_view sender);

/// Clears a sender who has written nine tenths of a complete chat, in nearly every minute and with varied texts.
/// `comments` is sorted by time.
void clearDominantSender(std::span<Comment> comments);

} // namespace uproar
