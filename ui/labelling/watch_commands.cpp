#include "ui/labelling/watch_commands.h"

#include "ui/shell/text.h"
#include "workflow/coverage.h"

#include <ranges>

using namespace std::chrono_literals;

namespace uproar {

WatchCommands::WatchCommands(Session& session, LabelDocument& document, Player& player, WatchRecorder& recorder,
                             Commands& commands)
    : m_session(session)
    , m_document(document)
    , m_player(player)
    , m_recorder(recorder)
    , m_actions{commands.add(Commands::labels, tr("Go to what is unwatched"), {Qt::Key_U}, [this] { goToUnseen(); }),
                commands.add(Commands::labels, tr("Take back watched time"), {Qt::Key_W}, [this] { takeBack(); })}
{
    m_actions.back()->setAutoRepeat(false);
    connect(&player, &Player::sought, this, [this] { m_last = m_player.now(); });
    connect(&player, &Player::advanced, this, &WatchCommands::stopAtRangeEnd);
}

void WatchCommands::setLabelling(bool labelling)
{
    for (QAction* action : std::as_const(m_actions))
        action->setEnabled(labelling);
}

void WatchCommands::goToUnseen()
{
    if (m_session.recording().id.empty())
        return;
    m_recorder.flush();
    const auto coverages = coverageOf(*m_session.project(), m_document.assessor());
    if (!m_session.succeeded(coverages))
        return;
    std::optional<Range> next = nextUnseen(*coverages, m_session.recording().id, m_player.now());
    if (next && next == m_visited) // pressed again
        next = nextUnseen(*coverages, next->recording, next->span.end);
    m_visited = next;
    if (!next) {
        Q_EMIT m_session.newsArrived(m_session.assignee().empty()
                                         ? tr("You have watched everything.")
                                         : tr("You have watched everything. Hand in your work with the button above."));
        return;
    }
    if (next->recording != m_session.recording().id)
        m_session.openRecording(next->recording);
    m_player.seek(next->span.begin);
    Q_EMIT m_session.newsArrived(
        tr("%1 – %2 is unwatched. U again goes on to the next.").arg(qText(next->span.begin), qText(next->span.end)));
}

/// From a marked start to the playhead, or else the whole stretch that was played up to or through the playhead.
void WatchCommands::takeBack()
{
    m_player.setPlaying(false);
    m_recorder.flush();
    std::vector<Mark> watched = m_document.ownMarks();
    std::erase_if(watched, [](const Mark& mark) { return mark.kind != MarkKind::watched; });
    const MediaTime now = m_player.now();
    TimeSpan span;
    if (const std::optional<MediaTime> start = m_document.start())
        span = {std::min(*start, now), std::max(*start, now)};
    else if (const auto stretch = std::ranges::find_last_if(
                 watched, [&](const Mark& mark) { return mark.span.begin <= now && now < mark.span.end + 500ms; });
             !stretch.empty())
        span = stretch.front().span;

    const LabelEdit edit = span.length() > 0s ? withdrawing(watched, span) : LabelEdit();
    if (edit.before.empty())
        Q_EMIT m_session.newsArrived(
            tr("Nothing is watched here. To take back a part, press I at one end and W at the other."));
    else if (m_document.edit(edit))
        Q_EMIT m_session.newsArrived(
            tr("%1 – %2 is unwatched again. Ctrl+Z undoes that.").arg(qText(span.begin), qText(span.end)));
    m_document.setStart({});
}

void WatchCommands::stopAtRangeEnd()
{
    const MediaTime now = m_player.now();
    const MediaTime last = std::exchange(m_last, std::max(m_last, now));
    if (!m_actions.front()->isEnabled() || m_player.loop() || m_document.start())
        return;
    for (const Range& range : m_document.ranges()) {
        if (last < range.span.end && range.span.end <= now && range.recording == m_session.recording().id) {
            m_player.setPlaying(false);
            Q_EMIT m_session.newsArrived(
                tr("This part of your assignment ends here. U goes to what you have not watched."));
            return;
        }
    }
}

} // namespace uproar
