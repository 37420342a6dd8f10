#include "workflow/analyze.h"

#include "workflow/analysis_bytes.h"
#include "workflow/backbone_weights.h"
#include "workflow/model_record.h"
#include "workflow/pipeline.h"
#include "workflow/stored_model.h"

namespace uproar {
namespace {

/// The number at the front goes up with any change to how an analysis is computed or written.
Result<std::string> keyOf(const Project& project, const Recording& recording, const std::optional<ModelVersion>& model,
                          Adapting adapting)
{
    UPROAR_TRY(backbone, model ? ModelRecord::of(*model).backbone : backboneOf(project));
    std::string names;
    for (const std::string& name : classNamesOf(backbone).value_or(std::vector<std::string>()))
        names += '|' + name;
    return "analysis-6|" + featuresKeyOf(recording) + '|' + (model ? model->id : "own|" + backbone.id())
        + (adapting == Adapting::yes ? "|adapting" : "") + names;
}

Adapting adaptingIn(const Project& project)
{
    return adapts(project) ? Adapting::yes : Adapting::no;
}

Result<Analysis> analysisUnder(const std::optional<ModelVersion>& version, Adapting adapting,
                               const Workspace& workspace, const Recording& recording, const Job& job,
                               const OnPartial& onPartial)
{
    UPROAR_CHECK(refuseLive(recording));
    UPROAR_TRY(key, keyOf(workspace.project, recording, version, adapting));
    if (const std::optional<std::string> cached = workspace.cache.read(key))
        return analysisFrom(*cached);
    UPROAR_TRY(detector, detectorOf(workspace.project, version));
    detector.adapting = adapting;
    UPROAR_TRY(chat, workspace.project.chat(recording));
    UPROAR_TRY(analysis, runPipeline(recording, chat, detector, workspace.cache, job, onPartial));
    if (const Result<> saved = workspace.cache.write(key, bytesOf(analysis)); !saved)
        analysis.warnings.push_back(saved.error().message);
    analysis.warnings.append_range(analysis.incidents);
    return std::move(analysis);
}

} // namespace

std::string featuresKeyOf(const Recording& recording)
{
    return recording.video.fingerprint + '|' + recording.chat.fingerprint + '|'
        + std::to_string(recording.sync.shift.count())
        + (recording.sync.points.empty() ? "" : ',' + recording.sync.pointsText())
        + (recording.sync.endsWithVideo ? "|ends" : "")
        + (recording.region.isWhole() ? "" : '|' + recording.region.text())
        + (recording.mutes == Mutes() ? "" : "|mutes " + recording.mutes.digest());
}

bool adapts(const Project& project)
{
    return project.setting("adapt") == "yes";
}

Result<> setAdapts(Project& project, bool adapts)
{
    return project.setSetting("adapt", adapts ? "yes" : "no");
}

Result<std::string> analysisKeyOf(const Project& project, const Recording& recording)
{
    UPROAR_TRY(version, activeVersion(project));
    return keyOf(project, recording, version, adaptingIn(project));
}

std::optional<Analysis> cachedAnalysis(const Workspace& workspace, const Recording& recording)
{
    const Result<std::string> key = analysisKeyOf(workspace.project, recording);
    return key ? workspace.cache.read(*key).transform(analysisFrom) : std::nullopt;
}

Result<Analysis> analyze(const Workspace& workspace, const Recording& recording, const Job& job,
                         const OnPartial& onPartial)
{
    UPROAR_TRY(version, activeVersion(workspace.project));
    return analysisUnder(version, adaptingIn(workspace.project), workspace, recording, job, onPartial);
}

Result<Analysis> analyzeWith(const std::optional<ModelVersion>& version, const Workspace& workspace,
                             const Recording& recording, const Job& job)
{
    return analysisUnder(version, Adapting::no, workspace, recording, job, {});
}

} // namespace uproar
