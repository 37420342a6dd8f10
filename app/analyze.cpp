#include "workflow/analyze.h"
#include "app/commands.h"
#include "workflow/library.h"

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runAnalyze(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(workspace, Workspace::open(arguments.project));
    if (arguments.adapt)
        UPROAR_CHECK(setAdapts(workspace.project, *arguments.adapt));
    UPROAR_TRY(recordings, workspace.project.recordings(Shelf::listed));
    Report report;
    QJsonArray analysed;
    for (const Recording& recording : recordings) {
        const Result<Analysis> analysis = prepare(
            workspace, recording, {job.stop, [&](const Progress& progress) {
                                       job.report(message("%1: %2", recording.name, progress.stage), progress.fraction);
                                   }});
        if (job.isCancelled())
            return cancelled();
        if (!analysis) {
            report.errors.push_back(analysis.error().message);
            continue;
        }
        QJsonObject entry = jsonOf(recording);
        entry[u"moments"] = static_cast<int>(analysis->moments.size());
        analysed.append(entry);
        report.warnings.append_range(analysis->warnings);
        report.lines.push_back(message("%1: moments: %2", recording.name, analysis->moments.size()).shown());
    }
    report.json = {{u"recordings"_s, analysed}};
    return report;
}

} // namespace uproar
