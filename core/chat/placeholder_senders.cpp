#include "chat/placeholder_senders.h"

#include <QByteArrayView>

#include <array>
#include <set>

namespace uproar {

bool isPlaceholderName(std::string_view sender)
{
    static constexpr std::array<QByteArrayView, 8> names{"111111", "anonymous", "unknown", "null",
                                                         "匿名",   "匿名用户",  "游客",    "神秘人"};
    return sender.find_first_not_of('*') == std::string_view::npos
        || std::ranges::any_of(names, [sender](QByteArrayView name) {
               return name.size() == std::ssize(sender) && name.compare(sender, Qt::CaseInsensitive) == 0;
           });
}

void clearDominantSender(std::span<Comment> comments)
{
    constexpr std::size_t minCommentCount = 30;
    constexpr std::size_t minDistinctTexts = 4;
    if (comments.size() < minCommentCount)
        return;
    std::string sender; // the Boyer-Moore majority vote
    for (int lead = 0; const Comment& comment : comments) {
        if (lead == 0)
            sender = comment.sender;
        lead += comment.sender == sender ? 1 : -1;
    }
    if (sender.empty() || 10 * std::ranges::count(comments, sender, &Comment::sender) < 9 * std::ssize(comments))
        return;

    std::set<std::string_view> texts;
    std::set<int> activeMinutes;
    std::set<int> senderMinutes;
    for (const Comment& comment : comments) {
        activeMinutes.insert(secondOf(comment.time) / 60);
        if (comment.sender != sender)
            continue;
        senderMinutes.insert(secondOf(comment.time) / 60);
        if (texts.size() < minDistinctTexts)
            texts.insert(comment.text);
    }
    if (texts.size() < minDistinctTexts || 5 * senderMinutes.size() < 4 * activeMinutes.size())
        return;
    for (Comment& comment : comments) {
        if (comment.sender == sender)
            comment.sender.clear();
    }
}

} // namespace uproar
