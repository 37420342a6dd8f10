#include "workflow/label_import.h"

#include "exchange/label_file.h"
#include "workflow/file_names.h"
#include "workflow/label_placement.h"
#include "workflow/restore.h"
#include "workflow/typed_text.h"

#include <set>

namespace uproar {
namespace {

/// For each assessor and recording with no watched span in the file, nor in any `project`, one up to their last label.
Result<std::vector<Mark>> unsaidWatching(const LabelFile& file, const Project* project)
{
    std::map<std::pair<std::string, std::string>, Mark> unsaid;
    std::set<std::pair<std::string, std::string>> said;
    for (const Mark& mark : file.marks) {
        const std::pair key(mark.recording, foldedName(mark.assessor));
        if (mark.kind == MarkKind::watched && !isPresence(mark))
            said.insert(key);
        Mark& watched
            = unsaid
                  .try_emplace(key,
                               Mark{.recording = mark.recording, .assessor = mark.assessor, .kind = MarkKind::watched})
                  .first->second;
        watched.span.end = std::max(watched.span.end, mark.span.end);
        watched.blind = watched.blind && mark.blind;
    }
    std::vector<Mark> marks;
    for (const auto& [key, watched] : unsaid) {
        if (file.isCut || said.contains(key))
            continue;
        UPROAR_TRY(own,
                   project != nullptr ? project->marks({.recording = watched.recording, .assessor = watched.assessor})
                                      : std::vector<Mark>());
        if (watched.assessor.empty() || !std::ranges::contains(own, MarkKind::watched, &Mark::kind))
            marks.push_back(watched);
    }
    return marks;
}

bool hasOneRecording(const LabelFile& file)
{
    return std::ranges::all_of(file.marks,
                               [&](const Mark& mark) { return mark.recording == file.marks.front().recording; });
}

Result<> keepToAssignee(LabelFile& file, const std::string& path, const Project& project)
{
    UPROAR_TRY(assignee, project.assignee());
    const std::string own = foldedName(assignee);
    if (own.empty()
        || std::erase_if(file.marks, [&](const Mark& mark) { return foldedName(mark.assessor) != own; }) == 0)
        return {};
    if (file.marks.empty())
        return failure("%1 has no labels of %2, whose assignment %3 is", path, assignee, project.path());
    file.warnings.push_back(
        message("%1: only the rows of %2 were read, since this is their assignment", path, assignee));
    return {};
}

std::set<std::string> findUnnamedTracks(const LabelFile& file)
{
    std::set<std::string> tracks;
    for (const Mark& mark : file.marks) {
        if (mark.assessor.empty())
            tracks.insert(mark.id);
    }
    return tracks;
}

/// Handles `assessor` for a file that names everyone. Label Studio names an account, which two people's installations
/// may share, so the option replaces that name if it is the only one.
void overrideAssessor(LabelFile& file, const std::string& path, const std::string& assessor)
{
    std::set<std::string> named;
    for (const Mark& mark : file.marks)
        named.insert(foldedName(mark.assessor));
    if (file.hasTrackPerPerson && named.size() == 1) {
        for (Mark& mark : file.marks)
            mark.assessor = assessor;
    } else if (!named.empty() && named != std::set{foldedName(assessor)}) {
        file.warnings.push_back(message("%1 names its own assessors, so --assessor was not used", path));
    }
}

Result<> nameAssessors(LabelFile& file, const std::string& path, const ImportAnswers& answers)
{
    std::set<std::string> tracks = findUnnamedTracks(file);
    if (tracks.empty() && !foldedName(answers.assessor).empty())
        overrideAssessor(file, path, answers.assessor);
    const bool hasOneTrack = tracks.size() == 1;
    std::erase_if(tracks, [&](const std::string& track) { return answers.assessorByTrack.contains(track); });
    if (file.hasTrackPerPerson && !tracks.empty()) {
        if (hasOneTrack && answers.assessor.empty())
            return failure("%1 does not say who \"%2\" is. Name them with --assessor", path, excerpt(*tracks.begin()));
        if (!hasOneTrack && !answers.byTrack)
            return failure("%1 has the labels of several people, and does not say who \"%2\" is. Name each of them, as "
                           "in --assessor \"1=Ann,2=Bo\"",
                           path, excerpt(*tracks.begin()));
    }
    // Every installation of Label Studio has a "User 1".
    const std::string trackSuffix = file.hasTrackPerPerson ? " (" + stemOf(path) + ')' : std::string();
    for (Mark& mark : file.marks) {
        if (!mark.assessor.empty())
            continue;
        if (const auto named = answers.assessorByTrack.find(mark.id); named != answers.assessorByTrack.end())
            mark.assessor = named->second;
        else
            mark.assessor = answers.byTrack ? mark.id + trackSuffix : answers.assessor;
    }
    const auto unnamed
        = std::ranges::find_if(file.marks, [](const Mark& mark) { return foldedName(mark.assessor).empty(); });
    if (unnamed != file.marks.end())
        return failure("%1 does not say who labelled \"%2\". Name them with --assessor, or use --by-track if each "
                       "tier or observation is named after its assessor",
                       path, excerpt(unnamed->id));
    return {};
}

Result<> fillIn(LabelFile& file, const std::string& path, const ImportAnswers& answers, const RecordingNames& names)
{
    if (file.lacksFrameRate)
        return failure("%1 counts frames, and does not say at what rate. Give the frameRate of the Label Studio "
                       "project's Video tag with --fps; its default is 24",
                       path);
    if (!answers.recording.empty()) {
        UPROAR_CHECK(names.require(answers.recording));
        if (!hasOneRecording(file))
            return failure("%1 has labels of several recordings, so --recording cannot apply to it", path);
        for (Mark& mark : file.marks)
            mark.recording = answers.recording;
    }
    return nameAssessors(file, path, answers);
}

} // namespace

Result<ImportQuestions> questionsAbout(const Project& project, const std::string& path)
{
    UPROAR_TRY(file, readLabelFile(path));
    UPROAR_TRY(recordings, project.recordings());
    const RecordingNames names(recordings);
    ImportQuestions questions{.frameRate = file.lacksFrameRate, .hasTrackPerPerson = file.hasTrackPerPerson};
    if (!file.marks.empty() && hasOneRecording(file) && names.find(file.marks.front().recording) == nullptr)
        questions.recording = file.marks.front().recording.empty() ? path : file.marks.front().recording;
    for (Mark& mark : file.marks) {
        if (const Recording* recording = names.find(mark.recording))
            mark.recording = recording->id;
    }
    questions.tracks.assign_range(findUnnamedTracks(file));
    UPROAR_TRY(unsaid, unsaidWatching(file, &project));
    questions.watched = !unsaid.empty();
    return questions;
}

Result<Imported> importLabels(Project& project, const std::string& path, const ImportAnswers& answers, const Job& job)
{
    using enum ImportAnswers::Watched;
    UPROAR_TRY(file, readLabelFile(path, answers.frameRate));
    UPROAR_TRY(recordings, project.recordings());
    const RecordingNames names(recordings);
    UPROAR_CHECK(fillIn(file, path, answers, names));
    UPROAR_CHECK(placeMarks(file, path, project, recordings, answers.watched == all || answers.watched == untilLast));
    UPROAR_CHECK(keepToAssignee(file, path, project));

    UPROAR_TRY(unsaid, unsaidWatching(file, answers.watched == unanswered ? &project : nullptr));
    const auto recordingOf
        = [&](const Mark& mark) { return std::ranges::find(recordings, mark.recording, &Recording::id); };
    if (!unsaid.empty() && answers.watched == unanswered)
        file.warnings.push_back(message("%1 does not say what %2 watched of \"%3\", so only their labels count as "
                                        "seen. To say more, import it again with --watched all or --watched until-last",
                                        path, excerpt(unsaid.front().assessor), recordingOf(unsaid.front())->name));
    for (Mark& watched : unsaid) {
        if (answers.watched == all)
            watched.span.end = std::max(watched.span.end, recordingOf(watched)->watchable().end);
        if (answers.watched == all || answers.watched == untilLast)
            file.marks.push_back(watched);
    }
    std::erase_if(file.marks, isPresence);

    const int rows = static_cast<int>(file.marks.size());
    UPROAR_CHECK(backUpOrWarn(project, file.warnings));
    UPROAR_TRY(added, project.addNew(std::move(file.marks), job, file.precision));
    UPROAR_CHECK(backUpOrWarn(project, file.warnings));
    return Imported{added, rows - added, file.warnings};
}

bool isLabelFile(const std::string& path)
{
    return looksLikeLabelFile(path);
}

} // namespace uproar
