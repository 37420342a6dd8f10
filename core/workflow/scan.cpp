#include "workflow/scan.h"

#include "workflow/backbone_weights.h"
#include "workflow/pipeline.h"
#include "workflow/quotes.h"
#include "workflow/sources.h"
#include "workflow/stored_model.h"
#include "workflow/syncing.h"

#include <QTemporaryDir>

namespace uproar {
namespace {

Result<Detector> detectorIn(const std::string& path)
{
    UPROAR_TRY(project, Project::openToRead(path));
    UPROAR_TRY(version, activeVersion(project));
    UPROAR_TRY(versions, project.models());
    if (versions.empty())
        return failure("%1 has no trained model. \"uproar train\" makes one", path);
    return detectorOf(project, version);
}

Result<Backbone> backboneFor(const ScanRequest& request, const Detector& detector, const Job& job)
{
    Backbone chosen = detector.backbone;
    if (!request.weights.empty()) {
        UPROAR_TRY(loaded, readBackbone(request.weights, request.backbone, job));
        chosen = loaded.backbone;
    } else if (request.backbone && request.backbone != chosen.kind) {
        UPROAR_TRY(installed, detector.model ? Backbone{*request.backbone} : newestBackbone(*request.backbone));
        chosen = installed;
    }
    if (detector.model && chosen.id() != detector.backbone.id())
        return failure("The model of %1 was trained on %2, and cannot use %3", request.modelProject,
                       detector.backbone.title(), chosen.title());
    return chosen;
}

} // namespace

Result<Analysis> scan(const ScanRequest& request, const Job& job)
{
    UPROAR_TRY(detector, request.modelProject.empty() ? Detector() : detectorIn(request.modelProject));
    UPROAR_TRY(backbone, backboneFor(request, detector, job));
    detector.backbone = backbone;
    detector.adapting = request.adapts ? Adapting::yes : Adapting::no;
    detector.decides = request.decides;
    std::vector<Message> warnings;
    UPROAR_TRY(video, request.video.empty() ? SourceFile() : examineVideo(request.video, job, warnings));
    UPROAR_TRY(chat, request.chat.empty() ? ChatSource() : examineChatFile(request.chat, request.answers, job));
    const Alignment alignment
        = request.offset ? Alignment{{*request.offset}} : alignmentOf(video, chat.file, chat.chat.origin);
    const Recording recording{.video = video, .chat = chat.file, .sync = alignment.sync, .region = request.region};
    if (recording.duration() > longestRecording)
        return failure("With that offset, %1 is longer than the limit of %2 hours", request.chat,
                       longestRecording.count());
    recording.sync.applyTo(chat.chat);

    const QTemporaryDir scratch; // holds the action features, which would otherwise fill the memory of a long scan
    if (!scratch.isValid())
        return failure("Could not create a temporary folder: %1", scratch.errorString().toStdString());
    UPROAR_TRY(analysis, runPipeline(recording, chat.chat, detector, Cache(scratch.path().toStdString()), job, {}));
    analysis.warnings.append_range(analysis.incidents);
    analysis.warnings.append_range(chat.chat.warnings);
    analysis.warnings.append_range(warnings);
    analysis.warnings.append_range(alignment.notes);
    analysis.warnings.append_range(alignment.warnings);
    if (!request.modelProject.empty() && !detector.model)
        analysis.warnings.push_back(message(
            "None of the models of %1 is active, so the stream was scored without labels", request.modelProject));
    if (request.redactsComments) {
        const QuoteSelector selector(std::move(chat.chat), {}, ViewerNames::redacted);
        for (std::vector<Moment>* moments : {&analysis.moments, &analysis.candidates}) {
            for (Moment& moment : *moments)
                moment.typicalComment = selector.selectTypicalComment(moment);
        }
    }
    return std::move(analysis);
}

} // namespace uproar
