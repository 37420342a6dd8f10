#include "workflow/quotes.h"

#include "detect/comment_filter.h"
#include "text/tokens.h"
#include "workflow/word_lists.h"

#include <QString>

#include <algorithm>
#include <functional>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

namespace uproar {
namespace {

/// An obscenity that this many senders wrote is the audience's reaction, and not one viewer's abuse.
constexpr int minSendersOfObscenity = 3;

/// The comments that share one `Tokens::phrase`.
using PhraseGroup = std::vector<const Comment*>;

/// Returns the groups by descending size. Of two equally large groups, the earlier comes first.
std::vector<PhraseGroup> groupByPhrase(std::span<const Comment> comments)
{
    std::vector<PhraseGroup> groups;
    std::unordered_map<std::u32string, std::size_t> groupIndices;
    for (const Comment& comment : comments) {
        const auto [entry, isNew] = groupIndices.try_emplace(tokenise(comment.text).phrase, groups.size());
        (isNew ? groups.emplace_back() : groups[entry->second]).push_back(&comment);
    }
    std::ranges::stable_sort(groups, std::greater(), &PhraseGroup::size);
    return groups;
}

/// Each unknown sender counts as one.
int countGroupSenders(const PhraseGroup& group)
{
    std::unordered_set<std::string_view> senders;
    int count = 0;
    for (const Comment* comment : group)
        count += comment->sender.empty() || senders.insert(comment->sender).second ? 1 : 0;
    return count;
}

/// Returns 2 for a phrase of several senders, 1 for one that a single sender repeats, and 0 for a one-off.
int getRepetitionLevel(const PhraseGroup& group)
{
    return int{group.size() > 1} + int{countGroupSenders(group) > 1};
}

/// Quotes the first comment that has the group's commonest spelling.
Quote makeQuote(const PhraseGroup& group)
{
    std::unordered_map<std::string_view, int> spellingCounts;
    for (const Comment* comment : group)
        ++spellingCounts[comment->text];
    const Comment* commonest
        = *std::ranges::max_element(group, {}, [&](const Comment* comment) { return spellingCounts[comment->text]; });
    return {commonest->text, commonest->sender, static_cast<int>(group.size())};
}

std::vector<Quote> makeQuotes(std::span<const PhraseGroup> groups, std::size_t maxCount)
{
    return {std::from_range, groups.first(std::min(groups.size(), maxCount)) | std::views::transform(makeQuote)};
}

/// A giveaway's phrase is excluded from reactions, but is what a moment of the kind giveaway consists of.
std::vector<Comment> copyIncludedComments(const Chat& chat, TimeSpan span, MomentKind kind)
{
    const auto isIncluded = [kind](const Comment& comment) {
        return comment.exclusion == Exclusion::none
            || (comment.exclusion == Exclusion::giveaway && kind == MomentKind::giveaway);
    };
    return {std::from_range, commentsIn(chat.comments, span) | std::views::filter(isIncluded)};
}

void removeRareObscenities(std::vector<Comment>& comments)
{
    std::unordered_set<std::string> obsceneTexts;
    for (const PhraseGroup& group : groupByPhrase(comments)) {
        if (countGroupSenders(group) >= minSendersOfObscenity)
            continue;
        for (const Comment* comment : group) {
            if (containsObscenity(comment->text))
                obsceneTexts.insert(comment->text);
        }
    }
    std::erase_if(comments, [&](const Comment& comment) { return obsceneTexts.contains(comment.text); });
}

bool hasOnlyRedactedNames(const Comment& comment)
{
    constexpr std::string_view placeholder = "@…";
    return comment.text.contains(placeholder)
        && std::ranges::none_of(QString::fromStdString(comment.text).toStdU32String(), [](char32_t point) {
               return QChar::isLetterOrNumber(point) || QChar::isSymbol(point);
           });
}

} // namespace

std::vector<Quote> quotesIn(const Chat& chat, TimeSpan span, std::size_t maxCount)
{
    const std::vector<Comment> comments = copyIncludedComments(chat, span, MomentKind::giveaway);
    return makeQuotes(groupByPhrase(comments), maxCount);
}

QuoteSelector::QuoteSelector(Chat chat, const Mutes& mutes, ViewerNames names)
    : m_chat(std::move(chat))
{
    if (names == ViewerNames::redacted)
        m_redactor.emplace(m_chat);
    mutes.applyTo(m_chat);
    markExcludedComments(m_chat);
}

std::vector<Comment> QuoteSelector::selectBullets(TimeSpan span, MomentKind kind) const
{
    std::vector<Comment> comments = copyIncludedComments(m_chat, span, kind);
    removeRareObscenities(comments);
    if (m_redactor) {
        for (Comment& comment : comments)
            comment.text = m_redactor->redactNames(comment.text);
        std::erase_if(comments, hasOnlyRedactedNames);
    }
    return comments;
}

std::vector<Quote> QuoteSelector::selectQuotes(const Moment& moment, std::size_t maxCount) const
{
    const std::vector<Comment> comments = selectBullets(moment.eruption, moment.kind);
    std::vector<PhraseGroup> groups = groupByPhrase(comments);
    if (groups.empty())
        return {};
    const int highestLevel = std::ranges::max(groups | std::views::transform(getRepetitionLevel));
    std::erase_if(groups, [&](const PhraseGroup& group) { return getRepetitionLevel(group) < highestLevel; });
    std::vector<Quote> quotes = makeQuotes(groups, maxCount);
    if (m_redactor) {
        for (Quote& quote : quotes)
            quote.sender.clear();
    }
    return quotes;
}

std::string QuoteSelector::selectTypicalComment(const Moment& moment) const
{
    const std::vector<Quote> quotes = selectQuotes(moment, 1);
    return quotes.empty() ? std::string() : quotes.front().text;
}

Result<QuoteSelector> loadQuoteSelector(const Project& project, const Recording& recording, ViewerNames names)
{
    Recording unmuted = recording;
    unmuted.mutes = {};
    UPROAR_TRY(chat, project.chat(unmuted));
    return QuoteSelector(std::move(chat), recording.mutes, names);
}

} // namespace uproar
