#pragma once

#include "base/comment.h"
#include "text/tokens.h"

#include <deque>

namespace uproar {

/// What the detectors of `CommentFilter` keep of one comment.
struct CommentRecord {
    std::size_t index = 0; // in the chat
    int second = 0;
    std::uint64_t senderHash = 0; // 0 for an unknown sender
    std::uint64_t stemHash = 0; // equal for the variants of a phrase: see `CommentFilter`
    Exclusion exclusion = Exclusion::none;
    std::string text;
    Tokens tokens;
};

/// The comments of the last minutes, oldest first.
using CommentHistory = std::deque<CommentRecord>;

/// Returns the index in `history` of the first comment of the window that ends with it: the last `seconds`, or in a
/// slow chat the last 12 comments of up to two minutes. `history` is not empty.
[[nodiscard]] inline std::size_t findWindowStart(const CommentHistory& history, int seconds = 15)
{
    constexpr std::size_t minCommentCount = 12;
    const auto findFirstWithin = [&](int length) {
        return static_cast<std::size_t>(
            std::ranges::upper_bound(history, history.back().second - length, {}, &CommentRecord::second)
            - history.begin());
    };
    return std::clamp(history.size() - std::min(history.size(), minCommentCount), findFirstWithin(120),
                      findFirstWithin(seconds));
}

/// Returns whether `point` is a Han character or a Hangul syllable.
[[nodiscard]] constexpr bool isIdeograph(char32_t point)
{
    return point >= 0x3400 && point < 0xD7B0;
}

/// Returns the length of a phrase in Latin letters, of which an ideograph is worth four and a kana two.
[[nodiscard]] inline std::size_t measurePhrase(std::u32string_view phrase)
{
    const auto isKana = [](char32_t point) { return point >= 0x3040 && point < 0x3100; };
    return phrase.size()
        + static_cast<std::size_t>((3 * std::ranges::count_if(phrase, isIdeograph))
                                   + std::ranges::count_if(phrase, isKana));
}

/// Returns whether `text` is a command to a bot, such as "!join 5".
[[nodiscard]] constexpr bool isBotCommand(std::string_view text)
{
    return text.size() > 1 && text[0] == '!' && (text[1] | 0x20) >= 'a' && (text[1] | 0x20) <= 'z';
}

/// From this length by `measurePhrase`, a phrase is a sentence and not a word or an emote.
constexpr std::size_t minSentenceLength = 16;

} // namespace uproar
