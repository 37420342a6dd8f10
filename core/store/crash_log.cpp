#include "store/crash_log.h"

#include "store/backups.h"
#include "store/log_validation.h"
#include "store/place.h"

#include <QDateTime>
#include <QFileInfo>
#include <QRandomGenerator>
#include <QScopeGuard>

#include <sqlite3.h>

#include <thread>

#ifdef Q_OS_UNIX
#include <sys/file.h>
#endif

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace uproar {
namespace {

bool hasContent(const QString& path)
{
    return QFileInfo(path).size() > 0;
}

/// Leaves `file` locked exclusively if it is unused. A connection in WAL mode holds a shared lock while it is open.
FileUse lockIfUnused(const DatabaseFile& file)
{
    const auto start = std::chrono::steady_clock::now();
    for (;;) {
        const int sharedStatus = file.tryLock(SQLITE_LOCK_SHARED);
        if (sharedStatus == SQLITE_OK && file.tryLock(SQLITE_LOCK_RESERVED) == SQLITE_OK
            && file.tryLock(SQLITE_LOCK_EXCLUSIVE) == SQLITE_OK)
            return FileUse::unused;
        file.unlock();
        const auto elapsed = std::chrono::steady_clock::now() - start;
        if (sharedStatus != SQLITE_OK) {
            if (sharedStatus != SQLITE_BUSY || elapsed > 2s)
                return FileUse::shared; // the first statement waits for the lock, or reports the error
        } else if (file.size() == 0 || file.usesRollbackJournal() || QFile::exists(file.path() + u"-shm"_s)) {
            return FileUse::shared;
        } else if (elapsed > 3s) { // a window notices a move within about a second
            return FileUse::underFormerPath;
        }
        std::this_thread::sleep_for(std::chrono::microseconds(QRandomGenerator::global()->bounded(500, 3000)));
    }
}

/// A valid log is replaced by a copy of itself, since the process of a replaced file may still have it open.
Result<> validateOwnLog(const DatabaseFile& file, QStringView suffix)
{
    const QString logPath = file.path() + suffix;
    if (!hasContent(logPath)) {
        QFile::remove(logPath);
        return {};
    }
    UPROAR_TRY(isValid, isLogValidFor(file, logPath, suffix));
    return isValid ? copyWhole(logPath, logPath) : setLogAside(file.path().toStdString(), logPath.toStdString());
}

Result<> fetchLogFromFormerPath(const DatabaseFile& file, bool mayMoveLog)
{
    const QString formerPath = readLastWritePath(file);
    if (formerPath.isEmpty() || formerPath == file.path())
        return {};
    for (const QStringView suffix : logSuffixes) {
        const QString logPath = formerPath + suffix;
        const QString ownLogPath = file.path() + suffix;
        const QFileInfo log(logPath);
        const bool isCopy = QFile::exists(formerPath);
        // A copy that predates the log's last edit is not meant to have it.
        if (!log.isFile() || log.size() == 0 || hasContent(ownLogPath)
            || (isCopy && QFileInfo(file.path()).metadataChangeTime() < log.lastModified())
            || !copyWhole(logPath, ownLogPath))
            continue;
        const Result<bool> isValid = isLogValidFor(file, ownLogPath, suffix);
        if (isValid != true)
            QFile::remove(ownLogPath);
        else if (!isCopy && mayMoveLog)
            QFile::remove(logPath);
        UPROAR_CHECK(isValid);
    }
    return {};
}

} // namespace

Result<FileUse> reconcileCrashLogs(Database& database)
{
    const DatabaseFile file(database.connection);
    const QString walPath = file.path() + u"-wal"_s;
    // Serializes this function, so that two callers cannot mistake each other's locks for open connections.
    QFile mutex(walPath);
#ifdef Q_OS_UNIX
    if (mutex.open(QIODevice::ReadOnly))
        flock(mutex.handle(), LOCK_EX);
#endif
    const FileUse use = lockIfUnused(file);
    if (use != FileUse::unused) {
        if (hasContent(walPath) && file.usesRollbackJournal()) { // an open project has been overwritten in place
            UPROAR_CHECK(setLogAside(file.path().toStdString(), walPath.toStdString()));
            QFile::remove(file.path() + u"-shm"_s);
        }
        return use;
    }

    const auto unlock = qScopeGuard([&] { file.unlock(); });
    QFile::remove(file.path() + u"-shm"_s);
    for (const QStringView suffix : logSuffixes)
        UPROAR_CHECK(validateOwnLog(file, suffix));
    UPROAR_CHECK(fetchLogFromFormerPath(file, !database.isPrivate()));
    return use;
}

} // namespace uproar
