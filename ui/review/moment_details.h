#pragma once

#include "base/quote.h"
#include "ui/review/review.h"
#include "workflow/pictures.h"

namespace uproar {

/// The pictures and typical comments of the moments that are shown, fetched in the background.
class MomentDetails : public QObject {
    Q_OBJECT
public:
    static constexpr QSize thumbnailSize{112, 63};

    MomentDetails(Session& session, const Review& review);

    /// Both are null until they have arrived.
    [[nodiscard]] QImage pictureOf(const Moment& moment) const;
    [[nodiscard]] std::optional<std::vector<Quote>> quotesOf(const Moment& moment) const;

Q_SIGNALS:
    void arrived();

private:
    void fetch();

    Session& m_session;
    const Review& m_review;
    std::shared_ptr<Pictures> m_video; // used by `m_decoding` alone. Null without one
    std::map<TimeSpan, QImage> m_pictures; // by the moment's span, with an empty one for each that has been asked for
    using QuoteKey = std::pair<TimeSpan, MomentKind>; // of the moment's eruption and its kind
    using QuoteMap = std::map<QuoteKey, std::optional<std::vector<Quote>>>; // null while being selected
    QuoteMap m_quotes;
    JobRunner m_quoting;
    JobRunner m_decoding{JobRunner::Urgency::background};
};

} // namespace uproar
