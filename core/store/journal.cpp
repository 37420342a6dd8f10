#include "store/journal.h"

#include "store/names.h"
#include "store/place.h"
#include "store/row.h"

#include <QDir>

namespace uproar {
namespace {

std::string journalOf(const std::string& projectPath)
{
    return projectPath + "-backups/journal";
}

constexpr const char* columns = "id, counter, replica, deleted, recording, assessor, kind, start_time, end_time, "
                                "category, note, blind, written, ruling";

constexpr const char* verdictColumns
    = "id, counter, replica, deleted, recording, author, decision, start_time, end_time, trimmed, tags, note, "
      "eruption_start, eruption_end, score, kind, reason, written";

SQLite::Database& openJournal(Database& database)
{
    if (!database.journal) {
        QDir().mkpath(QString::fromStdString(database.path + "-backups"));
        SQLite::Database journal(journalOf(database.path), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, 100);
        journal.exec(supportsWal(DatabaseFile(journal).path()) ? "PRAGMA journal_mode = WAL"
                                                               : "PRAGMA journal_mode = TRUNCATE");
        journal.exec(std::string("PRAGMA synchronous = NORMAL; CREATE TABLE IF NOT EXISTS edits (") + columns
                     + ", name, PRIMARY KEY (id)) WITHOUT ROWID");
        journal.exec(std::string("CREATE TABLE IF NOT EXISTS verdicts (") + verdictColumns
                     + ", PRIMARY KEY (id)) WITHOUT ROWID");
        database.journal = std::move(journal);
    }
    return *database.journal;
}

std::vector<RevisionId> readRevisionIds(SQLite::Statement rows)
{
    std::vector<RevisionId> revisions;
    while (rows.executeStep())
        revisions.push_back({rows.getColumn(0), rows.getColumn(1).getInt64(), rows.getColumn(2), rows.getColumn(3)});
    return revisions;
}

/// Returns no rows if there is no journal, or if it lacks the table.
std::vector<Row> readJournalRows(const std::string& projectPath, const std::string& query)
{
    std::vector<Row> rows;
    try {
        const SQLite::Database journal(journalOf(projectPath), SQLite::OPEN_READWRITE, 1000);
        for (SQLite::Statement row(journal, query); row.executeStep();)
            rows.push_back(rowIn(row));
    } catch (const SQLite::Exception&) {
        rows.clear();
    }
    return rows;
}

constexpr const char* allRevisions = "SELECT id, counter, replica, recording FROM mark_revisions UNION ALL "
                                     "SELECT id, counter, replica, recording FROM verdict_revisions";

} // namespace

void noteInJournal(Database& database, std::span<const Mark> marks)
{
    if (database.isPrivate() || marks.empty())
        return;
    try {
        SQLite::Database& journal = openJournal(database);
        SQLite::Transaction transaction(journal, SQLite::TransactionBehavior::IMMEDIATE);
        for (const Mark& mark : marks) {
            SQLite::Statement row
                = database.query(std::string("SELECT ") + columns
                                     + ", ? FROM mark_revisions WHERE id = ? ORDER BY counter DESC, replica DESC",
                                 mark.assessor, mark.id);
            SQLite::Statement note(journal, "REPLACE INTO edits VALUES (" + parameters(row.getColumnCount()) + ')');
            if (row.executeStep())
                bound(note, rowIn(row)).exec();
        }
        transaction.commit();
    } catch (const SQLite::Exception&) {
        database.journal.reset();
    }
}

void noteVerdictInJournal(Database& database, const std::string& verdictId)
{
    if (database.isPrivate())
        return;
    try {
        SQLite::Statement row
            = database.query(std::string("SELECT ") + verdictColumns
                                 + " FROM verdict_revisions WHERE id = ? ORDER BY counter DESC, replica DESC",
                             verdictId);
        SQLite::Statement note(openJournal(database),
                               "REPLACE INTO verdicts VALUES (" + parameters(row.getColumnCount()) + ')');
        if (row.executeStep())
            bound(note, rowIn(row)).exec();
    } catch (const SQLite::Exception&) {
        database.journal.reset();
    }
}

void clearJournal(Database& database)
{
    try {
        openJournal(database).exec("DELETE FROM edits; DELETE FROM verdicts");
    } catch (const SQLite::Exception&) {
        database.journal.reset(); // nor could it be replayed
    }
}

std::vector<RevisionId> listJournalRevisions(const std::string& projectPath)
{
    try {
        const SQLite::Database journal(journalOf(projectPath), SQLite::OPEN_READWRITE, 1000);
        std::vector<RevisionId> revisions
            = readRevisionIds({journal, "SELECT id, counter, replica, recording FROM edits"});
        if (journal.tableExists("verdicts"))
            revisions.append_range(readRevisionIds({journal, "SELECT id, counter, replica, recording FROM verdicts"}));
        return revisions;
    } catch (const SQLite::Exception&) {
        return {}; // there is none
    }
}

Result<std::vector<RevisionId>> Project::listRevisions() const
{
    return m_database->attempt([&] { return readRevisionIds(m_database->query(allRevisions)); });
}

Result<std::vector<RevisionId>> Project::findMissingRevisions(std::vector<RevisionId> revisions) const
{
    return m_database->attempt([&] {
        const ReadLock lock(*m_database);
        // A watched span keeps only the latest revision of each replica.
        SQLite::Statement isMissing
            = m_database->query(std::string("SELECT 1 FROM recordings WHERE id = ?4 AND NOT EXISTS (SELECT 1 FROM (")
                                + allRevisions + ") WHERE id = ?1 AND counter >= ?2 AND replica = ?3)");
        std::erase_if(revisions, [&](const RevisionId& revision) {
            return !bound(isMissing, {revision.id, revision.counter, revision.replica, revision.recording})
                        .executeStep();
        });
        return std::move(revisions);
    });
}

Result<int> Project::replayJournal(const std::string& projectPath)
{
    const std::vector<Row> rows = readJournalRows(projectPath, std::string("SELECT ") + columns + ", name FROM edits");
    const std::vector<Row> verdictRows = readJournalRows(projectPath, "SELECT * FROM verdicts");
    if (rows.empty() && verdictRows.empty())
        return 0;
    int replayed = 0;
    UPROAR_CHECK(m_database->write([&] {
        // Another project, or another person's assignment, may have had this file's name before.
        SQLite::Statement insert = m_database->query(
            std::string("INSERT OR IGNORE INTO mark_revisions (") + columns + ") SELECT " + parameters(14)
            + " WHERE ?5 IN (SELECT id FROM recordings) AND ?6 = coalesce((SELECT value FROM settings WHERE key = "
              "'assignee'), ?6)");
        Names assessors(*m_database, "assessor");
        for (const Row& row : rows) {
            const auto* name = std::get_if<std::string>(&row.back());
            if (bound(insert, row).exec() == 0)
                continue;
            ++replayed;
            if (name != nullptr && !name->empty()) // they may be newer than the backup too
                assessors.ensureAssessor(*name);
        }
        for (const Row& row : verdictRows) {
            SQLite::Statement insertVerdict
                = m_database->query(std::string("INSERT OR IGNORE INTO verdict_revisions (") + verdictColumns
                                    + ", comment) SELECT " + parameters(static_cast<int>(row.size()))
                                    + ", '' WHERE ?5 IN (SELECT id FROM recordings) AND NOT EXISTS (SELECT 1 FROM "
                                      "settings WHERE key = 'assignee')");
            replayed += bound(insertVerdict, row).exec();
        }
    }));
    return replayed;
}

} // namespace uproar
