#pragma once

#include "base/comment.h"
#include "base/moment.h"
#include "text/lexicon.h"

namespace uproar {

/// What a stretch of chat says, as shares of its comments.
struct Content {
    int senders = 0; // each unknown sender counts as one
    std::string typicalComment; // the first with the most common phrase
    std::u32string phrase;
    float phraseShare = 0;
    float choiceShare = 0; // a bare number or letter
    float greetingShare = 0; // with "888", which at the end of a stream is a goodbye
    Feeling feeling = Feeling::none; // the most common, if a quarter of the comments show it
    bool phraseIsOutburst = false;
};

[[nodiscard]] Content contentOf(std::span<const Comment> comments);

} // namespace uproar
