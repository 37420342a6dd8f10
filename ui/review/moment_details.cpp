#include "ui/review/moment_details.h"

#include "workflow/quotes.h"

namespace uproar {

MomentDetails::MomentDetails(Session& session, const Review& review)
    : m_session(session)
    , m_review(review)
{
    connect(&session, &Session::recordingClosing, this, [this] {
        m_decoding.cancel();
        m_pictures.clear();
        m_video.reset();
    });
    connect(&session, &Session::videoPrepared, this, [this](const QString& path) {
        m_video = path.isEmpty() ? nullptr : std::make_shared<Pictures>(m_session.recording().video, m_session.cache());
        fetch();
    });
    connect(&session, &Session::chatLoaded, this, [this] {
        m_quoting.cancel();
        m_quotes.clear();
        fetch();
    });
    connect(&review, &Review::changed, this, &MomentDetails::fetch);
}

void MomentDetails::fetch()
{
    if (!m_review.isActive() || m_session.recording().isLive() || m_session.recording().id.empty())
        return;
    for (const ReviewItem& item : m_review.shown()) {
        if (!m_video || !m_pictures.try_emplace(item.moment.span).second)
            continue;
        m_decoding.enqueue(
            [video = m_video, moment = item.moment](const Job& job) {
                const QImage image = QImage::fromData(video->of(moment, job).value_or(QByteArray()), "JPEG");
                return image.isNull() ? image
                                      : image.scaled(2 * thumbnailSize, Qt::KeepAspectRatio, Qt::SmoothTransformation);
            },
            [this, span = item.moment.span](QImage image) {
                m_pictures[span] = std::move(image);
                Q_EMIT arrived();
            });
    }
    // For all moments at once, because a selector reads the whole chat.
    std::vector<Moment> moments;
    for (const ReviewItem& item : m_review.all()) {
        if (m_quotes.try_emplace({item.moment.eruption, item.moment.kind}).second)
            moments.push_back(item.moment);
    }
    if (moments.empty())
        return;
    m_quoting.enqueue(
        [moments, chat = m_session.chat()](const Job&) {
            const QuoteSelector selector(*chat, {}, ViewerNames::included);
            QuoteMap quotes;
            for (const Moment& moment : moments)
                quotes[{moment.eruption, moment.kind}] = selector.selectQuotes(moment, 4);
            return quotes;
        },
        [this](QuoteMap quotes) {
            quotes.merge(m_quotes);
            m_quotes = std::move(quotes);
            Q_EMIT arrived();
        });
}

QImage MomentDetails::pictureOf(const Moment& moment) const
{
    const auto found = m_pictures.find(moment.span);
    return found == m_pictures.end() ? QImage() : found->second;
}

std::optional<std::vector<Quote>> MomentDetails::quotesOf(const Moment& moment) const
{
    const auto found = m_quotes.find({moment.eruption, moment.kind});
    return found == m_quotes.end() ? std::nullopt : found->second;
}

} // namespace uproar
