#include "app/commands.h"

#include <QGuiApplication>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

Result<Report> writeLabels(const Project& project, const Arguments& arguments, std::vector<std::string> recordings)
{
    const bool isChosen
        = !arguments.recordings.empty() || !arguments.channel.empty() || !(arguments.from + arguments.to).empty();
    if (isChosen && recordings.empty())
        return failure("%1 has no such recording to export", project.path());
    UPROAR_TRY(rows,
               exportLabels(project,
                            {static_cast<LabelFormat>(arguments.format), arguments.output, arguments.labels,
                             isChosen ? std::move(recordings) : std::vector<std::string>(), fromSeconds(arguments.bin),
                             arguments.frameRate, arguments.moments.overwrites}));
    return Report{.json = {{u"rows"_s, rows}, {u"output"_s, text(arguments.output)}},
                  .lines = {message("Rows written to %1: %2", arguments.output, rows).shown()}};
}

Report reportOf(const Exported& exported, const std::string& output)
{
    Report report{.warnings = exported.warnings};
    QJsonArray files;
    for (const std::string& file : exported.files)
        files.append(text(file));
    QJsonArray clips;
    for (const auto& [file, recording, wanted, real] : exported.clips) {
        clips.append(QJsonObject{{u"file"_s, text(file)},
                                 {u"recording"_s, text(recording)},
                                 {u"start"_s, toSeconds(real.begin)},
                                 {u"end"_s, toSeconds(real.end)},
                                 {u"moment_start"_s, toSeconds(wanted.begin)}});
        report.lines.push_back(message("%1 - %2  %3", clockText(real.begin, Precision::milliseconds),
                                       clockText(real.end, Precision::milliseconds), file)
                                   .shown());
    }
    report.json
        = {{u"rows"_s, exported.moments}, {u"output"_s, text(output)}, {u"files"_s, files}, {u"clips"_s, clips}};
    report.lines.push_back(message("Moments written to %1: %2", output, exported.moments).shown());
    return report;
}

} // namespace

Result<Report> runExport(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(workspace, Workspace::openToRead(arguments.project));
    UPROAR_TRY(recordings, chosenRecordings(workspace.project, arguments));
    MomentRequest request = arguments.moments;
    request.recordings.assign_range(recordings | std::views::transform(&Recording::id));
    if (arguments.format < labelFormatNames.size())
        return writeLabels(workspace.project, arguments, request.recordings);

    request.format = static_cast<MomentFormat>(arguments.format - labelFormatNames.size());
    request.output = arguments.output;
    request.frameRate = arguments.frameRate;
    qputenv("QT_QPA_PLATFORM", "offscreen"); // fonts need an application, but no display
    int count = 1;
    std::string name = "uproar";
    char* words = name.data();
    const QGuiApplication application(count, &words);
    UPROAR_TRY(exported, exportMoments(workspace, request, job));
    return reportOf(exported, arguments.output);
}

} // namespace uproar
