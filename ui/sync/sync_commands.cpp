#include "ui/sync/sync_commands.h"

#include "ui/sync/sync_dialogs.h"

#include <QLocale>

using namespace std::chrono_literals;

namespace uproar {

SyncCommands::SyncCommands(Session& session, Player& player, Commands& commands, QWidget* window)
    : m_session(session)
    , m_player(player)
    , m_window(window)
{
    const auto addNudge = [&](const QString& text, QKeyCombination key, MediaTime by) {
        return commands.add(Commands::sync, text, {key}, [=, this] { nudge(by); });
    };
    const std::array actions{
        addNudge(tr("Chat 0.5 s earlier"), Qt::ALT | Qt::Key_Left, -500ms),
        addNudge(tr("Chat 0.5 s later"), Qt::ALT | Qt::Key_Right, 500ms),
        addNudge(tr("Chat 5 s earlier"), Qt::ALT | Qt::Key_Up, -5s),
        addNudge(tr("Chat 5 s later"), Qt::ALT | Qt::Key_Down, 5s),
        commands.add(Commands::sync, tr("A comment belongs here…"), {Qt::Key_A},
                     [this] {
                         const std::vector<Comment>& comments = m_session.chat()->comments;
                         askAnchor(
                             static_cast<int>(std::ranges::lower_bound(comments, m_player.now(), {}, &Comment::time)
                                              - comments.begin()));
                     }),
        commands.add(Commands::sync, tr("Offset and sync points…"), {Qt::SHIFT | Qt::Key_A}, [this] { askSync(); }),
        commands.add(Commands::sync, tr("Undo the last sync change"), {Qt::ALT | Qt::Key_Z}, [this] { undo(); })};
    const auto enable = [=, this] {
        m_earlier.clear();
        for (QAction* action : actions)
            action->setEnabled(canSync());
    };
    connect(&session, &Session::recordingOpened, this, enable);
    connect(&session, &Session::recordingGrew, this, enable);
    enable();
}

bool SyncCommands::canSync() const
{
    return m_session.recording().chat.exists() && !m_session.recording().isLive() && m_session.assignee().empty();
}

void SyncCommands::nudge(MediaTime by)
{
    const Sync& sync = m_session.recording().sync;
    m_session.succeeded(apply(sync.nudged(sync.chatTimeAt(m_player.now()), by)));
}

void SyncCommands::askAnchor(int comment)
{
    if (!canSync() || m_session.chat()->comments.empty() || m_session.isSyncing())
        return;
    m_player.setPlaying(false);
    const MediaTime here = m_player.shown().begin;
    askWhichComment(m_window, m_session.chat(), comment, here, [=, this](MediaTime shownAt, bool followsCut) {
        const Sync& sync = m_session.recording().sync;
        const MediaTime inFile = sync.chatTimeAt(shownAt);
        return apply(followsCut ? sync.withPoint(inFile, here) : sync.nudged(inFile, here - shownAt));
    });
}

void SyncCommands::askSync()
{
    askForSync(m_window, m_session.recording(), m_session.chat()->origin, std::bind_front(&SyncCommands::apply, this));
}

void SyncCommands::undo()
{
    if (!m_earlier.empty() && m_session.succeeded(m_session.setSync(m_earlier.back()))) {
        m_earlier.pop_back();
        announce();
    }
}

Result<> SyncCommands::apply(const Sync& sync)
{
    const Sync before = m_session.recording().sync;
    UPROAR_CHECK(m_session.setSync(sync));
    m_earlier.push_back(before);
    announce();
    return {};
}

void SyncCommands::announce()
{
    const Sync& sync = m_session.recording().sync;
    const double seconds = toSeconds(sync.shiftOf(sync.chatTimeAt(m_player.now())));
    const QString offset = (seconds > 0 ? QStringLiteral("+") : QString()) + QLocale().toString(seconds, 'f', 1);
    Q_EMIT changed(sync.points.empty()
                       ? tr("The chat's offset is now %1 s. No label has moved. Alt+Z takes it back.").arg(offset)
                       : tr("This stretch of the chat now has an offset of %1 s, and what was said during a cut is "
                            "hidden. Alt+Z takes it back.")
                             .arg(offset));
}

} // namespace uproar
