#include "ui/labelling/watch_recorder.h"

using namespace std::chrono_literals;

namespace uproar {

WatchRecorder::WatchRecorder(Session& session, LabelDocument& document, Player& player,
                             std::function<bool()> isWatching)
    : m_session(session)
    , m_document(document)
    , m_player(player)
    , m_isWatching(std::move(isWatching))
{

    connect(&player, &Player::advanced, this, &WatchRecorder::observe);
    connect(&player, &Player::sought, this, &WatchRecorder::finish);
    connect(&player, &Player::stateChanged, this, [this] {
        if (m_player.isPlaying() || m_player.now() >= m_player.duration())
            observe();
        save();
    });
    connect(&document, &LabelDocument::startChanged, this, &WatchRecorder::save);
    connect(&document, &LabelDocument::leaving, this, &WatchRecorder::finish);
    connect(&session, &Session::recordingClosing, this, &WatchRecorder::finish);
}

WatchRecorder::~WatchRecorder()
{
    save();
}

void WatchRecorder::observe()
{
    if (m_player.isBusy())
        return;
    const MediaTime now = m_player.now();
    // The clock may settle back by a frame after a pause. A longer leap means that the machine was asleep.
    const bool continues = m_growing && m_growing->assessor == m_document.assessor()
        && m_growing->blind == m_document.countsAsBlind() && now > m_growing->span.end - 500ms
        && now < m_growing->span.end + 3s;
    const bool isWatching = m_isWatching();
    if (!continues || !isWatching)
        finish();
    if (!m_growing && isWatching && m_player.isPlaying()) {
        m_growing = m_document.draft(MarkKind::watched, {now, now});
        m_savedUpTo = now;
    }
    if (!m_growing)
        return;
    m_growing->span.end = std::max(m_growing->span.end, now);
    if (m_growing->span.end - m_savedUpTo >= 1s * m_player.speed())
        save();
}

void WatchRecorder::save()
{
    if (!m_growing)
        return;
    Mark mark = *m_growing;
    // If the label were never ended, the anomaly would count as watched and normal.
    mark.span.end = std::min(mark.span.end, m_document.start().value_or(mark.span.end));
    if (mark.span.end <= m_savedUpTo || mark.span.length() < 200ms)
        return;
    m_savedUpTo = mark.span.end;
    const auto repeats = [&](const Mark& old) {
        return old.kind == MarkKind::watched && old.span.begin <= mark.span.begin + 100ms
            && mark.span.end <= old.span.end + 100ms && old.id != mark.id;
    };
    if (!m_player.loop() || std::ranges::none_of(m_document.ownMarks(), repeats))
        m_document.saveWatched(mark);
}

void WatchRecorder::flush()
{
    finish();
    m_session.finishWrites();
    m_document.reload();
}

void WatchRecorder::finish()
{
    save();
    m_growing.reset();
}

} // namespace uproar
