#pragma once

#include "text/lexicon.h"

#include <string_view>

namespace uproar {

struct CommentMood {
    Feeling feeling = Feeling::none;
    bool isOutburst = false; // the comment holds nothing but that feeling: "LUL LUL" does, a sentence with a laugh not
};

/// Returns the mood of one comment, by resources/mood-phrases.txt at any length of repetition, and else by `feelingOf`.
/// In a Chinese chat, as `isChineseChat` says, "555" is not the laughter that it is in Thai.
[[nodiscard]] CommentMood classifyMood(std::string_view text, bool isChineseChat);

/// Returns whether the UTF-8 `text` has a Han character.
[[nodiscard]] bool containsHan(std::string_view text);

} // namespace uproar
