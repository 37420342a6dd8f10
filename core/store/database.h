#pragma once

// Private to this module.

#include "base/locked_files.h"
#include "store/database_file.h"
#include "store/project.h"

#include <QTemporaryDir>
#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include <chrono>
#include <functional>

namespace uproar {

class Database {
public:
    Database(std::string filePath, int flags);
    ~Database();
    /// A private file, `privateFile(*folder)`, that goes with this object. Messages call it `shownPath`.
    Database(std::string shownPath, std::unique_ptr<QTemporaryDir> folder);
    [[nodiscard]] static std::string privateFile(const QTemporaryDir& folder);
    [[nodiscard]] bool isPrivate() const { return temporaryFolder != nullptr; }

    /// Whether the file has been moved, or another has been saved over it. Writing would then ruin it.
    [[nodiscard]] bool isReplaced();

    /// What the exception means for the user. After damage, this connection writes no more.
    [[nodiscard]] Error explain(const SQLite::Exception& exception);

    /// Runs `work`, and turns SQLite's exceptions into a failure.
    template <class Work>
    auto attempt(Work work) -> Result<decltype(work())>
    {
        try {
            if constexpr (std::is_void_v<decltype(work())>)
                return work(), Result<>();
            else
                return work();
        } catch (const SQLite::Exception& exception) {
            return std::unexpected(explain(exception));
        }
    }

    /// The same inside a transaction, so that all of it happens or none. A checkpoint follows.
    Result<> write(const std::function<void()>& work);

    /// Moves the write-ahead log into the file and empties it, so that the file alone is complete. Waits up to
    /// `timeout` for readers of older states, and returns whether it succeeded.
    bool checkpoint(std::chrono::milliseconds timeout);

    /// Rewrites the file without the bytes of deleted rows, and empties the log.
    [[nodiscard]] Result<> vacuum();

    /// Bulk work: calls `writeItem` for each index below `count` in short transactions, with pauses that let edits in.
    [[nodiscard]] Result<> writeInBatches(std::size_t count, const Job& job,
                                          const std::function<void(std::size_t)>& writeItem);

    template <class... Values>
    [[nodiscard]] SQLite::Statement query(const std::string& sql, const Values&... values)
    {
        SQLite::Statement statement(connection, sql);
        SQLite::bind(statement, values...);
        return statement;
    }

    template <class... Values>
    int run(const std::string& sql, const Values&... values)
    {
        return query(sql, values...).exec();
    }

    /// Appends a revision to a table whose columns are id, counter, replica, deleted and then `values`.
    template <class... Values>
    void revise(const std::string& table, const std::string& id, bool deleted, const Values&... values)
    {
        std::string sql = "INSERT INTO " + table + " SELECT ?1, coalesce(max(counter), 0) + 1, ?, ?";
        for (std::size_t count = 0; count < sizeof...(values); ++count)
            sql += ", ?";
        run(sql + " FROM " + table + " WHERE id = ?1", id, replica, int{deleted}, values...);
    }

    std::string path;
    std::unique_ptr<QTemporaryDir> temporaryFolder;
    std::optional<LockedFile> lockedFile;
    SQLite::Database connection;
    std::optional<SQLite::Database> journal;
    bool isWriter = false; // of a project file itself, as opposed to a reader or a private copy
    bool hasLog = false; // a writer in WAL mode
    /// Orders this connection's revisions against others with the same counter. Copies of a file never share one.
    std::string replica = newId();

private:
    [[nodiscard]] Result<> commit(const std::function<void()>& work);
    [[nodiscard]] bool isLogEmpty() const;
    [[nodiscard]] bool hasMoved() const;
    [[nodiscard]] bool isOverwritten();
    void closeAssignment();

