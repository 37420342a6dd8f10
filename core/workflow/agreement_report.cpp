#include "workflow/agreement_report.h"

#include "base/span_set.h"
#include "learn/lesson.h"
#include "workflow/analyze.h"
#include "workflow/coverage.h"
#include "workflow/stored_model.h"

#include <future>

namespace uproar {
namespace {

/// What the assessor was to watch, within the chosen round. A snapshot has no pilot round.
std::vector<Range> rangesIn(const LabelChoice& choice, std::span<const Range> pilot, std::span<const Range> assigned,
                            std::span<const Recording> recordings)
{
    std::vector<Range> ranges{{}}; // never none, which would mean everything
    for (const Recording& recording : recordings) {
        std::vector<TimeSpan> spans = coverageOf(recording, assigned, {}).assigned;
        if (choice.round == LabelChoice::Round::pilot)
            spans = spansOf(pilot, recording.id);
        else if (choice.round == LabelChoice::Round::main || !choice.snapshot.empty())
            spans = without(spans, spansOf(pilot, recording.id));
        for (const TimeSpan span : spans)
            ranges.push_back({recording.id, span});
    }
    return ranges;
}

Result<> addProgress(AgreementReport& report, const Project& project, const LabelChoice& choice,
                     std::span<const Mark> marks)
{
    UPROAR_TRY(study, project.study());
    UPROAR_TRY(recordings, project.recordings());
    std::map<std::string, std::vector<Mark>> byAssessor;
    for (const Assessor& assessor : choice.snapshot.empty() ? study.assessors : std::vector<Assessor>()) {
        if (assessor.isLeftOut)
            report.warnings.push_back(message("%1 is left out, by the set-up", assessor.name));
        else
            byAssessor.try_emplace(assessor.name);
    }
    for (const Mark& mark : marks) {
        if (!mark.isRuling && (mark.blind || byAssessor.contains(mark.assessor))) // an analyst is no assessor
            byAssessor[mark.assessor].push_back(
                {.recording = mark.recording, .kind = mark.kind, .span = mark.span, .blind = mark.blind});
    }
    for (auto& [name, own] : byAssessor) {
        AssessorProgress& progress = report.progress.emplace_back(name);
        for (const Mark& mark : own)
            (mark.blind ? progress.labels : progress.assistedLabels) += int{mark.kind == MarkKind::anomaly};
        own = groundTruthIn(std::move(own));
        UPROAR_TRY(assigned, project.rangesOf(name));
        for (const Coverage& coverage :
             coverageOf(recordings, rangesIn(choice, study.pilot, assigned, recordings), own)) {
            progress.assigned += coverage.assignedTime();
            progress.watched += coverage.seenTime();
        }
        if (progress.labels > 0 && !std::ranges::contains(own, MarkKind::watched, &Mark::kind))
            report.warnings.push_back(
                message("%1 has labels but no watched time, so what they left unmarked is unknown, and "
                        "cannot count against agreement",
                        name));
    }
    return {};
}

Result<std::map<std::string, Rating>> modelRatings(AgreementReport& report, const Workspace& workspace,
                                                   std::span<const Mark> truth, const Job& job)
{
    UPROAR_TRY(recordings, workspace.project.recordings());
    UPROAR_TRY(version, activeVersion(workspace.project));
    std::map<std::string, Rating> ratings;
    int unanalysed = 0;
    for (const std::span<const Mark> own : byRecording(truth)) {
        const auto recording = std::ranges::find(recordings, own.front().recording, &Recording::id);
        if (job.isCancelled())
            return cancelled();
        if (recording == recordings.end() || (version && std::ranges::contains(version->recordings, recording->id)))
            continue;
        std::optional<Analysis> analysis = cachedAnalysis(workspace, *recording);
        unanalysed += int{!analysis};
        if (!analysis)
            continue;
        ratings[recording->id]
            = {.seen = {{{}, recording->duration()}}, .labelled = united(detectionOf(std::move(*analysis)).flagged)};
    }

    if (ratings.empty() && unanalysed > 0)
        report.model = message("The model is left out until the recordings have been analysed.");
    else if (ratings.empty())
        report.model = message(truth.empty() ? "The model is left out, as there are no labels to compare it with."
                                             : "The model is left out, as it was trained on every labelled recording.");
    else if (version)
        report.model = message("Model %1 rates the analysed recordings that it was not trained on: %2 of %3. It is no "
                               "part of the group's figures.",
                               version->number, ratings.size(), report.recordings);
    else
        report.model = message("The model has been trained on no labels. It rates the analysed recordings, %1 of %2, "
                               "and is no part of the group's figures.",
                               ratings.size(), report.recordings);
    return ratings;
}

} // namespace

Result<AgreementReport> measureAgreement(const Workspace& workspace, const LabelChoice& choice,
                                         const AgreementSettings& settings, const Job& job)
{
    job.report(message("Measuring agreement"), 0);
    UPROAR_TRY(chosen, chooseLabels(workspace.project, choice));
    AgreementReport report{.settings = settings, .labels = chosen.description, .vote = chosen.vote};
    UPROAR_CHECK(addProgress(report, workspace.project, choice, chosen.marks));
    const std::vector<Mark> truth = groundTruthIn(std::move(chosen.marks));
    report.recordings = static_cast<int>(byRecording(truth).size());
    auto disagreements = std::async(std::launch::async, [&] { return disagreementsIn(truth, settings.tolerance); });
    UPROAR_TRY(model, modelRatings(report, workspace, truth, job));
    job.report(message("Measuring agreement"), 0.6);
    UPROAR_TRY(agreement, agreementOf(truth, settings, model));
    report.agreement = std::move(agreement);
    report.disagreements = disagreements.get();
    return report;
}

Result<Queue> queueFor(const Project& project, const std::string& assessor, LabelChoice::Round round,
                       MediaTime tolerance)
{
    UPROAR_TRY(chosen, chooseLabels(project, {.round = round}));
    UPROAR_TRY(blind, recordingsKeptBlind(project, assessor));
    Queue queue{disagreementsIn(groundTruthIn(std::move(chosen.marks)), tolerance)};
    queue.withheld = static_cast<int>(
        std::erase_if(queue.disagreements, [&](const Disagreement& one) { return blind.contains(one.recording); }));
    return queue;
}

} // namespace uproar
