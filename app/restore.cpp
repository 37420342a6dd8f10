#include "workflow/restore.h"
#include "app/commands.h"

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runRestore(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(restored, restore({arguments.project, arguments.name, arguments.exact}, job));
    Report report{jsonOf(restored.changes), {summaryOf(restored).shown()}, restored.warnings};
    report.json[u"backup"] = text(restored.backup);
    return report;
}

} // namespace uproar
