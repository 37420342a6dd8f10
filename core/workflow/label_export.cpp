#include "workflow/label_export.h"

#include "exchange/writers.h"
#include "workflow/outputs.h"

#include <QDir>

namespace uproar {
namespace {

bool holdsGroundTruth(LabelFormat format)
{
    return format == LabelFormat::consensus || format == LabelFormat::matrix;
}

/// The marks that the format is made from.
std::vector<Mark> marksFor(const ExportRequest& request, ChosenLabels chosen)
{
    if (!holdsGroundTruth(request.format)) {
        std::erase_if(chosen.marks, std::mem_fn(&Mark::isRuling));
        return std::move(chosen.marks);
    }
    std::vector<Mark> truth = groundTruthIn(std::move(chosen.marks));
    if (request.format == LabelFormat::matrix)
        return truth;
    std::vector<Mark> agreed;
    for (const std::span<const Mark> own : byRecording(truth))
        agreed.append_range(consensusMarks(own, chosen.vote, request.bin, "consensus"));
    return agreed;
}

/// An ELAN file describes one recording.
Result<> writeElan(const std::string& output, std::span<const LabelledRecording> labelled, const Outputs& outputs)
{
    if (labelled.empty())
        return failure("There are no labels to write to %1", output);
    const auto writeDocument = [&](const std::string& path, LabelledRecording recording) {
        recording.videoPath = makeRelativeMediaPath(recording.videoPath, path);
        return outputs.write(path, elanDocumentOf(recording));
    };
    if (labelled.size() == 1 && !QDir(QString::fromStdString(output)).exists() && output.ends_with(".eaf"))
        return writeDocument(output, labelled.front());
    std::vector<std::string> names;
    for (const LabelledRecording& one : labelled)
        names.push_back(one.name + ".eaf");
    UPROAR_TRY(paths, outputs.inFolder(output, names));
    for (const auto& [path, one] : std::views::zip(paths, labelled))
        UPROAR_CHECK(writeDocument(path, one));
    return {};
}

} // namespace

Result<int> exportLabels(const Project& project, const ExportRequest& request)
{
    UPROAR_TRY(recordings, project.recordings());
    LabelChoice choice = request.labels;
    choice.keepsLeftOut = !holdsGroundTruth(request.format);
    UPROAR_TRY(chosen, chooseLabels(project, choice));
    if (!request.recordings.empty())
        std::erase_if(chosen.marks,
                      [&](const Mark& mark) { return !std::ranges::contains(request.recordings, mark.recording); });
    const VoteRule vote = chosen.vote;
    const std::vector<Mark> marks = marksFor(request, std::move(chosen));
    std::vector<LabelledRecording> labelled;
    for (const std::span<const Mark> own : byRecording(marks)) {
        if (const auto found = std::ranges::find(recordings, own.front().recording, &Recording::id);
            found != recordings.end())
            labelled.push_back({found->name, found->video.path, found->duration(), own});
    }

    UPROAR_TRY(outputs, Outputs::of(project, request.overwrites));
    const auto write = [&](std::string_view text) { return outputs.write(request.output, text); };
    switch (request.format) {
    case LabelFormat::labels:
    case LabelFormat::consensus:
        UPROAR_CHECK(write(labelTableOf(labelled)));
        break;
    case LabelFormat::boris:
        for (LabelledRecording& recording : labelled)
            recording.videoPath = makeRelativeMediaPath(recording.videoPath, request.output);
        UPROAR_CHECK(write(borisTableOf(labelled)));
        break;
    case LabelFormat::labelStudio:
        UPROAR_CHECK(write(labelStudioTasksOf(labelled, request.frameRate.value_or(usualFrameRate))));
        break;
    case LabelFormat::eaf:
        UPROAR_CHECK(writeElan(request.output, labelled, outputs));
        break;
    case LabelFormat::matrix:
        UPROAR_TRY(matrix, binMatrixOf(labelled, request.bin, vote));
        UPROAR_CHECK(write(matrix.text));
        return matrix.rows;
    }
    return static_cast<int>(marks.size());
}

} // namespace uproar
