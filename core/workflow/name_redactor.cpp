#include "workflow/name_redactor.h"

#include "workflow/word_lists.h"

#include <QString>

#include <algorithm>
#include <bit>
#include <ranges>
#include <unordered_set>

namespace uproar {
namespace {

constexpr std::size_t maxNameLength = 64; // the width of a length mask

std::u32string decodeUtf8(const std::string& text)
{
    return QString::fromStdString(text).toStdU32String();
}

/// Folds case and the width of ASCII. Unlike `foldedName`, it keeps every index.
std::u32string foldCodePoints(std::u32string text)
{
    for (char32_t& point : text)
        point = QChar::toCaseFolded(point >= U'！' && point <= U'～' ? point - U'！' + U'!' : point);
    return text;
}

std::uint64_t getPrefixKey(std::u32string_view text)
{
    return (std::uint64_t{text[0]} << 32U) | text[1];
}

bool isLetterPoint(char32_t point)
{
    return QChar::isLetter(point);
}

bool isSpacedWordPoint(char32_t point)
{
    return (point == U'_' || QChar::isLetterOrNumber(point)) && !isUnspacedScript(point);
}

bool isWordBoundary(std::u32string_view text, std::size_t index)
{
    return index == 0 || index == text.size() || !isSpacedWordPoint(text[index - 1]) || !isSpacedWordPoint(text[index]);
}

/// Returns whether the folded `name` reads as ordinary text without any evidence from the chat.
bool isOrdinaryText(const std::u32string& name)
{
    // Senders may be numeric ids, but a short or repetitive number is a price, a vote or applause.
    if (std::ranges::none_of(name, isLetterPoint))
        return name.size() <= 5 || std::unordered_set<char32_t>(name.begin(), name.end()).size() <= 2;
    if (name.size() == 2 && std::ranges::all_of(name, isLetterPoint) && !isUnspacedScript(name.front()))
        return true;
    return std::ranges::all_of(std::views::split(name, U' '), [](const auto& word) {
        return isDictionaryWord(std::u32string(word.begin(), word.end()));
    });
}

/// Returns whether `word`, which starts at `index` of a comment, is capitalised as only a name would be: "thanks Mark".
bool isCapitalisedAsName(std::u32string_view word, std::size_t index)
{
    const auto isLower = [](char32_t point) { return QChar::isLower(point); };
    return QChar::isUpper(word.front())
        && (word.contains(U' ') || (index > 0 && std::ranges::all_of(word.substr(1), isLower)));
}

/// Counts the senders that use a word, and the minutes in which they do.
class WordSpread {
public:
    void addUse(const Comment& comment)
    {
        const auto minute = std::chrono::floor<std::chrono::minutes>(comment.time);
        m_minuteCount += m_lastMinute != minute ? 1U : 0U;
        m_lastMinute = minute;
        if (comment.sender.empty())
            ++m_unknownSenderCount;
        else
            m_senders.insert(comment.sender);
    }

