#include "media/video_file.h"
#include "workflow/file_names.h"
#include "workflow/library.h"
#include "workflow/reviewed.h"

#include <QFileInfo>

namespace uproar {
namespace {

/// An edit list counts in frames of one rate.
double editRateOf(std::span<const ReviewedRecording> recordings, const MomentRequest& request,
                  std::vector<Message>& warnings)
{
    std::optional<double> chosen = request.frameRate;
    for (const ReviewedRecording& recording : recordings) {
        const double rate = recording.videos.empty() || recording.moments.empty()
            ? 0
            : probeVideo(recording.videos.front().path).value_or(VideoInfo()).frameRate;
        if (rate < 1 || rate > 1000)
            continue;
        chosen = chosen.value_or(rate);
        if (std::abs(*chosen - rate) > 0.001 && !request.frameRate)
            warnings.push_back(
                message("\"%1\" has another frame rate, %2. Its times are given in that of the first video",
                        recording.name, withDecimals(rate, 3)));
    }
    if (request.format == MomentFormat::edl)
        warnings.push_back(message("An EDL does not state its frame rate. Open it at %1 frames a second",
                                   QByteArray::number(chosen.value_or(25), 'g', 5).toStdString()));
    return chosen.value_or(25);
}

Result<> writeEach(std::span<const ReviewedRecording> recordings, const MomentRequest& request, const Outputs& outputs,
                   Exported& exported)
{
    std::vector<std::string> names;
    for (const ReviewedRecording& recording : recordings)
        names.push_back(recording.name + std::string(momentFormatEndings[std::to_underlying(request.format)]));
    const bool isFile = request.recordings.size() == 1 && !QFileInfo(QString::fromStdString(request.output)).isDir()
        && !request.output.ends_with('/');
    UPROAR_TRY(paths, isFile ? std::vector{request.output} : outputs.inFolder(request.output, names));
    const auto textOf = request.format == MomentFormat::vtt ? webVttOf
        : request.format == MomentFormat::chapters          ? chaptersOf
                                                            : losslessCutOf;
    for (const auto& [path, recording] : std::views::zip(paths, recordings)) {
        if (recording.videos.size() > 1)
            exported.warnings.push_back(message("\"%1\" is in %2 parts, and its times count through all of them",
                                                recording.name, recording.videos.size()));
        UPROAR_CHECK(outputs.write(path, textOf(recording)));
    }
    exported.files = paths;
    return {};
}

Result<std::string> listOf(std::span<ReviewedRecording> recordings, const MomentRequest& request,
                           const std::string& title, std::vector<Message>& warnings)
{
    if (request.format == MomentFormat::moments)
        return momentTableOf(recordings);
    const double rate = editRateOf(recordings, request, warnings);
    for (ReviewedRecording& recording : recordings) {
        for (FilePart& video : recording.videos)
            video.path = makeRelativeMediaPath(video.path, request.output);
    }
    return request.format == MomentFormat::edl ? edlOf(recordings, title, rate) : otioOf(recordings, title, rate);
}

std::string titleOf(const MomentRequest& request, std::span<const Recording> recordings, const std::string& project)
{
    if (!request.title.empty())
        return request.title;
    if (recordings.size() == 1)
        return recordings.front().name;
    return project == defaultProjectPath() ? message("Stream report").shown() : stemOf(project);
}

} // namespace

Result<Exported> exportMoments(const Workspace& workspace, const MomentRequest& request, const Job& job)
{
    const bool isReport = request.format == MomentFormat::html || request.format == MomentFormat::pdf;
    const bool isFilm = request.format == MomentFormat::clips || request.format == MomentFormat::reel;
    UPROAR_CHECK(refuseAssignment(workspace.project));
    if (request.copies && (request.burnsBullets || request.format != MomentFormat::clips))
        return failure("Only single clips without bullets can be copied");
    UPROAR_TRY(outputs, Outputs::of(workspace.project, request.overwrites));
    if (request.format != MomentFormat::clips && !isForOneRecording(request.format))
        UPROAR_CHECK(outputs.check(request.output));
    UPROAR_TRY(recordings, workspace.project.recordings());
    std::erase_if(recordings,
                  [&](const Recording& recording) { return !std::ranges::contains(request.recordings, recording.id); });
    if (recordings.empty())
        return failure("%1 has no such recording to export", workspace.project.path());

    Exported exported;
    ReportBuilder report(workspace, exported.warnings);
    ClipExport clips(workspace, request, exported);
    std::vector<ReviewedRecording> chosen;
    const Job reading = job.part(0, isFilm ? 0.1 : 1);
    for (const auto& [index, recording] : std::views::enumerate(recordings)) {
        const Job step
            = reading.stepOf(message("Reading %1", recording.name), static_cast<std::size_t>(index), recordings.size());
        UPROAR_TRY(reviewed, job.isCancelled() ? cancelled() : readReviewed(workspace, recording, request, step));
        UPROAR_CHECK(isReport ? report.add(reviewed, step) : isFilm ? clips.add(reviewed, step) : Result<>());
        exported.moments += static_cast<int>(reviewed.chosen.moments.size());
        if (!isReport && !isFilm && recording.video.parts.size() == 1 && request.format != MomentFormat::moments)
            exported.warnings.push_back(message("\"%1\" is read on a mended clock, so other programs may place its "
                                                "moments differently. Clips are right",
                                                recording.name));
        chosen.push_back(std::move(reviewed.chosen));
    }

    if (exported.moments == 0 && !isFilm)
        exported.warnings.push_back(
            message(request.tag.empty() ? "No moment was chosen" : "No chosen moment has that tag"));
    const std::string title = titleOf(request, recordings, workspace.project.path());
    if (isFilm) {
        UPROAR_CHECK(clips.write(outputs, job.part(0.1, 1)));
    } else if (isForOneRecording(request.format)) {
        UPROAR_CHECK(writeEach(chosen, request, outputs, exported));
    } else {
        UPROAR_TRY(bytes,
                   isReport
                       ? report.finish(request, title).transform(request.format == MomentFormat::html ? htmlOf : pdfOf)
                       : listOf(chosen, request, title, exported.warnings));
        UPROAR_CHECK(outputs.write(request.output, bytes));
        exported.files = {request.output};
    }
    trimCache(workspace);
    return exported;
}

} // namespace uproar
