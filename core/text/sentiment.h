#pragma once

#include "text/lexicon.h"
#include "text/tokens.h"

namespace uproar {

/// From -1 to 1: the mean over the known words, with TextBlob's rules for "very", "not" and "!".
[[nodiscard]] float polarity(const Tokens& tokens);

/// That of the first emote or slang word that has one. A comment of question marks alone is surprise.
[[nodiscard]] Feeling feelingOf(const Tokens& tokens);

} // namespace uproar
