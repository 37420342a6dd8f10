#include "workflow/workspace.h"

#include "base/locked_files.h"
#include "table/byte_file.h"

#include <QDir>
#include <QStandardPaths>

using namespace Qt::StringLiterals;

namespace uproar {

Result<Workspace> Workspace::open(const std::string& path, Project::IfMissing ifMissing)
{
    UPROAR_TRY(project, Project::open(path, ifMissing));
    return Workspace{std::move(project), Cache::ofProject(path)};
}

Result<Workspace> Workspace::openToRead(const std::string& path)
{
    UPROAR_TRY(project, Project::openToRead(path));
    return Workspace{std::move(project), Cache::ofProject(path)};
}

Result<> refuseAssignment(const Project& project)
{
    UPROAR_TRY(assignee, project.assignee());
    if (!assignee.empty())
        return failure("%1 is the assignment of %2. That is done in the lead's project", project.path(), assignee);
    return {};
}

Result<> refuseLive(const Recording& recording)
{
    if (recording.isLive())
        return failure("\"%1\" is still being recorded. That can be done once it has ended", recording.name);
    return {};
}

std::string dataFolder()
{
    const QString folder = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/uproar"_s;
    QDir().mkpath(folder);
    return folder.toStdString();
}

std::string defaultProjectPath()
{
    return dataFolder() + "/default.uproar";
}

bool isProjectPath(const std::string& path)
{
    if (QString::fromStdString(path).endsWith(u".uproar", Qt::CaseInsensitive) || isLockedByProcess(path))
        return true;
    const auto file = openForReading(path);
    return file && (*file)->read(15) == "SQLite format 3";
}

} // namespace uproar
