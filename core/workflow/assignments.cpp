#include "workflow/assignments.h"

#include "base/span_set.h"
#include "store/cache.h"
#include "workflow/pairing.h"
#include "workflow/recovered_work.h"
#include "workflow/restore.h"
#include "workflow/workspace.h"

#include <QDir>

namespace uproar {
namespace {

/// The assessor's earlier assignment, in place, since it may be open.
Result<Project> openEarlier(const Project& lead, const std::string& assessor, const std::string& path)
{
    {
        const Result<Project> earlier = Project::openToRead(path);
        const std::string assignee = earlier ? earlier->assignee().value_or("") : "";
        if (assignee.empty() || isSameFile(path, lead.path()) || lead.spellingOf(assignee).value_or("") != assessor
            || earlier->setting("study").value_or("") != lead.setting("study").value_or(""))
            return failure("%1 exists, and is not an assignment of %2 from this project. Choose another name", path,
                           assessor);
    }
    return Project::open(path);
}

/// Notes in the lead's project what the assessor is to watch.
Result<> noteRanges(Project& project, const AssignRequest& request)
{
    UPROAR_TRY(recordings, project.recordings());
    std::vector<Range> ranges;
    for (const Recording& recording : recordings) {
        if (recording.isLive()) {
            UPROAR_CHECK(spansOf(request.ranges, recording.id).empty() ? Result<>() : refuseLive(recording));
            continue;
        }
        for (const TimeSpan span :
             request.ranges.empty() ? united({recording.watchable()}) : spansOf(request.ranges, recording.id))
            ranges.push_back({recording.id, span});
    }
    if (ranges.empty())
        return failure("%1 has no recording to assign", project.path());
    if (project.setting("study") == "")
        UPROAR_CHECK(project.setSetting("study", newId()));
    if (project.setting(pseudonymSecretKey) == "")
        UPROAR_CHECK(project.setSetting(pseudonymSecretKey, newId() + newId()));
    UPROAR_CHECK(project.setRanges(request.assessor, ranges));
    UPROAR_TRY(before, project.study());
    Study study = before;
    if (request.isPilot)
        study.pilot.append_range(ranges);
    return project.save(study, before);
}

Result<Assigned> summaryOf(const Project& project, const std::string& assessor)
{
    UPROAR_TRY(recordings, project.recordings());
    UPROAR_TRY(ranges, project.rangesOf(assessor));
    Assigned assigned{.assessor = project.spellingOf(assessor).value_or(assessor)};
    for (const Recording& recording : recordings) {
        const MediaTime time = coveredTime(spansOf(ranges, recording.id));
        assigned.recordings += int{time > MediaTime{}};
        assigned.time += time;
        if (time > MediaTime{} && project.isExposed(recording.id, assessor) == true)
            assigned.warnings.push_back(message(
                "%1 has seen the scores or other labels of \"%2\", so their new labels on it will count as assisted",
                assigned.assessor, recording.name));
    }
    return assigned;
}

/// Their clocks differ, so they cannot be made one.
Result<> warnOfSharedParts(const Project& project, std::vector<Message>& warnings)
{
    UPROAR_TRY(recordings, project.recordings());
    std::map<std::string, const Recording*> holders;
    for (const Recording& recording : recordings) {
        for (const FilePart& file : recording.video.files()) {
            const Recording& first = *holders.try_emplace(file.fingerprint, &recording).first->second;
            if (first.video.fingerprint != recording.video.fingerprint)
                warnings.push_back(message(
                    R"("%1" and "%2" share a video file, which one project had joined or mended and the other not. Each keeps its own labels)",
                    first.name, recording.name));
        }
    }
    return {};
}

} // namespace

Result<Assigned> assign(Project& project, const AssignRequest& request, const Job& job)
{
    if (foldedName(request.assessor).empty())
        return failure("An assignment needs an assessor's name");
    UPROAR_TRY(assessor, project.spellingOf(request.assessor));
    UPROAR_TRY(assignee, project.assignee());
    if (!assignee.empty() && (assignee != assessor || !request.ranges.empty() || request.isPilot))
        return failure("%1 is the assignment of %2. Only the lead's project can assign other work", project.path(),
                       assignee);
    const QFileInfo output(QString::fromStdString(request.output));
    if (!output.dir().exists())
        return failure("%1: no such folder", output.path().toStdString());
    const bool isReissue = output.exists() && (!output.isFile() || output.size() > 0);
    UPROAR_TRY(target,
               isReissue ? openEarlier(project, assessor, request.output)
                         : Project::openCopy({}, Project::IfMissing::create));

    UPROAR_TRY(study, project.study());
    if (assignee.empty())
        UPROAR_CHECK(noteRanges(project, request));
    else
        UPROAR_CHECK(recoverOverwrittenWork(project));
    if (!isReissue)
        UPROAR_CHECK(target.becomeAssignment(project, assessor));
    UPROAR_CHECK(target.merge(project, job));
    if (target.isCopy())
        UPROAR_CHECK(target.saveCopy(request.output));

    UPROAR_TRY(assigned, summaryOf(project, assessor));
    assigned.isReissue = isReissue;
    if (!study.assessors.empty() && !std::ranges::contains(study.assessors, assessor, &Assessor::name))
        assigned.warnings.push_back(message("%1 was not one of the assessors, and has been added", assigned.assessor));
    return assigned;
}

Result<Merged> mergeProjects(const std::string& projectPath, std::span<const std::string> others, const Job& job)
{
    Merged merged;
    std::optional<Project> project;
    for (const std::string& path : others) {
        const Result<Project> other = Project::openToRead(path);
        if (other && !project) {
            UPROAR_TRY(opened, Project::open(projectPath, Project::IfMissing::create));
            UPROAR_CHECK(backUpOrWarn(project.emplace(std::move(opened)), merged.warnings));
        }
        const Result<Changes> changes = other.and_then([&](const Project& source) {
            return isSameFile(path, projectPath) ? Changes() : project->merge(source, job);
        });
        if (job.isCancelled())
            return cancelled();
        if (!changes) {
            merged.errors.push_back(changes.error().message);
            continue;
        }
        ++merged.projects;
        merged.warnings.append_range(reportSetAsideLogs(path));
        if (const std::string study = project->setting("study").value_or("");
            other->assignee() != "" && !study.empty() && other->setting("study") != study)
            merged.warnings.push_back(message(
                "%1 was assigned from another project. Restoring the last backup but one exactly undoes the merge",
                path));
        merged.changes.added += changes->added;
        merged.changes.changed += changes->changed;
        merged.changes.removed += changes->removed;
        merged.changes.recordings += changes->recordings;
        if (project->assignee() != "" || other->assignee() != "")
            continue; // an assignment is to hold no scores, and what is computed from its chat has pseudonyms
        const Cache cache = Cache::ofProject(projectPath);
        if (const Result<> copied = cache.takeIn(Cache::ofProject(path), job); !copied)
            merged.warnings.push_back(copied.error().message);
        UPROAR_TRY(removedChats, project->listRemovedChats());
        cache.removeEntriesOfChats(removedChats);
        if (!removedChats.empty())
            cache.removeUntaggedChatEntries();
    }
    if (!project)
        return merged;
    UPROAR_CHECK(rereadMissingChats(*project, job));
    if (merged.changes.recordings > 0)
        UPROAR_CHECK(warnOfSharedParts(*project, merged.warnings));
    UPROAR_CHECK(backUpOrWarn(*project, merged.warnings));
    return merged;
}

} // namespace uproar
