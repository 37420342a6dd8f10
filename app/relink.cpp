#include "workflow/relink.h"
#include "app/commands.h"
#include "workflow/pairing.h"
#include "workflow/typed_text.h"

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runRelink(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(project, Project::open(arguments.project));
    std::vector<Recording> linked;
    if (arguments.recording.empty()) {
        UPROAR_TRY(files, filesAmong(arguments.paths));
        UPROAR_TRY(found, relink(project, files, job));
        linked = found;
    } else {
        if (arguments.paths.size() != 1)
            return failure("With --recording, name one video");
        UPROAR_TRY(recordings, project.recordings());
        UPROAR_TRY(recording, RecordingNames(recordings).require(arguments.recording));
        UPROAR_TRY(copy, useCopy(project, recording, arguments.paths.front(), job));
        linked = {copy};
    }

    Report report{.lines = {message("Videos relinked: %1", linked.size()).shown()}};
    QJsonArray recordings;
    for (const Recording& recording : linked)
        recordings.append(jsonOf(recording));
    UPROAR_TRY(all, project.recordings());
    for (const Recording& recording : all) {
        if (isVideoMissing(recording))
            report.warnings.push_back(message("The video of \"%1\" is still missing", recording.name));
    }
    report.json = {{u"recordings"_s, recordings}};
    return report;
}

} // namespace uproar
