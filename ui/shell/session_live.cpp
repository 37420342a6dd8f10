// The session's recordings that are still being made.

#include "live/watch.h"
#include "render/curves.h"
#include "ui/shell/session.h"
#include "ui/shell/text.h"

namespace uproar {

void Session::showGrowth(const Recording& recording, std::shared_ptr<const ChatJournal> journal)
{
    if (recording.isLive())
        m_growing[recording.id] = {recording, std::move(journal)};
    else
        m_growing.erase(recording.id);
    if (project() == nullptr)
        return;
    const auto listed = std::ranges::find(m_recordings, recording.id, &Recording::id);
    if (listed != m_recordings.end() && recording.isLive())
        *listed = recording;
    else
        reloadLists();
    const auto current = std::ranges::find(m_recordings, recording.id, &Recording::id);
    if (recording.id != m_recording.id)
        return;
    if (current == m_recordings.end()) { // nothing came of it
        switchTo({});
        refresh();
        return;
    }
    m_recording = *current;
    Q_EMIT recordingGrew();
    if (!m_recording.isLive()) { // it stays open, with any label that has been begun
        load();
        analyse();
    }
}

void Session::setLiveChat(std::shared_ptr<const Chat> chat, std::optional<int> dropped)
{
    m_chat = std::move(chat);
    if (!dropped)
        Q_EMIT chatLoaded();
    Q_EMIT chatGrew(dropped.value_or(0));
}

Curve Session::commentRate() const
{
    const auto growing = m_growing.find(m_recording.id);
    if (growing != m_growing.end() && growing->second.second)
        return growing->second.second->rate();
    return commentsPerSecond(m_chat->comments, secondsIn(m_recording.duration()));
}

void Session::finishInterrupted()
{
    if (std::ranges::none_of(m_recordings,
                             [this](const Recording& found) { return found.isLive() && !isMaking(found.id); }))
        return;
    m_adding.enqueue([path = project()->path()](const Job& job) { return uproar::finishInterrupted(path, job); },
                     [this](const std::vector<Message>& notes) {
                         refresh();
                         report(notes);
                     });
}

} // namespace uproar
