#include "learn/evaluation.h"

#include "detect/score.h"
#include "learn/figures.h"
#include "learn/rivals.h"
#include "learn/tuning.h"
#include "learn/weak_fitting.h"

#include <numeric>
#include <ranges>

namespace uproar {
namespace {

/// One rival's `aligned` errors, on parts that it was not trained on.
struct RivalErrors {
    std::string name;
    Detections action;
    Detections audience;

    void add(const Fold::Part& part, const Curve& reI, const Curve& reA, int delaySeconds)
    {
        addPart(action, part, {aligned(reI, 0), {}});
        addPart(audience, part, {aligned(reA, delaySeconds), {}});
    }

    [[nodiscard]] Detections fused(float omega) const
    {
        Detections detections;
        for (const auto& [recording, errors] : action)
            detections[recording].score = fuse(omega, errors.score, audience.at(recording).score);
        return detections;
    }
};

constexpr std::array couplings{Coupling::mutual, Coupling::presenterToAudience, Coupling::none};
constexpr std::array kinds{FeatureRival::Kind::ltr, FeatureRival::Kind::vec};
using Rivals = std::array<RivalErrors, couplings.size() + kinds.size()>;

/// Leaves the fold's recordings out of `detections` if it has too few labels.
Result<> runWeakDetector(Detections& detections, const Fold& fold, const Model& model, int delay, unsigned seed,
                         const Job& job)
{
    UPROAR_TRY(heard, hear(fold.taught, model, job));
    UPROAR_TRY(detector, fitWeakDetector(heard, delay, Blending::never, seed, job));
    for (const Fold::Part& part : detector ? std::span(fold.tested) : std::span<const Fold::Part>()) {
        UPROAR_TRY(errors, errorsOf(*part.lesson.stream, model, job));
        const Heard tested{&part.lesson, std::move(errors.reI), std::move(errors.reA)};
        if (const Curve score = detector->score(tested.evidence(delay), part.lesson.stream->actionRow); !score.empty())
            addPart(detections, part, {score, {}});
    }
    return {};
}

Result<> runRivals(Rivals& rivals, Detections& weak, const Fold& fold, const Recipe& recipe, const Job& job)
{
    const int delay = chooseDelay(fold.taught, Model().delaySeconds);
    const TrainingSet set = normalSetOf(fold.taught, delay, recipe.flips, job);
    Model model;
    for (std::size_t index = 0; index < couplings.size(); ++index) {
        const Job step = job.stepOf({}, index, rivals.size());
        if (index == 0 || model.trained == bothBranches) { // with one branch there is nothing to couple
            const Fitting fitting{.effort = Fitting::Effort::trial, .recipe = recipe, .coupling = couplings[index]};
            UPROAR_TRY(fitted, fitModel(set, fitting, step));
            model = std::move(fitted);
        }
        if (index == 0)
            UPROAR_CHECK(runWeakDetector(weak, fold, model, delay, recipe.seed, step.part(1, 1)));
        for (const Fold::Part& part : fold.tested) {
            UPROAR_TRY(errors, errorsOf(*part.lesson.stream, model, step.part(1, 1)));
            if (couplings[index] == Coupling::none && part.lesson.stream->branches().action)
                std::ranges::fill(errors.reA, undefined); // the paper's LSTM has the picture alone
            rivals[index].add(part, errors.reI, errors.reA, delay);
        }
    }
    for (std::size_t index = couplings.size(); const FeatureRival::Kind kind : kinds) {
        const Job step = job.stepOf({}, index, rivals.size());
        const FeatureRival action(kind, {.action = true}, set, recipe.seed, step.part(0, 0.5));
        const FeatureRival audience(kind, {.audience = true}, set, recipe.seed, step.part(0.5, 1));
        for (const Fold::Part& part : fold.tested) {
            if (job.isCancelled())
                return cancelled();
            rivals[index].add(part, action.errorsOf(*part.lesson.stream), audience.errorsOf(*part.lesson.stream),
                              delay);
        }
        ++index;
    }
    return {};
}

/// Second t takes the comments from t + 8 to t + 22, as rival tools' curve does once it is moved back.
Curve heatCurveOf(const Curve& counts)
{
    const auto at = [&](std::size_t second) {
        return counts.begin() + static_cast<std::ptrdiff_t>(std::min(second, counts.size()));
    };
    Curve heat(counts.size());
    for (std::size_t second = 0; second < counts.size(); ++second)
        heat[second] = std::reduce(at(second + 8), at(second + 23));
    return heat;
}

std::vector<double> sweepOmega(const RivalErrors& clstm, std::vector<Lesson> judges)
{
    std::erase_if(judges, [](const Lesson& lesson) {
        return lesson.stream->branches() != bothBranches || !hasBothKinds(lesson.truth);
    });
    std::vector<double> aurocs(judges.empty() ? 0 : omegaSteps + 1);
    double totalSeconds = 0;
    for (const Lesson& lesson : judges)
        totalSeconds += countJudgedSeconds(lesson.truth);
    for (std::size_t step = 0; step < aurocs.size(); ++step) {
        const Detections detections = clstm.fused(static_cast<float>(step) / omegaSteps);
        for (const Lesson& lesson : judges)
            aurocs[step]
                += Ranking(scoredIn(detections.at(lesson.recording).score, lesson.truth, lesson.whole())).auroc()
                * countJudgedSeconds(lesson.truth) / totalSeconds;
    }
    return aurocs;
}

} // namespace

Result<Evaluation> evaluateAgainstRivals(std::span<const Fold> folds, std::vector<Contender> contenders,
                                         const std::map<std::string, Curve>& heat, const Recipe& recipe, const Job& job)
{
    Rivals rivals{
        {{"CLSTM"}, {"CLSTM-S"}, {"LSTM"}, {translatable("feature-level LTR")}, {translatable("feature-level VEC")}}};
    Detections weak;
    std::vector<Lesson> judges;
    for (std::size_t index = 0; index < folds.size(); ++index) {
        const Message stage = message("Training the rivals, fold %1 of %2", index + 1, folds.size());
        UPROAR_CHECK(runRivals(rivals, weak, folds[index], recipe, job.stepOf(stage, index, folds.size())));
        for (const Fold::Part& part : folds[index].tested) {
            if (!std::ranges::contains(judges, part.lesson.recording, &Lesson::recording))
                judges.push_back(part.lesson);
        }
    }

    Evaluation evaluation{.aurocByOmega = sweepOmega(rivals.front(), judges),
                          .recordings = static_cast<int>(judges.size())};
    std::vector<Contender> curves{{translatable("heat curve"), {}}, {translatable("elapsed time"), {}}};
    for (const Lesson& lesson : judges) {
        curves[0].detections[lesson.recording].score = heatCurveOf(heat.at(lesson.recording));
        Curve& elapsed = curves[1].detections[lesson.recording].score = Curve(lesson.truth.size());
        std::ranges::copy(std::views::iota(0, lesson.stream->seconds), elapsed.begin());
        evaluation.events += static_cast<int>(eventsIn(lesson.truth).size());
        evaluation.judged += std::chrono::seconds(std::ranges::count_if(lesson.truth, isKnown));
    }
    for (const RivalErrors& rival : rivals)
        curves.push_back({rival.name, rival.fused(Model().omega)});
    const bool hasWeak = weak.size() == judges.size();
    if (hasWeak)
        curves.push_back({"MIL", std::move(weak)});
    for (Contender& curve : curves) {
        for (auto& [recording, detection] : curve.detections)
            detection.flagged = peaksOf(detection.score, contenders.front().detections.at(recording));
        contenders.push_back(std::move(curve));
    }

    for (const Contender& contender : contenders) {
        if (job.isCancelled())
            return cancelled();
        evaluation.detectors.push_back(figuresOf(contender.name, judges, contender.detections));
    }
    findMistakes(evaluation, judges, contenders.front().detections);
    evaluation.method = {
        message("AUROC and average precision are means over recordings, weighted by judged time. The 95% intervals "
                "resample %1.",
                judges.size() >= fewestToResample ? message("recordings") : message("five-minute blocks")),
        message(
            "An alarm finds a labelled moment if it comes within %1 s. A detector that is only a curve raises as many "
            "alarms as the model, at its highest peaks.",
            alarmTolerance.count()),
        message("The paper's detectors learn from normal segments alone, and are judged by their errors at omega 0.5, "
                "smoothed and moved back by the chat's delay. LTR and VEC work on features here, not on pixels.")};
    evaluation.method.push_back(message(
        hasWeak ? "MIL, the multiple-instance detector, learns from weak labels, and from each ordinary label as a bag."
                : "MIL, the multiple-instance detector, is left out, since a fold has too few labels for it."));
    if (evaluation.aurocByOmega.empty())
        evaluation.method.push_back(message("No recording here has both video and chat, so LSTM, CLSTM-S and CLSTM are "
                                            "one network, and omega has no effect."));
    return evaluation;
}

} // namespace uproar
