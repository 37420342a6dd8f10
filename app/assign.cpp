#include "app/commands.h"
#include "workflow/assignments.h"
#include "workflow/typed_text.h"

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runAssign(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(project, Project::open(arguments.project));
    UPROAR_TRY(ranges, parseChoices(project, arguments.ranges));
    UPROAR_TRY(assigned, assign(project, {arguments.assessor, arguments.output, ranges, arguments.pilot}, job));
    return Report{.json = {{u"assessor"_s, text(assigned.assessor)},
                           {u"output"_s, text(arguments.output)},
                           {u"recordings"_s, assigned.recordings},
                           {u"seconds"_s, toSeconds(assigned.time)},
                           {u"reissued"_s, assigned.isReissue}},
                  .lines
                  = {message(assigned.isReissue ? "Updated %1 for %2, and kept their work. Recordings: %3. To watch: %4"
                                                : "Wrote %1 for %2. Recordings: %3. To watch: %4",
                             arguments.output, assigned.assessor, assigned.recordings, clockText(assigned.time))
                         .shown()},
                  .warnings = assigned.warnings};
}

} // namespace uproar
