#include "workflow/restore.h"

#include "workflow/recovered_work.h"
#include "workflow/sources.h"

#include <QDateTime>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

Result<Chat> salvageChat(const Result<Project>& damaged, const SourceFile& file)
{
    if (damaged && damaged->hasChat(file.fingerprint) == true) {
        if (Result<Chat> chat = damaged->chat({.chat = file}); chat && chat->end() == file.end)
            return chat;
    }
    return readAgain(file);
}

Result<> salvageModels(Project& project, const Project& damaged)
{
    UPROAR_TRY(versions, damaged.models());
    for (const ModelVersion& version : versions) {
        UPROAR_TRY(model, damaged.model(version.number));
        UPROAR_CHECK(project.add(version, model));
    }
    return {};
}

Result<> salvage(Project& project, const std::string& damagedPath, Restored& restored, const Job& job)
{
    const Result<Project> damaged = Project::openToRead(damagedPath);
    const bool hasLabels = damaged && damaged->check(Project::Depth::labels)
        && damaged->copyOfLabels().and_then([&](const Project& labels) { return project.merge(labels, job); });
    UPROAR_CHECK(project.replayJournal(damagedPath));
    if (!hasLabels)
        restored.warnings.push_back(message("Labels made in the window since the backup have been recovered, but not "
                                            "any later import, merge or set-up"));
    if ((!damaged || !salvageModels(project, *damaged)) && project.setting("active model") != "")
        restored.warnings.push_back(message("Backups hold no models, so the model must be trained again"));

    UPROAR_TRY(recordings, project.recordings());
    for (const Recording& recording : recordings) {
        if (!recording.chat.exists())
            continue;
        if (const Result<Chat> chat = salvageChat(damaged, recording.chat))
            UPROAR_CHECK(project.saveChat(recording.chat.fingerprint, *chat, job));
        else
            restored.warnings.push_back(
                message("The chat of \"%1\" is lost (%2). Add its file again, or merge a project that has it",
                        recording.name, chat.error().message));
    }
    return {};
}

Result<> warnOfSkipped(const Project& project, const Project& backup, Restored& restored)
{
    UPROAR_TRY(now, project.marks());
    UPROAR_TRY(then, backup.marks());
    std::ranges::sort(now, {}, &Mark::id);
    const auto skipped = std::ranges::count_if(then, [&](const Mark& old) {
        const auto found = std::ranges::lower_bound(now, old.id, {}, &Mark::id);
        return old.kind != MarkKind::watched && (found == now.end() || found->id != old.id || found->span != old.span);
    });
    if (skipped > 0)
        restored.warnings.push_back(message("Labels that were not brought back, because their assessors have "
                                            "assignments: %1. Going back exactly (--exact) includes them",
                                            skipped));
    return {};
}

Result<> rebuild(const std::string& path, const Backup& backup, Restored& restored, const Job& job)
{
    UPROAR_TRY(project, Project::openCopy(backup.path));
    UPROAR_CHECK(project.check(Project::Depth::everything));
    UPROAR_CHECK(salvage(project, path, restored, job));
    UPROAR_TRY(marks, project.marks({.withRulings = true}));
    restored.changes.added = static_cast<int>(marks.size());

    const QString from = QString::fromStdString(path);
    const QString aside = from + QDateTime::currentDateTimeUtc().toString(u"'-damaged-'yyyy-MM-dd'T'HHmmss.zzz'Z'");
    if (QFile::exists(from))
        restored.damagedFile = aside.toStdString();
    for (const QString& ending : {u"-wal"_s, u"-shm"_s, u"-journal"_s, u""_s}) {
        if (QFile::exists(from + ending) && !QFile::rename(from + ending, aside + ending))
            return failure("Could not move the damaged %1 aside", path);
    }
    return project.saveCopy(path);
}

} // namespace

Result<> backUpOrWarn(Project& project, std::vector<Message>& warnings)
{
    UPROAR_CHECK(project.check(Project::Depth::labels));
    UPROAR_TRY(notices, recoverOverwrittenWork(project)); // or the new backup would bury it
    warnings.append_range(notices);
    UPROAR_CHECK(project.eraseRemovedChats()); // resumes an erasure that was interrupted
    if (const Result<> done = backUp(project); !done)
        warnings.push_back(message("No backup was made: %1", done.error().message));
    return {};
}

Result<Restored> restore(const RestoreRequest& request, const Job& job)
{
    UPROAR_CHECK(checkPlace(request.project));
    const std::vector<Backup> backups = backupsOf(request.project);
    const auto chosen
        = request.backup.empty() ? backups.begin() : std::ranges::find(backups, request.backup, &Backup::name);
    if (chosen == backups.end())
        return failure(backups.empty() ? "%1 has no backup" : "%1 has no backup \"%2\"", request.project,
                       excerpt(request.backup));
    Restored restored{.backup = chosen->name};

    job.report(message("Checking the project"), 0);
    if (QFileInfo::exists(QString::fromStdString(request.project))) {
        Result<Project> project = Project::open(request.project);
        const Result<> sound
            = project.and_then([](const Project& opened) { return opened.check(Project::Depth::everything); });
        if (sound) {
            UPROAR_TRY(backup, Project::openCopy(chosen->path)); // the next backup may push this one out
            UPROAR_CHECK(backUp(*project));
            UPROAR_TRY(changes, project->revertTo(backup, request.isExact));
            restored.changes = changes;
            UPROAR_CHECK(backUp(*project));
            if (!request.isExact)
                UPROAR_CHECK(warnOfSkipped(*project, backup, restored));
            return restored;
        }
        if (!sound.error().isDamage)
            return std::unexpected(sound.error());
    }
    UPROAR_CHECK(rebuild(request.project, *chosen, restored, job));
    return restored;
}

Message summaryOf(const Changes& changes)
{
    return message(changes.recordings > 0
                       ? "Labels and watched spans added: %1. Changed: %2. Removed: %3. Recordings added: %4."
                       : "Labels and watched spans added: %1. Changed: %2. Removed: %3.",
                   changes.added, changes.changed, changes.removed, changes.recordings);
}

Message summaryOf(const Restored& restored)
{
    return message(restored.damagedFile.empty() ? "Restored the backup %1. %2"
                                                : "Restored the backup %1. %2 The damaged file is now %3.",
                   restored.backup, summaryOf(restored.changes), restored.damagedFile);
}

} // namespace uproar
