#include "workflow/incumbent.h"

#include "learn/figures.h"
#include "workflow/analyze.h"
#include "workflow/model_record.h"
#include "workflow/stored_model.h"

#include <ranges>

namespace uproar {

namespace {

/// `then` exceeds `heldOut` by what the parent had memorised. That is taken out of `now` as far as `now` still follows
/// `then`, by the slope between their logarithms.
Curve movedOn(const Curve& heldOut, const Curve& then, Curve now)
{
    const auto logOf = [](float score) { return std::log(std::fmax(score, 0.0F) + 1e-6F); };
    const auto logs = then | std::views::transform(logOf) | std::ranges::to<Curve>();
    const float middle = mean(logs);
    double shared = 0;
    double spread = 1e-9;
    for (std::size_t second = 0; second < now.size(); ++second) {
        shared += (logs[second] - middle) * logOf(now[second]);
        spread += (logs[second] - middle) * (logs[second] - middle);
    }
    const auto slope = static_cast<float>(std::clamp(shared / spread, 0.0, 1.0));
    for (std::size_t second = 0; second < now.size(); ++second)
        now[second] *= std::exp(slope * (logOf(heldOut[second]) - logs[second]));
    return now;
}

} // namespace

Result<Incumbent> Incumbent::of(const Project& project)
{
    UPROAR_TRY(active, activeVersion(project));
    Incumbent incumbent;
    const Result<std::optional<Model>> loaded = loadModel(project, active);
    if (!loaded)
        incumbent.problem = loaded.error();
    if (!loaded || !active)
        return incumbent;
    UPROAR_TRY(provenance, Provenance::of(project, active));
    UPROAR_TRY(versions, project.models());
    incumbent.version = active;
    incumbent.model = *loaded;
    incumbent.provenance = std::move(provenance);
    int next = active->number;
    for (const ModelVersion& version : std::views::reverse(versions)) {
        if (version.number != next)
            continue;
        UPROAR_TRY(heldOut, heldOutOf(project, version));
        for (auto& [features, detection] : heldOut)
            incumbent.m_standIns.try_emplace(features, std::move(detection), incumbent.m_line.size());
        incumbent.m_line.push_back(version);
        next = ModelRecord::of(version).parent;
    }
    return incumbent;
}

bool Incumbent::hasLearned(const Recording& recording) const
{
    return model && (model->ranker || model->weak) && provenance.knowsLabelsOf(recording);
}

bool Incumbent::hasStandIn(const Recording& recording) const
{
    return m_standIns.contains(featuresKeyOf(recording));
}

bool Incumbent::wasTestedByChannel() const
{
    return std::ranges::any_of(m_line, [](const ModelVersion& one) { return ModelRecord::of(one).wasByChannel; });
}

Result<Detections> Incumbent::detect(const Curriculum& curriculum, std::span<const Lesson> lessons,
                                     const Workspace& workspace, const Job& job) const
{
    Detections detections;
    for (std::size_t index = 0; index < lessons.size(); ++index) {
        const Lesson& lesson = lessons[index];
        const auto scoresOf = [&](const std::optional<ModelVersion>& one) {
            return curriculum.detect(one, {&lesson, 1}, workspace,
                                     job.stepOf(message("Scoring with the active model"), index, lessons.size()));
        };
        const auto found = m_standIns.find(featuresKeyOf(curriculum.recordingOf(lesson)));
        if (found == m_standIns.end()) {
            UPROAR_TRY(own, scoresOf(version));
            detections.merge(own);
            continue;
        }
        Detection& detection = detections[lesson.recording] = found->second.detection;
        if (detection.score.size() != lesson.truth.size())
            return failure("%1: model %2 is damaged. Retrain it", workspace.project.path(), number());
        if (found->second.source == 0)
            continue;
        UPROAR_TRY(then, scoresOf(m_line[found->second.source]));
        UPROAR_TRY(now, scoresOf(version));
        detection.score = movedOn(detection.score, then[lesson.recording].score, now[lesson.recording].score);
        detection.flagged = peaksOf(detection.score, now[lesson.recording]);
    }
    return detections;
}

} // namespace uproar
