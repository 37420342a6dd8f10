#pragma once

#include <string>
#include <string_view>

namespace uproar {

/// Returns whether `text` contains an entry of resources/obscene-words.txt.
[[nodiscard]] bool containsObscenity(std::string_view text);

/// Returns whether the case-folded `word` is a dictionary word other than a proper noun.
[[nodiscard]] bool isDictionaryWord(const std::u32string& word);

/// Returns whether the case-folded `word` is a known emote or exclamation, at any length of repetition.
[[nodiscard]] bool isEmoteOrSlang(const std::u32string& word);

/// Returns whether `codePoint` belongs to a script in which no space has to separate a word from the next.
[[nodiscard]] bool isUnspacedScript(char32_t codePoint);

} // namespace uproar
