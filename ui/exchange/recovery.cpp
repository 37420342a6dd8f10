#include "ui/exchange/recovery.h"

#include "ui/shell/dialogs.h"
#include "ui/shell/text.h"
#include "workflow/relink.h"

#include <QCheckBox>
#include <QDateTime>
#include <QFileInfo>
#include <QListWidget>

namespace uproar {

Recovery::Recovery(Session& session, Commands& commands, QWidget* window)
    : m_session(session)
    , m_window(window)
{
    session.enableWithProject(commands.add(Commands::file, tr("Find missing videos in a folder…"), {}, [this] {
        pickFolder(m_window, tr("The folder that holds the videos"),
                   [this](const QString& path) { relinkAmong({path}); });
    }));
    session.enableWithProject(commands.add(Commands::file, tr("Use another copy of this video…"), {}, [this] {
        pickFile(m_window, tr("A copy of the same length"), {}, std::bind_front(&Recovery::useAsCopy, this));
    }));
    session.enableWithProject(commands.add(Commands::file, tr("Restore a backup…"), {Qt::CTRL | Qt::Key_B},
                                           [this] { askRestore(m_session.project()->path(), false); }));
    connect(&session, &Session::damageFound, this,
            [this](const QString& path) { askRestore(path.toStdString(), true); });
}

void Recovery::relinkAmong(const QStringList& paths)
{
    m_session.work(
        [named = stdTexts(paths)](Project& project, const Job& job) {
            return filesAmong(named).and_then([&](const auto& files) { return relink(project, files, job); });
        },
        [=, this](const std::vector<Recording>& linked) {
            const QFileInfo first(paths.front());
            if (linked.empty() && paths.size() == 1 && first.isFile() && m_session.recording().video.exists())
                ask(m_window,
                    tr("%1 is not a missing video of this project. Is it a copy of the video of “%2”?")
                        .arg(first.fileName(), qText(m_session.recording().name)),
                    {tr("Yes, use it"), [=, this] { useAsCopy(paths.front()); }});
            else
                Q_EMIT m_session.newsArrived(tr("Videos found: %L1. Still missing: %L2.")
                                                 .arg(linked.size())
                                                 .arg(std::ranges::count_if(m_session.recordings(), isVideoMissing)));
        });
}

void Recovery::useAsCopy(const QString& path)
{
    m_session.work([recording = m_session.recording(), file = path.toStdString()](
                       Project& project, const Job& job) { return useCopy(project, recording, file, job); },
                   [this](const Recording& recording) {
                       Q_EMIT m_session.newsArrived(
                           tr("“%1” now plays from %2.").arg(qText(recording.name), qText(recording.video.path)));
                   });
}

void Recovery::askRestore(const std::string& project, bool isDamaged)
{
    const std::vector<Backup> backups = backupsOf(project);
    if (backups.empty()) {
        Q_EMIT m_session.newsArrived(tr("%1 has no backup.").arg(qText(project)));
        return;
    }
    auto* dialog = new FormDialog(
        m_window, tr("Restore a backup"),
        isDamaged
            ? tr("%1 is damaged or gone. It can be rebuilt from a backup, with whatever can still be read. The damaged "
                 "file is kept.")
                  .arg(qText(project))
            : tr("Labels, rulings and categories that were deleted or changed here come back. The present state "
                 "is backed up first."),
        tr("Restore"));
    QListWidget* list = dialog->addRow({}, new QListWidget);
    list->setAccessibleName(tr("Backups"));
    for (const Backup& backup : backups)
        list->addItem(
            tr("%1   ·   labels: %L2")
                .arg(QDateTime::fromStdTimePoint(backup.made()).toLocalTime().toString(u"yyyy-MM-dd   HH:mm:ss"))
                .arg(backup.labels));
    list->setCurrentRow(0);
    QCheckBox* exact
        = dialog->addRow({}, new QCheckBox(tr("Go back exactly: also forget what was made, imported or merged since")));
    dialog->setRowVisible(exact, !isDamaged);
    dialog->run([=, this] {
        restore({project, backups[list->currentRow()].name, exact->isChecked()});
        return Result<>();
    });
}

void Recovery::restore(const RestoreRequest& request)
{
    m_session.closeProject(); // the file may be replaced
    m_session.adding().enqueue([request](const Job& job) { return uproar::restore(request, job); },
                               [=, this](const Result<Restored>& result) {
                                   Q_EMIT restored(qText(request.project));
                                   if (!m_session.succeeded(result))
                                       return;
                                   m_session.report(result->warnings);
                                   Q_EMIT m_session.newsArrived(qText(summaryOf(*result)));
                               });
}

} // namespace uproar
