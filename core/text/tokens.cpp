#include "text/tokens.h"

#include <QString>

#include <algorithm>

namespace uproar {
namespace {

enum class Class { other, letter, ideograph, symbol };

Class classOf(char32_t point)
{
    if (QChar::isLetterOrNumber(point) || QChar::isMark(point)) {
        const QChar::Script script = QChar::script(point);
        const bool unspaced
            = script == QChar::Script_Han || script == QChar::Script_Hiragana || script == QChar::Script_Katakana;
        return unspaced ? Class::ideograph : Class::letter;
    }
    return point == '!' || point == '?' || QChar::category(point) == QChar::Symbol_Other ? Class::symbol : Class::other;
}

/// Includes the two characters that Twitch clients append to get a repeated message through.
bool isInvisible(char32_t point)
{
    return QChar::category(point) == QChar::Other_Format || point == 0xE0000 || point == 0x34F
        || (point >= 0xFE00 && point <= 0xFE0F);
}

std::u32string folded(std::string_view text)
{
    std::u32string points;
    for (const char32_t point :
         QString::fromUtf8(text).normalized(QString::NormalizationForm_KC).toCaseFolded().toStdU32String()) {
        const bool third = points.size() >= 2 && points.back() == point && points[points.size() - 2] == point;
        if (!isInvisible(point) && !third)
            points += QChar::isSpace(point) ? U' ' : point;
    }
    return points;
}

bool isEmoticon(std::u32string_view chunk)
{
    return chunk.size() >= 2 && chunk.size() <= 3
        && (std::u32string_view(U":;<=").contains(chunk[0]) || chunk == U"d:");
}

void splitChunk(std::u32string_view chunk, std::vector<std::u32string>& words)
{
    while (!chunk.empty()) {
        const Class kind = classOf(chunk[0]);
        std::size_t length = 1;
        while (kind != Class::symbol && length < chunk.size() && classOf(chunk[length]) == kind)
            ++length;
        if (kind == Class::ideograph && length > 1) {
            for (std::size_t at = 0; at + 1 < length; ++at)
                words.emplace_back(chunk.substr(at, 2));
        } else if (kind != Class::other) {
            words.emplace_back(chunk.substr(0, length));
        }
        chunk.remove_prefix(length);
    }
}

/// The shortest start that, written at least twice over, gives the text. Its last copy may be cut off.
std::u32string_view repeatedUnit(std::u32string_view text)
{
    for (std::size_t length = 1; length <= std::min<std::size_t>(text.size() / 2, 64); ++length) {
        if (text.starts_with(text.substr(length)))
            return text.substr(0, length);
    }
    return text;
}

} // namespace

Tokens tokenise(std::string_view text)
{
    const std::u32string points = folded(text);
    Tokens tokens;
    for (std::size_t at = 0, end = 0; at < points.size(); at = end + 1) {
        end = std::min(points.find(U' ', at), points.size());
        const std::u32string_view chunk = std::u32string_view(points).substr(at, end - at);
        if (isEmoticon(chunk))
            tokens.words.emplace_back(chunk);
        else
            splitChunk(chunk, tokens.words);
    }

    std::u32string bare = points;
    std::erase_if(bare, [](char32_t point) { return classOf(point) == Class::other || point == '!' || point == '?'; });
    tokens.phrase = repeatedUnit(bare.empty() ? points : bare);
    return tokens;
}

} // namespace uproar
