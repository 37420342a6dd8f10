#include "store/database.h"

#include <QFileInfo>
#include <QScopeGuard>
#include <QUuid>

#include <sqlite3.h>

#include <thread>

namespace uproar {

using namespace std::chrono_literals;

namespace {

/// SQLite's own handler backs off to 100 ms, and would sleep through the pauses that bulk work leaves.
int retryEveryMillisecond(void* /*context*/, int tries)
{
    std::this_thread::sleep_for(1ms);
    return tries < 20'000 ? 1 : 0;
}

} // namespace

std::string newId()
{
    return QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
}

std::string idFrom(const std::string& text)
{
    constexpr QUuid uproar(0x6b1f3c52, 0x8d0e, 0x4a77, 0x9c, 0x41, 0x2f, 0x5e, 0x70, 0xa3, 0xd8, 0x19);
    return QUuid::createUuidV5(uproar, QByteArrayView(text)).toString(QUuid::WithoutBraces).toStdString();
}

std::string foldedName(std::string_view name)
{
    return QString::fromUtf8(name).simplified().normalized(QString::NormalizationForm_KC).toCaseFolded().toStdString();
}

Database::Database(std::string filePath, int flags)
    : path(std::move(filePath))
    , connection(QFileInfo(QString::fromStdString(path)).absoluteFilePath().toStdString(), flags)
{
    lockedFile.emplace(DatabaseFile(connection).path().toStdString());
    sqlite3_busy_handler(connection.getHandle(), retryEveryMillisecond, nullptr);
}

Database::Database(std::string shownPath, std::unique_ptr<QTemporaryDir> folder)
    : path(std::move(shownPath))
    , temporaryFolder(std::move(folder))
    , connection(privateFile(*temporaryFolder), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
{
}

Database::~Database()
{
    if (isReplaced()) {
        if (hasMoved() && !DatabaseFile(connection).usesRollbackJournal()) // the log is still its own
            checkpoint(0ms);
        sqlite3_db_config(connection.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    } else if (isWriter) {
        checkpoint(0ms); // this connection may have been the reader that prevented another one's
        closeAssignment();
    }
}

/// An assignment is sent to others, so its last connection leaves it without a log and without its path.
void Database::closeAssignment()
{
    sqlite3_busy_handler(connection.getHandle(), nullptr, nullptr);
    if (attempt([this] { return query("SELECT 1 FROM settings WHERE key = 'assignee'").executeStep(); }) != true)
        return;
    connection.tryExec("PRAGMA journal_mode = DELETE"); // fails while another connection is open
    if (DatabaseFile(connection).usesRollbackJournal())
        connection.tryExec("UPDATE file_state SET path = '' WHERE path != ''");
}

bool Database::isLogEmpty() const
{
    return QFileInfo(DatabaseFile(connection).path() + QStringLiteral("-wal")).size() == 0;
}

bool Database::hasMoved() const
{
    int moved = 0;
    sqlite3_file_control(connection.getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

const Database::KnownState& Database::refreshKnownState()
{
    const std::int64_t dataVersion = connection.execAndGet("PRAGMA data_version").getInt64();
    if (!m_knownState || m_knownState->dataVersion != dataVersion) {
        SQLite::Statement row
            = query("SELECT generation || previous_generation, (rootpage - 1) * page_size, page_size, commit_count "
                    "FROM file_state, sqlite_schema, pragma_page_size WHERE name = 'file_state'");
        row.executeStep();
        m_knownState = {dataVersion, row.getColumn(0).getText(), row.getColumn(1).getInt64(), row.getColumn(2).getInt(),
                        row.getColumn(3).getInt64()};
        m_maxCommitCount = std::max(m_maxCommitCount, m_knownState->commitCount);
    }
    return *m_knownState;
}

bool Database::isOverwritten()
{
    const DatabaseFile file(connection);
    try {
        if (hasLog && file.usesRollbackJournal())
            return true;
        const KnownState known = refreshKnownState();
        if (known.commitCount < m_maxCommitCount)
            return true;
        // In WAL mode SQLite trusts its page cache until the log changes, so it does not notice a copy over the file.
        return hasLog && isLogEmpty() && !file.read(known.pageOffset, known.pageSize).contains(known.generations)
            && refreshKnownState().dataVersion == known.dataVersion;
    } catch (const SQLite::Exception&) {
        return false; // the file is damaged, or has not been migrated yet
    }
}

bool Database::isReplaced()
{
    return isWriter && (hasMoved() || isOverwritten());
}

Result<> Database::commit(const std::function<void()>& work)
{
    if (isReplaced())
        return failure("%1 has been replaced by another file. Open it again", path);
    return attempt([&] {
        SQLite::Transaction transaction(connection, SQLite::TransactionBehavior::IMMEDIATE);
        const bool startsGeneration = isWriter && isLogEmpty();
        work();
        // `isLogValidFor` compares the generations. The count puts this page into every log.
        if (startsGeneration)
            run("UPDATE file_state SET previous_generation = generation, generation = hex(randomblob(16))");
        if (isWriter)
            run("UPDATE file_state SET commit_count = commit_count + 1, path = ?",
                DatabaseFile(connection).path().toStdString());
        m_knownState.reset();
        transaction.commit();
        m_maxCommitCount += int{isWriter};
    });
}

Result<> Database::write(const std::function<void()>& work)
{
    // The checkpoint syncs the log before it touches the file, so a commit into an empty log need not. That halves the
    // syncs of an edit.
    const bool defersSync = hasLog && isLogEmpty();
    if (defersSync)
        connection.tryExec("PRAGMA wal_autocheckpoint = 0; PRAGMA synchronous = OFF");
    const Result<> committed = commit(work);
    if (defersSync)
        connection.tryExec("PRAGMA synchronous = EXTRA; PRAGMA wal_autocheckpoint = 1000");
    UPROAR_CHECK(committed);
    if (checkpoint(5ms) || !defersSync) // a short timeout, because the GUI thread commits edits
        return {};
    sqlite3_file* log = nullptr;
    sqlite3_file_control(connection.getHandle(), "main", SQLITE_FCNTL_JOURNAL_POINTER, static_cast<void*>(&log));
    if (log->pMethods->xSync(log, SQLITE_SYNC_NORMAL) != SQLITE_OK)
        return std::unexpected(explain(SQLite::Exception("", SQLITE_FULL)));
    return {};
}

bool Database::checkpoint(std::chrono::milliseconds timeout)
{
    // With a busy handler, SQLite would hold the write lock while it waits for readers.
    sqlite3* handle = connection.getHandle();
    sqlite3_busy_handler(handle, nullptr, nullptr);
    const auto restoreHandler = qScopeGuard([&] { sqlite3_busy_handler(handle, retryEveryMillisecond, nullptr); });
    for (const auto deadline = std::chrono::steady_clock::now() + timeout; hasLog && !isLogEmpty();) {
        const int status = sqlite3_wal_checkpoint_v2(handle, "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
        if (status != SQLITE_BUSY || std::chrono::steady_clock::now() >= deadline)
            return status == SQLITE_OK;
        std::this_thread::sleep_for(1ms);
    }
    return true;
}

Result<> Database::vacuum()
{
    m_knownState.reset();
    UPROAR_CHECK(attempt([&] { connection.exec("VACUUM"); }));
    return checkpoint(20s) ? Result<>() : std::unexpected(explain(SQLite::Exception("", SQLITE_BUSY)));
}

Result<std::unique_ptr<QTemporaryDir>> createTemporaryDirectory()
{
    auto directory = std::make_unique<QTemporaryDir>();
    if (!directory->isValid())
        return failure("Could not create a temporary folder: %1", directory->errorString().toStdString());
    return directory;
}

std::string Database::privateFile(const QTemporaryDir& folder)
{
    return folder.path().toStdString() + "/project";
}

Error damageIn(const std::string& path)
{
    return {.message = message("%1 is damaged, and has been left as it is. Restore a backup of it, in the window or "
                               "with \"uproar restore\"",
                               path),
            .isDamage = true};
}

Error Database::explain(const SQLite::Exception& exception)
{
    const int code = exception.getErrorCode();
    const int extended = exception.getExtendedErrorCode();
    if (code == SQLITE_NOTADB)
        return {.message = message("%1 is not an Uproar project, or its start is damaged", path), .isDamage = true};
    if (code == SQLITE_CORRUPT) {
        connection.tryExec("PRAGMA query_only = ON");
        return damageIn(path);
    }
    if (code == SQLITE_FULL || extended == SQLITE_IOERR_WRITE || extended == SQLITE_IOERR_SHMSIZE)
        return {message("Could not write %1: the disk is full or failing. What was saved before is safe. Free some "
                        "space, and try again",
                        isPrivate() ? privateFile(*temporaryFolder) : path)};
    if (code == SQLITE_BUSY)
        return {message("Another program has kept %1 locked for 20 s. Close it, and try again", path)};
    return {message("Could not use the project %1: %2", path, exception.what())};
}

Result<> Database::writeInBatches(std::size_t count, const Job& job, const std::function<void(std::size_t)>& writeItem)
{
    const Message stage = message("Saving to the project");
    for (std::size_t index = 0; index < count;) {
        if (job.isCancelled())
            return cancelled();
        if (index > 0 && !isPrivate())
            std::this_thread::sleep_for(2ms);
        job.report(stage, static_cast<double>(index) / static_cast<double>(count));
        UPROAR_CHECK(commit([&] {
            for (const auto until = std::chrono::steady_clock::now() + 10ms;
                 index < count && std::chrono::steady_clock::now() < until;)
                writeItem(index++);
        }));
    }
    if (count > 0)
        checkpoint(50ms);
    return {};
}

Project::Project(std::unique_ptr<Database> database)
    : m_database(std::move(database))
{
}

Project::Project(Project&&) noexcept = default;
Project& Project::operator=(Project&&) noexcept = default;
Project::~Project() = default;

const std::string& Project::path() const
{
    return m_database->path;
}

Result<std::string> Project::setting(const std::string& key) const
{
    return m_database->attempt([&] {
        SQLite::Statement row = m_database->query("SELECT value FROM settings WHERE key = ?", key);
        return row.executeStep() ? row.getColumn(0).getString() : std::string();
    });
}

Result<> Project::setSetting(const std::string& key, const std::string& value)
{
    return m_database->write([&] { m_database->run("REPLACE INTO settings VALUES (?, ?)", key, value); });
}

Result<std::int64_t> Project::changesByOthers() const
{
    return m_database->attempt([&] { return m_database->connection.execAndGet("PRAGMA data_version").getInt64(); });
}

bool Project::isReplaced() const
{
    return m_database->isReplaced();
}

void Project::checkpoint()
{
    if (!isReplaced())
        m_database->checkpoint(0ms);
}

} // namespace uproar
