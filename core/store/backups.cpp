#include "store/backups.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>
#include <QSaveFile>
#include <QTimeZone>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

constexpr QStringView nameFormat = u"yyyy-MM-dd'T'HHmmss.zzz'Z'";

/// Lists the backups' file names, newest first. The times in the names are only as reliable as the clock was.
constexpr QLatin1StringView orderFileName("order");

QDir getBackupDirectory(const std::string& projectPath)
{
    return {QString::fromStdString(projectPath + "-backups")};
}

/// SQLite keeps the logs beside the target of a symbolic link.
QDir getLogDirectory(const std::string& projectPath)
{
    const QString target = QFileInfo(QString::fromStdString(projectPath)).canonicalFilePath();
    return getBackupDirectory(target.isEmpty() ? projectPath : target.toStdString());
}

std::vector<std::string> listPaths(const QDir& directory, const QString& pattern)
{
    std::vector<std::string> paths;
    for (const QString& name : directory.entryList({pattern}, QDir::Files, QDir::Name))
        paths.push_back(directory.filePath(name).toStdString());
    return paths;
}

/// Creates `directory`, and returns a file name in it that has the present time between `prefix` and `suffix`.
QString makeUnusedName(const QDir& directory, const QString& prefix, const QString& suffix)
{
    directory.mkpath(directory.absolutePath());
    for (QDateTime time = QDateTime::currentDateTimeUtc();; time = time.addMSecs(1)) {
        if (QString name = prefix + time.toString(nameFormat) + suffix; !directory.exists(name))
            return name;
    }
}

/// Newest first. Backups that the order file lacks predate it, and follow by name.
QStringList listBackupNames(const QDir& directory)
{
    QFile orderFile(directory.filePath(orderFileName));
    const QStringList order
        = orderFile.open(QIODevice::ReadOnly) ? QString::fromUtf8(orderFile.readAll()).split(u'\n') : QStringList();
    QStringList names = directory.entryList({u"[0-9]*T*Z.uproar"_s}, QDir::Files, QDir::Name | QDir::Reversed);
    std::ranges::stable_sort(names, {},
                             [&](const QString& name) { return std::ranges::find(order, name) - order.begin(); });
    return names;
}

Result<> writeOrder(const QDir& directory, const QStringList& names)
{
    QSaveFile file(directory.filePath(orderFileName));
    if (file.open(QIODevice::WriteOnly) && file.write(names.join(u'\n').toUtf8()) >= 0 && file.commit())
        return {};
    return failure("Could not save %1: %2", file.fileName().toStdString(), file.errorString().toStdString());
}

void thinOut(QDir directory)
{
    constexpr int newestKept = 12;
    constexpr int daysKept = 30;
    QSet<QString> days;
    int count = 0;
    for (const QString& name : listBackupNames(directory)) {
        const QString day = name.section(u'T', 0, 0);
        const bool isLastOfDay = !days.contains(day);
        days << day;
        if (++count > newestKept && (!isLastOfDay || days.size() > daysKept))
            directory.remove(name);
    }
}

} // namespace

std::chrono::sys_time<std::chrono::milliseconds> Backup::made() const
{
    QDateTime time = QDateTime::fromString(QString::fromStdString(name), nameFormat);
    time.setTimeZone(QTimeZone::UTC);
    return time.toStdSysMilliseconds();
}

std::vector<Backup> backupsOf(const std::string& projectPath, std::size_t most)
{
    std::vector<Backup> backups;
    const QDir directory = getBackupDirectory(projectPath);
    for (const QString& name : listBackupNames(directory)) {
        if (backups.size() == most)
            break;
        const QFileInfo file(directory, name);
        const std::string path = file.filePath().toStdString();
        if (const auto labels
            = Project::openToRead(path).and_then([](const Project& backup) { return backup.setting("labels"); }))
            backups.push_back({path, file.completeBaseName().toStdString(), QByteArrayView(*labels).toInt()});
    }
    return backups;
}

Result<> backUp(const Project& project)
{
    UPROAR_TRY(study, project.study());
    UPROAR_TRY(verdicts, project.verdicts());
    if (study == Study() && verdicts.empty())
        return {};
    UPROAR_TRY(state, project.stateOfLabels());
    for (const Backup& newest : backupsOf(project.path(), 1)) {
        const Result<Project> backup = Project::openToRead(newest.path);
        if (backup && backup->stateOfLabels().value_or("") == state)
            return {};
    }

    UPROAR_CHECK(project.check(Project::Depth::labels));
    const QDir directory = getBackupDirectory(project.path());
    directory.mkpath(directory.absolutePath());
    QLockFile lock(directory.filePath(u"order.lock"_s));
    lock.tryLock(std::chrono::seconds(20)); // a backup out of order is better than none
    UPROAR_TRY(copy, project.copyOfLabels());
    const QString name = makeUnusedName(directory, {}, u".uproar"_s);
    UPROAR_CHECK(writeOrder(directory, QStringList(name) + listBackupNames(directory)));
    UPROAR_CHECK(copy.saveCopy(directory.filePath(name).toStdString()));
    thinOut(directory);
    return {};
}

Result<std::string> saveRecoveredLabels(const std::string& projectPath, const Project& labels)
{
    const QDir directory = getBackupDirectory(projectPath);
    std::string path = directory.filePath(makeUnusedName(directory, u"recovered-"_s, u".uproar"_s)).toStdString();
    UPROAR_CHECK(labels.saveCopy(path));
    return path;
}

std::vector<std::string> listRecoveredLabels(const std::string& projectPath)
{
    return listPaths(getBackupDirectory(projectPath), u"recovered-*.uproar"_s);
}

std::vector<std::string> listLabelCopies(const std::string& projectPath)
{
    return listPaths(getBackupDirectory(projectPath), u"*.uproar"_s);
}

Result<> setLogAside(const std::string& projectPath, const std::string& logPath)
{
    const QDir directory = getLogDirectory(projectPath);
    const QString destination = directory.filePath(makeUnusedName(directory, u"stale-"_s, u".log.new"_s));
    if (QFile log(QString::fromStdString(logPath)); !log.rename(destination) && log.exists())
        return failure("Could not save %1: %2", destination.toStdString(), log.errorString().toStdString());
    return {};
}

std::vector<std::string> listUnreportedLogs(const std::string& projectPath)
{
    return listPaths(getLogDirectory(projectPath), u"stale-*.log.new"_s);
}

std::string markLogReported(const std::string& logPath)
{
    const std::string reportedPath = logPath.substr(0, logPath.rfind('.'));
    return QFile::rename(QString::fromStdString(logPath), QString::fromStdString(reportedPath)) ? reportedPath
                                                                                                : logPath;
}

void removeSetAsideLogs(const std::string& projectPath)
{
    for (const std::string& path : listPaths(getLogDirectory(projectPath), u"stale-*.log"_s))
        QFile::remove(QString::fromStdString(path));
}

} // namespace uproar
