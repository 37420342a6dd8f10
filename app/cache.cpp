#include "app/commands.h"
#include "workflow/library.h"

#include <format>

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runCache(const Arguments& arguments, const Job& /*job*/)
{
    UPROAR_TRY(workspace, Workspace::open(arguments.project));
    if (arguments.limit)
        UPROAR_CHECK(setCacheLimit(workspace.project, *arguments.limit));
    const double size = trimCache(workspace, {});
    const double limit = cacheLimitOf(workspace.project);
    return Report{
        .json = {{u"size"_s, jsonOf(size)}, {u"limit"_s, limit}},
        .lines
        = {message("The cache holds %1 GB of at most %2 GB", withDecimals(size, 3), std::format("{}", limit)).shown()}};
}

} // namespace uproar
