#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace uproar {

/// A comment as the detector sees it: folded to one case and width, without invisible characters, and with a run of
/// one character cut to two, so that "LOOOOL" and "loool" are alike.
struct Tokens {
    /// Words, emoji, emoticons, "!" and "?". Chinese and Japanese, which have no spaces, give overlapping pairs.
    std::vector<std::u32string> words;
    /// The comment without spaces and punctuation, and with repeats collapsed: "go go go!" gives "go".
    std::u32string phrase;
};

[[nodiscard]] Tokens tokenise(std::string_view text);

} // namespace uproar