    /// The row of `file_state` as this connection last saw it, and where the file stores it.
    struct KnownState {
        std::int64_t dataVersion = 0;
        QByteArray generations;
        std::int64_t pageOffset = 0;
        int pageSize = 0;
        std::int64_t commitCount = 0;
    };
    const KnownState& refreshKnownState();
    std::optional<KnownState> m_knownState;
    std::int64_t m_maxCommitCount = 0;
};

[[nodiscard]] Result<std::unique_ptr<QTemporaryDir>> createTemporaryDirectory();

/// While it lives, every read sees the project as the first one did. It keeps nobody from writing, and can be nested.
class ReadLock {
public:
    explicit ReadLock(Database& database)
        : m_connection(database.connection)
    {
        m_connection.exec("SAVEPOINT reading");
    }
    ReadLock(const ReadLock&) = delete;
    ReadLock& operator=(const ReadLock&) = delete;
    ~ReadLock() { m_connection.tryExec("RELEASE reading"); }

private:
    SQLite::Database& m_connection;
};

/// Runs a prepared statement once more, with new values.
template <class... Values>
int runAgain(SQLite::Statement& statement, const Values&... values)
{
    statement.reset();
    SQLite::bind(statement, values...);
    return statement.exec();
}

[[nodiscard]] inline MediaTime timeIn(const SQLite::Column& column)
{
    return MediaTime(column.getInt64());
}

/// The first column of every row.
[[nodiscard]] inline std::vector<std::string> textsIn(SQLite::Statement rows)
{
    std::vector<std::string> texts;
    while (rows.executeStep())
        texts.push_back(rows.getColumn(0).getString());
    return texts;
}

/// Reads the columns id, recording, assessor, kind, start_time, end_time, category, note, blind and ruling.
[[nodiscard]] Mark markIn(const SQLite::Statement& row);

/// SQL for the `Shelf` of the recording `r`.
constexpr const char* shelfOfRecording = "coalesce((SELECT shelf FROM shelf_revisions WHERE recording = r.id ORDER BY "
                                         "counter DESC, replica DESC, id LIMIT 1), 0)";

[[nodiscard]] Error damageIn(const std::string& path);

/// The same UUID for the same text, on any machine.
[[nodiscard]] std::string idFrom(const std::string& text);

[[nodiscard]] std::string deriveMuteId(const std::string& kind, const std::string& text);

/// A table that merging and backups carry. Its first `keys` columns are its primary key.
struct SharedTable {
    std::string name;
    int keys = 3;
    bool namesRecording = false;

    [[nodiscard]] bool holdsRevisions() const { return name.ends_with("_revisions"); }
};

/// In the order of writing: no row comes before one without which it would mislead.
inline const std::array sharedTables{SharedTable{"assessor_revisions"},
                                     SharedTable{"category_revisions"},
                                     SharedTable{"rule_revisions"},
                                     SharedTable{"sync_revisions", 3, true},
                                     SharedTable{"range_revisions", 3, true},
                                     SharedTable{"exposures", 2, true},
                                     SharedTable{"role_revisions", 3, true},
                                     SharedTable{"region_revisions", 3, true},
                                     SharedTable{"shelf_revisions", 3, true},
                                     SharedTable{"mute_revisions"},
                                     SharedTable{"series_revisions", 3, true},
                                     SharedTable{"verdict_revisions", 3, true},
                                     SharedTable{"mark_revisions", 3, true},
                                     SharedTable{"snapshot_marks", 2, true},
                                     SharedTable{"snapshots", 1}};

/// Those, after the tables that they depend on: all that a backup holds.
[[nodiscard]] inline std::vector<std::string> labelTables()
{
    std::vector<std::string> tables{"settings", "recordings", "fingerprints"};
    for (const SharedTable& table : sharedTables)
        tables.push_back(table.name);
    return tables;
}

/// Fails unless the file is a project that this program can read. Gives whether its format is the current one.
[[nodiscard]] Result<bool> checkFormat(Database& database, bool mayBeEmpty);

/// Checks that the file is a project, and brings it up to the current format. An empty one is set up if `mayCreate`.
[[nodiscard]] Result<> prepareSchema(Database& database, bool mayCreate);

} // namespace uproar