    [[nodiscard]] bool reachesCount(std::size_t count) const
    {
        return m_minuteCount >= count && m_senders.size() + m_unknownSenderCount >= count;
    }

private:
    std::unordered_set<std::string_view> m_senders;
    std::size_t m_unknownSenderCount = 0;
    std::size_t m_minuteCount = 0;
    std::chrono::minutes m_lastMinute = std::chrono::minutes::min();
};

struct NameUsage {
    WordSpread anywhere;
    WordSpread alone; // as the whole comment, which is how emotes are used
    bool followsAtSign = false;
};

} // namespace

NameRedactor::NameRedactor(const Chat& chat)
{
    std::unordered_set<std::string_view> senders;
    for (const Comment& comment : chat.comments) {
        if (senders.insert(comment.sender).second)
            addName(comment.sender);
    }
    for (const Event& event : chat.events)
        addName(event.sender);
    markOrdinaryWords(chat.comments);
}

void NameRedactor::addName(const std::string& sender)
{
    std::u32string spelling = QString::fromStdString(sender).trimmed().toStdU32String();
    if (spelling.starts_with(U'@')) // YouTube's handles
        spelling.erase(0, 1);
    if (spelling.size() < 2 || spelling.size() > maxNameLength)
        return;
    std::u32string folded = foldCodePoints(spelling);
    m_lengthMasks[getPrefixKey(folded)] |= std::uint64_t{1} << (folded.size() - 1);
    m_names.try_emplace(std::move(folded), std::move(spelling));
}

const NameRedactor::NameMap::value_type* NameRedactor::findNameAt(std::u32string_view folded, std::size_t index) const
{
    if (index + 2 > folded.size() || !isWordBoundary(folded, index))
        return nullptr;
    const auto lengths = m_lengthMasks.find(getPrefixKey(folded.substr(index)));
    for (std::uint64_t mask = lengths == m_lengthMasks.end() ? 0 : lengths->second; mask != 0;
         mask ^= std::bit_floor(mask)) {
        const auto length = static_cast<std::size_t>(std::bit_width(mask));
        if (index + length > folded.size() || !isWordBoundary(folded, index + length))
            continue;
        if (const auto name = m_names.find(folded.substr(index, length)); name != m_names.end())
            return &*name;
    }
    return nullptr;
}

/// No dictionary has a channel's emotes or every language. Many senders use those throughout a stream, whereas a
/// viewer's name comes up in one conversation, or with an "@".
void NameRedactor::markOrdinaryWords(std::span<const Comment> comments)
{
    std::unordered_map<std::u32string_view, NameUsage> usages;
    for (const Comment& comment : comments) {
        const std::u32string folded = foldCodePoints(decodeUtf8(comment.text));
        for (std::size_t index = 0; index < folded.size(); ++index) {
            const NameMap::value_type* name = findNameAt(folded, index);
            if (name == nullptr)
                continue;
            NameUsage& usage = usages[name->first];
            if (index > 0 && folded[index - 1] == U'@')
                usage.followsAtSign = true;
            else
                usage.anywhere.addUse(comment);
            if (name->first.size() == folded.size())
                usage.alone.addUse(comment);
        }
    }
    for (const auto& [folded, usage] : usages) {
        const bool isShortUnspaced = folded.size() == 2 && isUnspacedScript(folded.front());
        const bool isWidelyUsed = !usage.followsAtSign && std::ranges::all_of(folded, isLetterPoint)
            && (usage.alone.reachesCount(4) || usage.anywhere.reachesCount(isShortUnspaced ? 4 : 10));
        auto& [key, name] = *m_names.find(folded);
        name.isChatVocabulary = isWidelyUsed || isEmoteOrSlang(key);
        name.isDictionaryText = isOrdinaryText(key);
    }
}

std::string NameRedactor::redactNames(const std::string& text) const
{
    constexpr std::u32string_view mentionDelimiters = U",:!?。";
    const std::u32string original = decodeUtf8(text);
    const std::u32string folded = foldCodePoints(original);
    const auto getMentionEnd = [&](std::size_t nameBegin) {
        const NameMap::value_type* name = findNameAt(folded, nameBegin); // which may contain delimiters
        std::size_t end = nameBegin + (name != nullptr ? name->first.size() : 0);
        while (end < folded.size() && !QChar::isSpace(folded[end]) && !mentionDelimiters.contains(folded[end]))
            ++end;
        return end;
    };
    const auto getNameEnd = [&](std::size_t index) {
        if (folded[index] == U'@') {
            const std::size_t end = getMentionEnd(index + 1);
            return end > index + 1 ? end : index;
        }
        const NameMap::value_type* entry = findNameAt(folded, index);
        if (entry == nullptr)
            return index;
        const auto& [key, name] = *entry;
        const std::u32string_view written = std::u32string_view(original).substr(index, key.size());
        const bool isName = !name.isChatVocabulary
            && (!name.isDictionaryText || (written == name.spelling && isCapitalisedAsName(written, index)));
        return isName ? index + key.size() : index;
    };

    std::u32string redacted;
    for (std::size_t index = 0; index < folded.size();) {
        if (const std::size_t end = getNameEnd(index); end > index) {
            redacted += U"@…";
            index = end;
        } else {
            redacted += original[index++];
        }
    }
    return QString::fromStdU32String(redacted).toStdString();
}

} // namespace uproar
