#pragma once

#include "base/comment.h"
#include "base/moment.h"
#include "base/quote.h"
#include "store/project.h"
#include "workflow/name_redactor.h"

#include <optional>
#include <span>
#include <vector>

namespace uproar {

/// Returns up to `maxCount` of the commonest phrases in `span`, each in its commonest spelling, without excluded
/// comments. It redacts nothing, so it is for previews in the window only.
[[nodiscard]] std::vector<Quote> quotesIn(const Chat& chat, TimeSpan span, std::size_t maxCount);

enum class ViewerNames { redacted, included };

/// Decides which comments represent a moment. All comment text in exports passes through it.
/// It never returns a muted or excluded comment, nor an obscene one that fewer than three senders wrote.
class QuoteSelector {
public:
    /// `chat` should still contain the comments that `mutes` removes, so that their senders' names are known.
    QuoteSelector(Chat chat, const Mutes& mutes, ViewerNames names);

    /// Returns the chat without its muted comments.
    [[nodiscard]] const Chat& getChat() const { return m_chat; }

    /// Returns up to `maxCount` phrases of the moment's eruption, commonest first, each in its commonest spelling.
    /// A phrase that occurs once is returned only if none is repeated.
    [[nodiscard]] std::vector<Quote> selectQuotes(const Moment& moment, std::size_t maxCount) const;
    /// Returns the text of the first quote, or an empty string.
    [[nodiscard]] std::string selectTypicalComment(const Moment& moment) const;
    /// Returns the comments in `span` that may be burnt into the clip of a moment of this `kind`.
    [[nodiscard]] std::vector<Comment> selectBullets(TimeSpan span, MomentKind kind) const;

private:
    Chat m_chat;
    std::optional<NameRedactor> m_redactor; // empty if names are included
};

/// Reads the chat of `recording` from `project`.
[[nodiscard]] Result<QuoteSelector> loadQuoteSelector(const Project& project, const Recording& recording,
                                                      ViewerNames names);

} // namespace uproar
