#include "app/commands.h"
#include "workflow/restore.h"

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runBackups(const Arguments& arguments, const Job& /*job*/)
{
    Report report;
    QJsonArray backups;
    for (const Backup& backup : backupsOf(arguments.project)) {
        backups.append(QJsonObject{{u"name"_s, text(backup.name)}, {u"labels"_s, backup.labels}});
        report.lines.push_back(message("%1  labels: %2", backup.name, backup.labels).shown());
    }
    if (backups.isEmpty()) {
        UPROAR_CHECK(Project::openToRead(arguments.project));
        report.lines = {message("There is no backup yet").shown()};
    }
    report.json = {{u"backups"_s, backups}};
    return report;
}

} // namespace uproar
