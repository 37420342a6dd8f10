// The ways to open a project, to check it and to write it elsewhere.

#include "store/crash_log.h"
#include "store/place.h"

#include <QFileInfo>
#include <QScopeGuard>

#include <sqlite3.h>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

Result<> checkIsFile(const std::string& path)
{
    const QFileInfo file(QString::fromStdString(path));
    if (!file.exists())
        return failure("%1: no such project. \"uproar add\" creates one", path);
    if (!file.isFile())
        return failure(file.isDir() ? "%1 is a folder, not a project" : "%1 is not a file", path);
    return {};
}

template <class How>
Result<std::unique_ptr<Database>> connect(const std::string& path, How how)
{
    try {
        return std::make_unique<Database>(path, std::move(how));
    } catch (const SQLite::Exception& exception) {
        return failure("Could not open the project %1: %2", path, exception.what());
    }
}

/// Returns whether the file is in WAL mode where that is unsafe, as after a copy from a local disk.
bool hasUnsafeJournalMode(const Database& database)
{
    const DatabaseFile file(database.connection);
    return file.size() > 0 && !file.usesRollbackJournal() && !supportsWal(file.path());
}

Result<> prepareForWriting(Database& database, bool mayCreate)
{
    UPROAR_TRY(use, reconcileCrashLogs(database));
    if (use == FileUse::underFormerPath)
        return failure("%1 was moved while it was open, and a program still uses it under its former name. Close that "
                       "program, and try again",
                       database.path);
    UPROAR_TRY(prepared, database.attempt([&]() -> Result<> {
        if (use == FileUse::unused && hasUnsafeJournalMode(database)) {
            database.connection.exec("PRAGMA locking_mode = EXCLUSIVE"); // WAL mode then needs no shared memory
            UPROAR_CHECK(checkFormat(database, mayCreate));
            database.connection.exec("PRAGMA journal_mode = DELETE; PRAGMA locking_mode = NORMAL");
        }
        return prepareSchema(database, mayCreate);
    }));
    return prepared;
}

/// Returns a connection that cannot write, or null if the file must be copied to be read.
Result<std::unique_ptr<Database>> connectToRead(const std::string& path)
{
    UPROAR_CHECK(checkIsFile(path));
    // Even a reader needs room for SQLite's shared memory, and labels must be able to leave a full disk.
    if (!checkPlace(path) || getStorageInfo(QString::fromStdString(path)).bytesAvailable() < 1 << 16)
        return nullptr;
    UPROAR_TRY(database, connect(path, SQLite::OPEN_READWRITE));
    UPROAR_TRY(use, reconcileCrashLogs(*database));
    if (use == FileUse::underFormerPath || (use == FileUse::unused && hasUnsafeJournalMode(*database)))
        return nullptr;
    UPROAR_CHECK(database->attempt([&] { database->connection.exec("PRAGMA query_only = ON"); }));
    return std::move(database);
}

/// Copies the file with its logs, byte for byte.
Result<> copyDatabaseFiles(const std::string& path, const QString& destination)
{
    UPROAR_TRY(database, connect(path, SQLite::OPEN_READONLY));
    const DatabaseFile file(database->connection);
    std::ignore = file.tryLock(SQLITE_LOCK_SHARED); // where it is granted, no rollback-mode writer can commit
    const auto unlock = qScopeGuard([&] { file.unlock(); });
    UPROAR_CHECK(file.copyTo(destination));
    for (const QStringView suffix : logSuffixes) {
        if (QFile::exists(file.path() + suffix))
            UPROAR_CHECK(copyWhole(file.path() + suffix, destination + suffix));
    }
    return {};
}

/// Copies through SQLite, since someone may be writing.
Result<> copyDatabase(Database& database, const std::string& destination)
{
    UPROAR_TRY(copied, database.attempt([&] {
        return checkFormat(database, false).transform([&](bool) {
            database.connection.backup(destination.c_str(), SQLite::Database::Save);
        });
    }));
    return copied;
}

} // namespace

Result<Project> Project::open(const std::string& path, IfMissing ifMissing)
{
    const bool mayCreate = ifMissing == IfMissing::create;
    if (!mayCreate || QFileInfo::exists(QString::fromStdString(path)))
        UPROAR_CHECK(checkIsFile(path));
    UPROAR_CHECK(checkPlace(path));
    UPROAR_TRY(connected, connect(path, SQLite::OPEN_READWRITE | (mayCreate ? SQLite::OPEN_CREATE : 0)));
    UPROAR_CHECK(prepareForWriting(*connected, mayCreate));
    Database& database = *connected;
    Project project(std::move(connected));
    // The file must name its new path before any edit can remain in a log there.
    const Result<bool> hasNewPath = database.attempt([&] {
        return database
            .query("SELECT 1 FROM file_state WHERE path != ?", DatabaseFile(database.connection).path().toStdString())
            .executeStep();
    });
    if (database.hasLog && hasNewPath == true && project.check(Depth::labels))
        std::ignore = database.write([] {}); // a full disk must not prevent opening
    return project;
}

Result<Project> Project::openToRead(const std::string& path)
{
    UPROAR_TRY(database, connectToRead(path));
    if (database) {
        UPROAR_TRY(isCurrent, database->attempt([&] { return checkFormat(*database, false); }));
        UPROAR_CHECK(isCurrent);
        if (*isCurrent)
            return Project(std::move(database));
    }
    return openCopy(path);
}

Result<Project> Project::openCopy(const std::string& path, IfMissing ifMissing)
{
    UPROAR_TRY(folder, createTemporaryDirectory());
    const bool isNew = ifMissing == IfMissing::create && !QFileInfo::exists(QString::fromStdString(path));
    if (!isNew) {
        const std::string copyPath = Database::privateFile(*folder);
        UPROAR_TRY(source, connectToRead(path));
        UPROAR_CHECK(source ? copyDatabase(*source, copyPath)
                            : copyDatabaseFiles(path, QString::fromStdString(copyPath)));
    }
    UPROAR_TRY(database, connect(path, std::move(folder)));
    UPROAR_CHECK(prepareForWriting(*database, isNew));
    return Project(std::move(database));
}

Result<> Project::saveCopy(const std::string& path) const
{
    UPROAR_TRY(folder, createTemporaryDirectory());
    const std::string whole = Database::privateFile(*folder);
    UPROAR_CHECK(m_database->attempt([&] { m_database->run("VACUUM INTO ?", whole); }));
    // The log may hold the last edits of a project that was moved away from this path.
    if (QFileInfo(QString::fromStdString(path + "-wal")).size() > 0)
        return failure("%1 is in use, or its log %1-wal has been left behind. Choose another name", path);
    return copyWhole(QString::fromStdString(whole), QString::fromStdString(path));
}

bool Project::isCopy() const
{
    return m_database->isPrivate();
}

Result<> Project::check(Depth depth) const
{
    // In place of a table, a number checks the whole file, and stops after that many faults.
    UPROAR_TRY(isSound, m_database->attempt([&] {
        return std::ranges::all_of(
            depth == Depth::labels ? labelTables() : std::vector<std::string>{"1"}, [&](const std::string& table) {
                return m_database->connection.execAndGet("PRAGMA quick_check(" + table + ')').getString() == "ok";
            });
    }));
    return isSound ? Result<>() : std::unexpected(damageIn(path()));
}

} // namespace uproar
