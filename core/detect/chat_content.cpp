#include "detect/chat_content.h"

#include "text/mood.h"
#include "text/tokens.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace uproar {
namespace {

/// A short number or a letter.
bool isChoice(const Tokens& tokens)
{
    const std::u32string& phrase = tokens.phrase;
    const bool isNumber
        = !phrase.empty() && phrase.size() <= 3 && phrase.find_first_not_of(U"0123456789") == std::u32string::npos;
    return isNumber || (phrase.size() == 1 && phrase[0] >= 'a' && phrase[0] <= 'd');
}

struct Tally {
    int count = 0;
    const Comment* first = nullptr;
    bool isOutburst = false;
};

} // namespace

Content contentOf(std::span<const Comment> comments)
{
    Content content;
    std::unordered_set<std::string_view> senders;
    std::unordered_map<std::u32string, Tally> phrases;
    std::map<Feeling, float> feelings;
    int most = 0;
    float slangShare = 0; // of numbers such as 666 and 233, which are choices only among other numbers
    const float share = 1 / static_cast<float>(std::max<std::size_t>(comments.size(), 1));
    const bool isChineseChat = std::ranges::any_of(comments, containsHan, &Comment::text);
    for (const Comment& comment : comments) {
        content.senders += comment.sender.empty() || senders.insert(comment.sender).second ? 1 : 0;
        const Tokens tokens = tokenise(comment.text);
        const auto [feeling, isOutburst] = classifyMood(comment.text, isChineseChat);
        feelings[feeling] += share;
        if (isChoice(tokens))
            (feeling == Feeling::none || feeling == Feeling::greeting ? content.choiceShare : slangShare) += share;
        content.greetingShare += feeling == Feeling::greeting || tokens.phrase == U"8" ? share : 0;
        const auto entry = phrases.try_emplace(tokens.phrase, 0, &comment, isOutburst).first;
        if (++entry->second.count > most) {
            most = entry->second.count;
            content.phrase = entry->first;
        }
    }
    if (comments.empty())
        return content;

    const Tally& typical = phrases.at(content.phrase);
    content.typicalComment = typical.first->text;
    content.phraseShare = static_cast<float>(most) * share;
    content.choiceShare += content.choiceShare > slangShare ? slangShare : 0;
    content.phraseIsOutburst = typical.isOutburst;
    feelings[Feeling::none] = 0.25F;
    content.feeling = std::ranges::max_element(feelings, {}, [](const auto& entry) { return entry.second; })->first;
    return content;
}

} // namespace uproar
