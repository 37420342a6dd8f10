#include "app/commands.h"
#include "workflow/assignments.h"
#include "workflow/restore.h"

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runMerge(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(merged, mergeProjects(arguments.project, arguments.paths, job));
    if (merged.projects == 0 && merged.errors.size() == 1)
        return std::unexpected(Error{merged.errors.front()});
    Report report{jsonOf(merged.changes), {summaryOf(merged.changes).shown()}, merged.warnings, merged.errors};
    report.json[u"recordings"] = merged.changes.recordings;
    return report;
}

} // namespace uproar
