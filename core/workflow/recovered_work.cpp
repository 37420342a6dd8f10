#include "workflow/recovered_work.h"

#include "store/backups.h"
#include "workflow/sources.h"

#include <QFileInfo>

namespace uproar {
namespace {

/// Returns the newest backup, unless it is damaged or of another project or assignment that had this file name before.
Result<std::optional<Project>> openOwnBackup(const Project& project)
{
    const std::vector<Backup> newest = backupsOf(project.path(), 1);
    if (newest.empty())
        return std::nullopt;
    UPROAR_TRY(backup, Project::openToRead(newest.front().path));
    if (!backup.check(Project::Depth::labels))
        return std::nullopt;
    const auto hasSameSetting
        = [&](const char* key) { return backup.setting(key).value_or("") == project.setting(key).value_or(""); };
    UPROAR_TRY(own, project.recordings(Shelf::removed));
    UPROAR_TRY(backedUp, backup.recordings(Shelf::removed));
    const bool isOwn = hasSameSetting("assignee")
        && (project.setting("assignee") != ""
                ? hasSameSetting("study")
                : std::ranges::find_first_of(own, backedUp, {}, &Recording::id, &Recording::id) != own.end());
    return isOwn ? std::optional(std::move(backup)) : std::nullopt;
}

/// Returns whether `backup` or the journal has a revision that neither `project` nor its recovered files have.
Result<bool> lacksEdits(const Project& project, const std::optional<Project>& backup)
{
    std::vector<RevisionId> revisions = listJournalRevisions(project.path());
    if (backup)
        revisions.append_range(backup->listRevisions().value_or(std::vector<RevisionId>()));
    UPROAR_TRY(missing, project.findMissingRevisions(std::move(revisions)));
    for (const std::string& path : listRecoveredLabels(project.path())) {
        if (const Result<Project> recovered = missing.empty() ? cancelled() : Project::openToRead(path))
            missing = recovered->findMissingRevisions(missing).value_or(missing);
    }
    return !missing.empty();
}

/// Returns whether any mark of `target` has changed.
Result<bool> mergeBackupAndJournal(Project& target, const std::optional<Project>& backup)
{
    UPROAR_TRY(changes, backup ? target.merge(*backup, {}) : Changes());
    UPROAR_TRY(replayedCount, target.replayJournal(target.path()));
    return changes.added + changes.changed + changes.removed + replayedCount > 0;
}

} // namespace

Result<std::vector<Message>> recoverOverwrittenWork(Project& project)
{
    UPROAR_TRY(assignee, project.setting("assignee"));
    UPROAR_TRY(backup, openOwnBackup(project));
    std::vector<Message> notices;
    if (!assignee.empty() || !listUnreportedLogs(project.path()).empty()) {
        UPROAR_TRY(hasChanged, mergeBackupAndJournal(project, backup));
        UPROAR_CHECK(rereadMissingChats(project, {}));
        if (hasChanged)
            notices.push_back(
                message("This file lacked some of your earlier work. It has been brought back from the backup."));
    } else if (lacksEdits(project, backup) == true) {
        UPROAR_TRY(labels, project.copyOfLabels());
        UPROAR_CHECK(mergeBackupAndJournal(labels, backup));
        const Result<std::string> path = saveRecoveredLabels(project.path(), labels);
        notices.push_back(path ? message("%1 has been replaced by a copy that lacks some of the work done here. That "
                                         "work is in %2. Merge that file to bring it back",
                                         project.path(), *path)
                               : path.error().message);
    }
    notices.insert_range(notices.begin(), reportSetAsideLogs(project.path()));
    return notices;
}

std::vector<Message> recoverOverwrittenWork(const std::string& projectPath)
{
    const auto exists
        = [&](const char* suffix) { return QFileInfo::exists(QString::fromStdString(projectPath + suffix)); };
    if (!exists("-backups") && !exists("-wal") && !exists("-journal") && listUnreportedLogs(projectPath).empty())
        return {};
    const Result<bool> isNeeded
        = Project::openToRead(projectPath).and_then([&](const Project& project) -> Result<bool> {
              UPROAR_TRY(backup, openOwnBackup(project));
              return !listUnreportedLogs(projectPath).empty() || lacksEdits(project, backup) == true;
          });
    if (isNeeded != true)
        return {};
    return Project::open(projectPath)
        .and_then([](Project project) {
            return project.check(Project::Depth::labels).and_then([&] { return recoverOverwrittenWork(project); });
        })
        .value_or(std::vector<Message>());
}

Result<> rereadMissingChats(Project& project, const Job& job)
{
    if (project.setting("assignee") != "")
        return {};
    UPROAR_TRY(recordings, project.recordings());
    for (const Recording& recording : recordings) {
        if (!recording.chat.exists() || recording.isLive() || project.hasChat(recording.chat.fingerprint) != false)
            continue;
        if (const Result<Chat> chat = readAgain(recording.chat))
            UPROAR_CHECK(project.saveChat(recording.chat.fingerprint, *chat, job));
    }
    return {};
}

std::vector<Message> reportSetAsideLogs(const std::string& projectPath)
{
    std::vector<Message> notices;
    for (const std::string& logPath : listUnreportedLogs(projectPath))
        notices.push_back(message("%1 has changed since a crash left its log behind, so the log was not applied. It "
                                  "has been moved to %2",
                                  projectPath, markLogReported(logPath)));
    return notices;
}

} // namespace uproar
