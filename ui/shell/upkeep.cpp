#include "ui/shell/upkeep.h"

#include "store/backups.h"
#include "ui/shell/text.h"

#include <QFileInfo>

using namespace std::chrono_literals;

namespace uproar {

Upkeep::Upkeep(Session& session)
    : m_session(session)
{
    m_polling.setSingleShot(true);
    m_polling.setInterval(1s);
    connect(&m_polling, &QTimer::timeout, this, &Upkeep::poll);
    connect(&m_nextBackup, &QTimer::timeout, this, &Upkeep::backUpInBackground);
    connect(&session, &Session::projectClosing, this, &Upkeep::backUpLast);
    connect(&session, &Session::projectOpened, this, [this] {
        m_changesSeen = -1;
        ++m_openCount;
        m_polling.start();
        m_nextBackup.start(5s);
    });
}

Upkeep::~Upkeep()
{
    backUpLast();
}

void Upkeep::poll()
{
    if (const Project* project = m_session.project(); project != nullptr && project->isReplaced()) {
        closeReplacedProject();
        return;
    }
    // Each connection has its own page cache, so only one of the two may notice that the file was overwritten.
    m_session.readSoon(
        [](Project& project) {
            project.checkpoint();
            return std::pair(project.isReplaced(), project.changesByOthers().value_or(-1));
        },
        [this, openCount = m_openCount](std::pair<bool, std::int64_t> state) {
            const auto [isReplaced, changes] = state;
            if (openCount != m_openCount || m_session.project() == nullptr)
                return;
            if (isReplaced) {
                closeReplacedProject();
                return;
            }
            m_polling.start();
            if (std::exchange(m_changesSeen, changes) != changes)
                m_session.refresh();
        });
}

void Upkeep::closeReplacedProject()
{
    const QString path = qText(m_session.project()->path());
    m_session.closeProject();
    if (QFileInfo::exists(path)) {
        Q_EMIT replaced(path);
    } else {
        Q_EMIT m_session.problemFound(
            tr("%1 has been moved or deleted. Open it from its new place, or restore a backup.").arg(path));
        Q_EMIT m_session.damageFound(path);
    }
}

void Upkeep::backUpInBackground()
{
    m_nextBackup.start(5min);
    m_backingUp.start(
        [path = m_session.project()->path()](const Job&) -> Result<> {
            UPROAR_TRY(project, Project::open(path));
            UPROAR_CHECK(backUp(project));
            return project.eraseRemovedChats(); // resumes an erasure that was interrupted
        },
        [this](const Result<>& done) {
            if (!done)
                m_session.report({message("No backup was made: %1", done.error().message)});
        });
}

void Upkeep::backUpLast()
{
    m_polling.stop();
    m_nextBackup.stop();
    m_session.writeSoon([](Project& project) -> Result<> {
        const Result<> done = backUp(project);
        return done ? done : failure("No backup was made: %1", done.error().message);
    });
}

Result<> Upkeep::backUpNow()
{
    m_session.finishWrites();
    const Project* project = m_session.project();
    return project == nullptr || project->isReplaced() ? Result<>() : backUp(*project);
}

} // namespace uproar
