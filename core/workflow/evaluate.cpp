#include "workflow/evaluate.h"

#include "learn/evaluation.h"
#include "learn/learning.h"
#include "workflow/incumbent.h"

namespace uproar {

using Entry = Curriculum::Entry;

namespace {

struct Plan {
    std::vector<Lesson> judges;
    std::vector<Fold> folds;
};

bool hasEvents(std::span<const Lesson> lessons)
{
    return std::ranges::any_of(lessons, hasBothKinds, &Lesson::truth);
}

Message subjectOf(const Plan& plan, const EvaluateRequest& request, const Incumbent& active,
                  const Curriculum& curriculum)
{
    const bool isByChannel = request.choices.byChannel && hasChannels(plan.judges);
    if (request.folds)
        return message(plan.judges.size() == 1 ? "The model is Retrain, cross-validated on %1 blocks of one recording."
                           : isByChannel       ? "The model is Retrain, cross-validated in %1 folds by channel."
                                               : "The model is Retrain, cross-validated in %1 folds by recording.",
                       plan.folds.size());
    if (!active.model)
        return message("No model is active, so the model is the label-free one that each recording fits to itself.");
    if (std::ranges::none_of(plan.judges,
                             [&](const Lesson& lesson) { return active.hasStandIn(curriculum.recordingOf(lesson)); }))
        return message(plan.folds.size() == 1
                           ? "Model %1 is the active one, judged on the pinned recordings."
                           : "Model %1 is the active one, judged on labels that have taught it no ranking.",
                       active.number());
    const Message subject
        = message("Model %1 is the active one. Where it has learned from the labels, the scores are those of its test, "
                  "in which they were held out.",
                  active.number());
    return isByChannel && !active.wasTestedByChannel()
        ? message("%1 That test did not go by channel, which favours it over the rivals.", subject)
        : subject;
}

Result<Plan> planOf(Curriculum& curriculum, const EvaluateRequest& request, const Incumbent& active,
                    const std::string& path)
{
    const auto judgesWhere = [&](bool isPinned) {
        return [&, isPinned](const Entry& entry) {
            return entry.isPinned == isPinned && entry.judges()
                && (request.folds || active.canBeJudgedOn(entry.recording));
        };
    };
    for (const Entry& entry : curriculum.entries) {
        if (entry.isPinned && !request.folds && !judgesWhere(true)(entry))
            curriculum.passOverPinned(entry, active.number());
    }
    Plan plan{.judges = curriculum.lessonsWhere(judgesWhere(true))};
    if (!request.folds && hasEvents(plan.judges)) {
        plan.folds = {foldOf(curriculum.lessonsWhere(std::not_fn(&Entry::isPinned)), plan.judges)};
        return plan;
    }
    plan.judges = curriculum.lessonsWhere(judgesWhere(false));
    if (!hasEvents(plan.judges))
        return failure(request.folds ? "%1 has blind labels only on pinned recordings, which folds leave alone"
                                     : "The active model of %1 has learned from all its blind labels, and has no test "
                                       "scores for them as they are now. Evaluate in folds, or label a new recording",
                       path);
    const std::vector<Lesson> others
        = curriculum.lessonsWhere([&](const Entry& entry) { return !entry.isPinned && !judgesWhere(false)(entry); });
    plan.folds = foldsOf(plan.judges, others, request.folds.value_or(5), request.choices.byChannel);
    if (plan.folds.empty() && request.choices.byChannel)
        return failure("%1 needs blind labels on two channels for folds by channel", path);
    if (plan.folds.empty())
        return failure("%1 needs more than one blind label for an evaluation", path);
    if (plan.folds.front().tested.front().span != plan.folds.front().tested.front().lesson.whole())
        plan.judges = {plan.folds.front().tested.front().lesson};
    return plan;
}

} // namespace

Result<Evaluation> evaluate(const Workspace& workspace, const EvaluateRequest& request, const Job& job)
{
    const Project& project = workspace.project;
    UPROAR_TRY(curriculum, Curriculum::read(project, request.choices.snapshot));
    if (!hasEvents(curriculum.lessonsWhere(&Entry::judges)))
        return failure("%1 has nothing to evaluate on. It needs blind labels, and watched time between them",
                       project.path());
    UPROAR_TRY(active, Incumbent::of(project));
    if (active.problem && !request.folds)
        return std::unexpected(*active.problem);
    UPROAR_TRY(words, chooseWords(request.choices.vectors, active.model, job));
    curriculum.thinUnlabelled();
    UPROAR_TRY(backbone, backboneOf(project));
    UPROAR_CHECK(curriculum.load(workspace, {words.get(), backbone, request.choices.recipe.flips}, job));
    UPROAR_TRY(plan, planOf(curriculum, request, active, project.path()));

    UPROAR_TRY(labelFree, curriculum.detect(std::nullopt, plan.judges, workspace, job));
    const double share = request.folds ? 0.45 : 0;
    UPROAR_TRY(detections,
               request.folds ? crossValidate(plan.folds, {.recipe = request.choices.recipe}, job.part(0, share))
                             : active.detect(curriculum, plan.judges, workspace, job));
    UPROAR_TRY(evaluation,
               evaluateAgainstRivals(plan.folds,
                                     {{translatable("model"), detections}, {translatable("label-free"), labelFree}},
                                     curriculum.heat, request.choices.recipe, job.part(share, 1)));
    UPROAR_CHECK(curriculum.checkIntact());

    evaluation.method.insert(evaluation.method.begin(), subjectOf(plan, request, active, curriculum));
    evaluation.warnings = curriculum.warnings;
    return std::move(evaluation);
}

} // namespace uproar
