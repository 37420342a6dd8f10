#include "app/commands.h"
#include "workflow/side_lanes.h"
#include "workflow/typed_text.h"

#include <format>

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runLane(const Arguments& arguments, const Job& /*job*/)
{
    UPROAR_TRY(project, Project::open(arguments.project));
    UPROAR_TRY(recordings, project.recordings());
    UPROAR_TRY(only,
               arguments.recording.empty() ? Recording() : RecordingNames(recordings).require(arguments.recording));
    Report report;
    if (!arguments.file.empty()) {
        UPROAR_TRY(done, importSeries(project, {arguments.file, arguments.name, only.id, true, arguments.answers}));
        report = {.json = {{u"rows"_s, done.rows}}, .lines = {done.summary.shown()}};
        if (done.unreadable > 0 && arguments.json) // which has no summary
            report.warnings.push_back(done.summary);
    }
    QJsonArray lanes;
    for (const Recording& recording : only.id.empty() ? recordings : std::vector{only}) {
        UPROAR_TRY(tables, project.seriesOf(recording.id));
        for (const Series& series : tables) {
            if (arguments.remove && series.name == arguments.name) {
                UPROAR_CHECK(project.setSeries(recording.id, {series.name}));
                continue;
            }
            const double total = std::ranges::fold_left(series.sums | std::views::values, 0.0, std::plus());
            lanes.append(QJsonObject{
                {u"recording"_s, text(recording.name)}, {u"name"_s, text(series.name)}, {u"total"_s, jsonOf(total)}});
            report.lines.push_back(
                message("%1: %2, %3 in all", recording.name, series.name, std::format("{:.10g}", total)).shown());
        }
    }
    report.json[u"lanes"] = lanes;
    return report;
}

} // namespace uproar
