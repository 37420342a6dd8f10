#pragma once

#include <string>
#include <vector>

namespace uproar {

enum class Feeling { none, laughter, excitement, surprise, affection, dismay, greeting, applause };

struct Word {
    float polarity = 0; // -1 to 1
    float intensity = 1; // what it multiplies the next word by, as "very" does
    Feeling feeling = Feeling::none; // from Uproar's own list only
};

/// A line of one of Uproar's own word lists, whose first field names a feeling.
struct WordListLine {
    Feeling feeling = Feeling::none;
    std::string attribute; // the second field
    std::string words; // the rest of the line
};

/// Returns the lines of the embedded list `fileName`, without its comments.
[[nodiscard]] std::vector<WordListLine> readWordList(const char* fileName);

/// Looks a token up in Uproar's list of emotes and slang, then in TextBlob's, then in VADER's. Null if none has it.
[[nodiscard]] const Word* findWord(const std::u32string& token);

} // namespace uproar
