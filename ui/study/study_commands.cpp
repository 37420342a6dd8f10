#include "ui/study/study_commands.h"

#include "ui/shell/text.h"
#include "ui/study/assign_dialog.h"
#include "ui/study/setup_dialog.h"
#include "workflow/label_choice.h"
#include "workflow/restore.h"

#include <QDate>
#include <QDir>

namespace uproar {

StudyCommands::StudyCommands(Session& session, Commands& commands, QWidget* window)
    : setUp(commands.add(Commands::study, tr("Set up…"), {Qt::CTRL | Qt::Key_Comma},
                         [this] { new SetupDialog(m_session, m_window); }))
    , assign(commands.add(Commands::study, tr("Assign…"), {Qt::CTRL | Qt::Key_G}, [this] { askAssign(); }))
    , pickMerge(commands.add(Commands::study, tr("Merge…"), {Qt::CTRL | Qt::Key_M},
                             [this] {
                                 pickFiles(m_window, tr("Merge projects into this one"),
                                           tr("Uproar projects (*.uproar)"),
                                           std::bind_front(&StudyCommands::merge, this));
                             }))
    , snapshot(commands.add(Commands::study, tr("Take a snapshot…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                            [this] { askSnapshot(); }))

    , handIn(commands.add(Commands::study, tr("Hand in…"), {Qt::CTRL | Qt::Key_H}, [this] { askHandIn(); }))
    , m_session(session)
    , m_window(window)
{
    for (QAction* action : {setUp, assign, pickMerge, snapshot, handIn})
        session.enableWithProject(action); // first, so that enable() can narrow it
    connect(&session, &Session::projectOpened, this, &StudyCommands::enable);
    connect(&session, &Session::recordingOpened, this, &StudyCommands::enable);
    enable();
}

void StudyCommands::enable()
{
    const bool isOpen = m_session.project() != nullptr;
    const bool isLead = isOpen && m_session.assignee().empty();
    for (QAction* action : {setUp, assign, snapshot})
        action->setEnabled(isLead);

    pickMerge->setEnabled(isOpen);
    handIn->setEnabled(isOpen && !isLead);
}

void StudyCommands::askAssign()
{
    if (m_session.project() == nullptr)
        return;
    if (!m_session.study().assessors.empty()) {
        new AssignDialog(m_session, m_window, std::bind_front(&StudyCommands::write, this));
        return;
    }
    connect(new SetupDialog(m_session, m_window), &QDialog::accepted, this, &StudyCommands::askAssign,
            Qt::QueuedConnection);
}

void StudyCommands::write(const std::vector<AssignRequest>& requests)
{
    m_session.work(
        [requests](Project& project, const Job& job) -> Result<std::vector<Message>> {
            std::vector<Message> warnings;
            for (const AssignRequest& request : requests) {
                UPROAR_TRY(assigned, uproar::assign(project, request, job));
                warnings.append_range(assigned.warnings);
            }
            return warnings;
        },
        [this, requests](const std::vector<Message>& warnings) {
            m_session.report(warnings);
            const QFileInfo first(qText(requests.front().output));
            Q_EMIT m_session.newsArrived(
                requests.size() == 1
                    ? tr("%1 is ready to send.").arg(first.filePath())
                    : tr("%1 files are ready to send, in %2.").arg(QString::number(requests.size()), first.path()));
        });
}

void StudyCommands::askHandIn()
{
    const QFileInfo own(qText(m_session.project()->path()));
    const QString name = own.completeBaseName() + QDate::currentDate().toString(u"-yyyy-MM-dd'.uproar'");
    pickNewFile(m_window, tr("Save a copy to send to your lead"), own.dir().filePath(name),
                [this](const QString& path) { write({{m_session.assignee(), path.toStdString()}}); });
}

void StudyCommands::merge(const QStringList& paths)
{
    m_session.work([others = stdTexts(paths)](Project& project,
                                              const Job& job) { return mergeProjects(project.path(), others, job); },
                   [this](const Merged& merged) {
                       m_session.report(merged.warnings);
                       m_session.report(merged.errors);
                       if (merged.projects > 0 && !m_session.assignee().empty())
                           Q_EMIT m_session.newsArrived(
                               tr("The codebook and what you are to watch are up to date, and your work is kept."));
                       else if (merged.projects > 0)
                           Q_EMIT m_session.newsArrived(
                               tr("Files merged: %L1. %2").arg(merged.projects).arg(qText(summaryOf(merged.changes))));
                   });
}

void StudyCommands::askSnapshot()
{
    askText(m_window, tr("Take a snapshot"),
            tr("A snapshot freezes the labels and rulings, without the pilot round, for publishing and for training. "
               "Its name:"),
            QDate::currentDate().toString(Qt::ISODate), [this](const QString& name) {
                m_session.work([name = name.toStdString()](Project& project,
                                                           const Job& job) { return takeSnapshot(project, name, job); },
                               [this](const Snapshot& taken) {
                                   Q_EMIT m_session.newsArrived(tr("Took the snapshot “%1”.").arg(qText(taken.name)));
                               });
                return Result<>();
            });
}

} // namespace uproar
