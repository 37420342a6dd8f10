#include "workflow/label_choice.h"

#include "workflow/workspace.h"

#include <QString>

namespace uproar {
namespace {

Result<std::vector<Snapshot>> snapshotsCalled(const Project& project, const std::string& name)
{
    UPROAR_TRY(snapshots, project.snapshots());
    std::erase_if(snapshots, [&](const Snapshot& snapshot) {
        return snapshot.id != name && foldedName(snapshot.name) != foldedName(name);
    });
    return snapshots;
}

Result<std::vector<Mark>> marksWithVerdicts(const Project& project)
{
    UPROAR_TRY(marks, project.marks({.withRulings = true}));
    UPROAR_TRY(verdicts, project.verdicts());
    if (verdicts.empty())
        return std::move(marks);
    UPROAR_TRY(recordings, project.recordings());
    std::map<std::string, std::vector<Verdict>> said;
    std::map<std::string, std::string> spellings;
    std::set<std::string> superseded; // marks that were verdicts in format 5
    for (Verdict& verdict : verdicts) {
        superseded.insert(verdict.id);
        if (!spellings.contains(verdict.author))
            spellings[verdict.author] = project.spellingOf(verdict.author).value_or(verdict.author);
        verdict.author = spellings[verdict.author];
        said[verdict.recording].push_back(verdict);
    }
    auto byId = byRecordingId(marks);
    std::vector<Mark> all;
    for (const Recording& recording : recordings) {
        std::vector<Mark> own = marksFrom(said[recording.id]);
        std::ranges::copy_if(byId[recording.id], std::back_inserter(own),
                             [&](const Mark& mark) { return !superseded.contains(mark.id); });
        std::ranges::sort(own, isBefore);
        all.append_range(std::views::as_rvalue(own));
    }
    return all;
}

} // namespace

std::vector<Mark> inRound(std::vector<Mark> marks, LabelChoice::Round round, const Study& study)
{
    if (round == LabelChoice::Round::all)
        return marks;
    return cutTo(marks, round == LabelChoice::Round::pilot ? Side::inside : Side::outside, study.pilot);
}

Result<ChosenLabels> chooseLabels(const Project& project, const LabelChoice& choice)
{
    if (!choice.snapshot.empty()) {
        UPROAR_TRY(called, snapshotsCalled(project, choice.snapshot));
        if (called.size() != 1)
            return failure(called.empty() ? "%1 has no snapshot \"%2\""
                                          : "%1 has several snapshots called \"%2\". Give its id",
                           project.path(), excerpt(choice.snapshot));
        const Snapshot& snapshot = called.front();
        UPROAR_TRY(marks, project.marksOf(snapshot));
        return ChosenLabels{std::move(marks), choice.vote.value_or(snapshot.vote), snapshot.name,
                            message("the snapshot \"%1\" of %2", snapshot.name, snapshot.created.substr(0, 10))};
    }
    UPROAR_TRY(study, project.study());
    UPROAR_TRY(marks, marksWithVerdicts(project));
    if (choice.round == LabelChoice::Round::pilot && study.pilot.empty())
        return failure("%1 has no pilot round", project.path());
    const std::array descriptions{study.pilot.empty() ? translatable("the current labels")
                                                      : translatable("the current labels, with the pilot round"),
                                  translatable("the pilot round"),
                                  translatable("the current labels, without the pilot round")};
    return ChosenLabels{
        inRound(choice.keepsLeftOut ? std::move(marks) : withoutGlances(withoutLeftOut(std::move(marks), study)),
                choice.round, study),
        choice.vote.value_or(study.vote),
        {},
        message(descriptions[std::to_underlying(choice.round)])};
}

Result<Snapshot> takeSnapshot(Project& project, const std::string& name, const Job& job)
{
    UPROAR_CHECK(refuseAssignment(project));
    const std::string tidy = QString::fromStdString(name).simplified().toStdString();
    if (tidy.empty())
        return failure("A snapshot needs a name");
    UPROAR_TRY(namesakes, snapshotsCalled(project, tidy));
    if (!namesakes.empty())
        return failure("%1 already has a snapshot \"%2\", and a snapshot never changes", project.path(), excerpt(tidy));
    UPROAR_TRY(chosen, chooseLabels(project, {.round = LabelChoice::Round::main}));
    if (chosen.marks.empty())
        return failure("%1 has no labels to freeze outside its pilot round", project.path());
    return project.add({.name = tidy, .vote = chosen.vote}, chosen.marks, job);
}

Result<std::set<std::string>> recordingsKeptBlind(const Project& project, const std::string& assessor)
{
    UPROAR_TRY(recordings, project.recordings());
    UPROAR_TRY(ranges, project.rangesOf(assessor));
    UPROAR_TRY(own, project.marks({.assessor = assessor}));
    std::set<std::string> blind;
    for (const Recording& recording : recordings) {
        if (hasBlindWork(assessor, recording.id, own, ranges) && project.isExposed(recording.id, assessor) != true)
            blind.insert(recording.id);
    }
    return blind;
}

} // namespace uproar
