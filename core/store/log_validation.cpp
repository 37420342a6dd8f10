#include "store/log_validation.h"

#include "store/database.h"
#include "store/place.h"

#include <QUrl>

#include <format>
#include <map>

namespace uproar {
namespace {

/// The row of the table `file_state`. All fields are empty before format 7, and where the row cannot be read.
struct FileState {
    std::string generation;
    std::string previousGeneration;
    std::string path;
};

/// Returns a URI by which SQLite reads `file` without its log and without locking.
std::string makeImmutableUri(const DatabaseFile& file)
{
    return "file:" + QUrl::toPercentEncoding(file.path(), "/").toStdString() + "?immutable=1";
}

/// Runs `query` on a new connection to `uri`, and returns a default value if SQLite fails.
template <class Query>
auto queryOrDefault(const std::string& uri, Query query) -> std::invoke_result_t<Query, SQLite::Database&>
{
    try {
        SQLite::Database connection(uri, SQLite::OPEN_READWRITE | SQLite::OPEN_URI);
        connection.exec("PRAGMA trusted_schema = OFF");
        return query(connection);
    } catch (const SQLite::Exception&) {
        return {};
    }
}

FileState readFileState(SQLite::Database& connection)
{
    // After an interrupted checkpoint the header may count more pages than the file has. This pragma tolerates that.
    connection.exec("PRAGMA writable_schema = ON");
    SQLite::Statement row(connection, "SELECT generation, previous_generation, path FROM file_state");
    return row.executeStep() ? FileState{row.getColumn(0), row.getColumn(1), row.getColumn(2)} : FileState();
}

bool passesIntegrityCheck(SQLite::Database& connection)
{
    return connection.execAndGet("PRAGMA integrity_check(1)").getString() == "ok";
}

/// Returns whether the main database has all the users' work of the one at `storedUri`. This detects changes that left
/// `file_state` alone: those by another SQLite client, and those in formats before 7.
bool containsWorkOf(SQLite::Database& connection, const std::string& storedUri)
{
    SQLite::Statement attach(connection, "ATTACH ? AS stored");
    attach.bind(1, storedUri);
    attach.exec();
    std::map<std::string, std::string> conditions{{"recordings", "id = s.id"},
                                                  {"chats", "fingerprint = s.fingerprint"},
                                                  {"models", "id = s.id"},
                                                  {"snapshots", "id = s.id"},
                                                  {"exposures", "recording = s.recording AND assessor = s.assessor"}};
    for (const SharedTable& table : sharedTables) {
        if (table.holdsRevisions())
            conditions[table.name] = "id = s.id AND replica = s.replica AND counter >= s.counter";
    }
    return std::ranges::none_of(textsIn({connection, "SELECT name FROM stored.sqlite_schema"}), [&](const auto& table) {
        return conditions.contains(table)
            && SQLite::Statement(connection,
                                 std::format("SELECT 1 FROM stored.{0} AS s WHERE NOT EXISTS (SELECT 1 FROM main.{0} "
                                             "WHERE {1})",
                                             table, conditions[table]))
                   .executeStep();
    });
}

} // namespace

Result<bool> isLogValidFor(const DatabaseFile& file, const QString& logPath, QStringView suffix)
{
    const bool isWal = suffix == u"-wal";
    if (file.size() == 0 || (isWal && file.usesRollbackJournal()))
        return !isWal; // SQLite discards the journal of a database whose creation was interrupted
    UPROAR_TRY(directory, createTemporaryDirectory());
    const std::string replayedPath = Database::privateFile(*directory);
    UPROAR_CHECK(file.copyTo(QString::fromStdString(replayedPath)));
    UPROAR_CHECK(copyWhole(logPath, QString::fromStdString(replayedPath) + suffix));

    const std::string storedUri = makeImmutableUri(file);
    const FileState stored = queryOrDefault(storedUri, readFileState);
    const FileState replayed = queryOrDefault(replayedPath, readFileState);
    const bool hasGeneration = !stored.generation.empty();
    // A write-ahead log leads at most one generation forward, and a rollback journal at most one back.
    if (hasGeneration && stored.generation != replayed.generation
        && (isWal ? stored.generation != replayed.previousGeneration
                  : stored.previousGeneration != replayed.generation))
        return false;

    const bool isReplayIntact = queryOrDefault(replayedPath, passesIntegrityCheck);
    if (isReplayIntact && queryOrDefault(replayedPath, [&](SQLite::Database& connection) {
            return containsWorkOf(connection, storedUri);
        }))
        return true;
    return (isReplayIntact || hasGeneration) && !queryOrDefault(storedUri, passesIntegrityCheck);
}

QString readLastWritePath(const DatabaseFile& file)
{
    return file.size() == 0 ? QString()
                            : QString::fromStdString(queryOrDefault(makeImmutableUri(file), readFileState).path);
}

} // namespace uproar
