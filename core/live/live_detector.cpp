#include "live/live_detector.h"

#include "base/priority.h"
#include "base/span_set.h"

using namespace std::chrono_literals;

namespace uproar {
namespace {

constexpr int mostRowsAhead = 128;
constexpr int mostChatAhead = 600; // seconds. Alerts come from the chat alone, and go on while the picture is behind

} // namespace

LiveDetector::LiveDetector(const Take& take, const Detector& detector, const Cache& cache, bool givesWay)
    : m_take(take)
    , m_scorer(detector.model, {take.tape != nullptr, take.journal != nullptr}, detector.adapting)
{
    m_known.hasAllPictures = !take.tape;
    if (!take.tape)
        return;
    m_features.emplace(cache,
                       Watching{.video = take.recording.video, .backbone = detector.backbone, .tape = take.tape});
    m_decoding = std::jthread([this, givesWay](const std::stop_token& stop) {
        if (givesWay)
            giveWay();
        decode(stop);
    });
}

void LiveDetector::decode(const std::stop_token& stop)
{
    Result<> decoded = m_features->pass({stop}, [&](const Matrix& rows) {
        std::unique_lock lock(m_mutex);
        m_rows.append(rows.values());
        m_changed.notify_all();
        m_changed.wait(lock, stop, [this] { return m_rows.rows() < mostRowsAhead; });
    });
    const std::scoped_lock lock(m_mutex);
    m_decoded = std::move(decoded);
    m_changed.notify_all();
}

bool LiveDetector::takePictures(std::vector<Message>& warnings)
{
    const auto hasNews = [this] {
        return !m_known.hasAllPictures && m_scorer.waiting() < mostRowsAhead && (m_rows.rows() > 0 || m_decoded);
    };
    std::unique_lock lock(m_mutex);
    if (!m_changed.wait_for(lock, m_isBusy ? 0ms : 25ms, hasNews))
        return false;
    m_scorer.see(std::exchange(m_rows, Matrix(0, actionSize)));
    m_changed.notify_all();
    m_known.hasAllPictures = m_decoded.has_value();
    if (m_decoded && !*m_decoded)
        warnings.push_back(message("The picture is no longer scored: %1", m_decoded->error().message));
    if (m_decoded)
        warnings.append_range(m_features->warnings());
    return true;
}

bool LiveDetector::takeChat(const ChatJournal::Extent& extent, std::vector<Message>& warnings)
{
    const int all
        = m_known.seconds ? *m_known.seconds + audienceLookAhead : std::min(extent.seconds, m_known.settled + 30);
    const int first = m_scorer.heard();
    const int end = std::min({all, m_scorer.scored() + mostChatAhead, first + 60});
    if (end > first) {
        Result<Chat> chat = m_take.journal->read(first, end);
        if (!chat)
            warnings.push_back(chat.error().message);
        else
            m_take.recording.mutes.applyTo(*chat);
        m_scorer.hear(std::move(chat).value_or(Chat()), end);
    }
    const bool hadAll = std::exchange(m_known.hasAllChat, m_known.seconds && m_scorer.heard() >= all);
    return end > first || hadAll != m_known.hasAllChat;
}

std::optional<Analysis> LiveDetector::advance(bool isOver)
{
    const Recording& recording = m_take.recording;
    const ChatJournal::Extent chat = m_take.journal ? m_take.journal->extent() : ChatJournal::Extent();
    const int seen = m_take.tape ? secondOf(recording.video.end) : chat.seconds;
    const int settled = m_take.journal ? std::min(seen, chat.seconds) : seen;
    bool hasNews = std::exchange(m_known.settled, settled) != settled || (isOver && !m_known.seconds);
    m_known.gaps = Recording{.video = recording.video, .chat = {.gaps = chat.gaps}}.unscored();
    if (isOver)
        m_known.seconds = secondsIn(recording.duration());

    std::vector<Message> warnings;
    hasNews = (m_take.journal && takeChat(chat, warnings)) || hasNews;
    m_isBusy = m_isBusy || hasNews;
    if (m_isBusy = takePictures(warnings) || hasNews; !m_isBusy)
        return std::nullopt;
    Analysis news = m_scorer.advance(m_known);
    news.warnings = std::move(warnings);
    m_isDone = m_known.seconds && m_scorer.scored() >= *m_known.seconds && m_known.hasAllPictures;
    return news;
}

MediaTime LiveDetector::backlog() const
{
    const TimeSpan left{std::chrono::seconds(m_scorer.scored()),
                        std::chrono::seconds(m_known.seconds.value_or(m_known.settled))};
    return coveredTime(without(united({left}), m_known.gaps));
}

void LiveDetector::handOver()
{
    if (!m_features)
        return;
    m_decoding.request_stop();
    m_decoding.join();
    if (!m_take.recording.isLive())
        m_features->handOver(m_take.recording.video);
}

} // namespace uproar
