#include "learn/learning.h"

#include "learn/history.h"
#include "learn/tuning.h"
#include "learn/weak_fitting.h"

namespace uproar {
namespace {

/// A few new labels must not overturn what many older ones chose.
bool mayChooseAnew(std::span<const Lesson> lessons, const Model* start)
{
    std::size_t events = 0;
    for (const Lesson& lesson : lessons)
        events += eventsIn(lesson.truth).size();
    return start == nullptr || !start->ranker || std::cmp_greater_equal(2 * events, start->ranker->events);
}

} // namespace

Result<Learned> learn(std::span<const Lesson> lessons, const Fitting& fitting, std::shared_ptr<const WordTable> words,
                      const Job& job)
{
    const Model before = fitting.start != nullptr ? *fitting.start : Model();
    const bool chooses = mayChooseAnew(lessons, fitting.start);
    const int delay = chooses ? chooseDelay(lessons, before.delaySeconds) : before.delaySeconds;

    Learned learned;
    Model& model = learned.model;
    {
        const TrainingSet set = normalSetOf(lessons, delay, fitting.recipe.flips, job);
        UPROAR_TRY(fitted, fitModel(set, fitting, job.part(0.05, 0.7)));
        learned = {fitted, static_cast<int>(set.targets.size()), heldOutLoss(fitted, set)};
    }
    model.delaySeconds = delay;
    model.words = std::move(words);

    UPROAR_TRY(heard, hear(lessons, model, job.part(0.7, 0.8)));
    if (chooses) {
        tuneReIa(model, heard);
    } else {
        model.action.threshold = before.action.threshold;
        model.audience.threshold = before.audience.threshold;
    }
    const bool fitsWeak
        = fitting.start == nullptr && !std::ranges::all_of(lessons, &std::vector<TimeSpan>::empty, &Lesson::somewhere);
    UPROAR_TRY(ranker, fitRanker(heard, delay, before.ranker, fitting.recipe.seed, job.part(0.8, fitsWeak ? 0.85 : 1)));
    model.ranker = std::move(ranker);
    UPROAR_TRY(weak,
               fitsWeak ? fitWeakDetector(heard, delay, Blending::ifItHelps, fitting.recipe.seed, job.part(0.85, 1))
                        : before.weak);
    model.weak = std::move(weak);
    if (fitting.effort == Fitting::Effort::thorough)
        giveHistory(model, lessons);
    return learned;
}

Result<Detections> detectWith(const Model& model, std::span<const Lesson> lessons, const Job& job)
{
    Detections detections;
    for (std::size_t index = 0; index < lessons.size(); ++index) {
        UPROAR_TRY(analysis,
                   analysisOf(*lessons[index].stream, model, job.stepOf(message("Testing"), index, lessons.size())));
        detections[lessons[index].recording] = detectionOf(std::move(analysis));
    }
    return detections;
}

Result<Detections> crossValidate(std::span<const Fold> folds, Fitting fitting, const Job& job)
{
    fitting.effort = Fitting::Effort::trial;
    fitting.onRound = {};
    Detections detections;
    for (std::size_t index = 0; index < folds.size(); ++index) {
        const Job step = job.stepOf(message("Testing, fold %1 of %2", index + 1, folds.size()), index, folds.size());
        UPROAR_TRY(learned, learn(folds[index].taught, fitting, nullptr, step));
        for (const Fold::Part& part : folds[index].tested) {
            UPROAR_TRY(analysis, analysisOf(*part.lesson.stream, learned.model, step.part(1, 1)));
            addPart(detections, part, detectionOf(std::move(analysis)));
        }
    }
    return detections;
}

} // namespace uproar
