#include "app/commands.h"

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runSnapshot(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(project,
               arguments.name.empty() ? Project::openToRead(arguments.project) : Project::open(arguments.project));
    if (!arguments.name.empty())
        UPROAR_CHECK(takeSnapshot(project, arguments.name, job));
    UPROAR_TRY(all, project.snapshots());

    Report report;
    if (all.empty())
        report.lines = {message("There is no snapshot yet").shown()};
    QJsonArray snapshots;
    for (const Snapshot& snapshot : all) {
        snapshots.append(QJsonObject{{u"id"_s, text(snapshot.id)},
                                     {u"name"_s, text(snapshot.name)},
                                     {u"created"_s, text(snapshot.created)},
                                     {u"vote"_s, text(snapshot.vote.text())}});
        report.lines.push_back(snapshot.created + "  " + snapshot.name);
    }
    report.json = {{u"snapshots"_s, snapshots}};
    return report;
}

} // namespace uproar
