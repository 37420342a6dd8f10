// Copying the labels out of a project, and going back to such a copy.

#include "store/journal.h"

#include <format>
#include <map>

namespace uproar {
namespace {

/// Where another revision holds than in the attached backup, the backup's is appended again, so that merging carries
/// the restoring to other copies.
void reviseAgain(Database& database, const std::string& table, const std::string& condition)
{
    std::string columns;
    for (const std::string& name :
         textsIn(database.query("SELECT name FROM pragma_table_info(?) WHERE cid >= 3", table)))
        columns += ", own." + name;
    const std::string later = " WHERE id = b.id AND (counter, replica) > (b.counter, b.replica)";
    database.run(
        std::format("INSERT INTO main.{0} SELECT b.id, (SELECT max(counter) + 1 FROM main.{0}{1}), ?{2} "
                    "FROM backup.{0} AS b JOIN main.{0} AS own USING (id, counter, replica) "
                    "WHERE NOT EXISTS (SELECT 1 FROM backup.{0}{1}) AND EXISTS (SELECT 1 FROM main.{0}{1}) AND {3}",
                    table, later, columns, condition),
        database.replica);
}

/// What is forgotten is not deleted, so merging can bring it again.
void forgetNewer(Database& database, const std::string& table, const char* key)
{
    database.run(std::format("DELETE FROM main.{0} WHERE ({1}) NOT IN (SELECT {1} FROM backup.{0})", table, key));
}

/// An assessor's own file has the last word on their marks, so the lead's project must append nothing to those.
void revert(Database& database, const std::string& table, bool isExact, bool isAssignment)
{
    const bool holdsMarks = table == "mark_revisions";
    if (isAssignment && !holdsMarks)
        return; // the set-up is the lead's
    if (table == "shelf_revisions")
        return; // a backup cannot bring back the comments of a removed recording
    if (table == "range_revisions") { // they say what is in people's files, which a restore does not change
        if (isExact)
            database.run("DELETE FROM main.range_revisions WHERE assessor != '' AND assessor NOT IN (SELECT id FROM "
                         "main.assessor_revisions)");
    } else if (isExact) {
        forgetNewer(database, table, holdsMarks && !isAssignment ? "id, counter, replica" : "id");
        reviseAgain(database, table, "TRUE");
    } else if (holdsMarks) { // time that has been taken back must not become normal again
        reviseAgain(database, table,
                    std::string("NOT b.deleted AND (b.ruling OR b.kind != 'watched'")
                        + (isAssignment ? ")" : " AND b.assessor NOT IN (SELECT assessor FROM main.range_revisions))"));
    } else {
        reviseAgain(database, table, "NOT b.deleted");
    }
}

} // namespace

Result<Project> Project::copyOfLabels() const
{
    UPROAR_TRY(copy, openCopy({}, IfMissing::create));
    Database& database = *copy.m_database;
    database.path = path();
    UPROAR_CHECK(database.attempt([&] {
        database.run("ATTACH ? AS live", m_database->connection.getFilename());
        SQLite::Transaction transaction(database.connection); // deferred, so that it only reads the project
        for (const std::string& table : labelTables())
            database.run(std::format("INSERT INTO main.{0} SELECT * FROM live.{0}", table));
        transaction.commit();
        database.run("DETACH live");
        database.run("REPLACE INTO settings SELECT 'labels', count(*) FROM marks WHERE kind != 'watched'");
    }));
    return std::move(copy);
}

Result<std::string> Project::stateOfLabels() const
{
    return m_database->attempt([&] {
        std::string sql = "SELECT (SELECT count(*) FROM fingerprints)";
        for (const SharedTable& table : sharedTables)
            sql += " || ' ' || (SELECT " + std::string(table.holdsRevisions() ? "total(counter)" : "count(*)")
                + " FROM " + table.name + ')';
        return m_database->connection.execAndGet(sql).getString();
    });
}

Result<Changes> Project::revertTo(const Project& backup, bool isExact)
{
    UPROAR_TRY(assignee, setting("assignee"));
    UPROAR_TRY(before, marks({.withRulings = true}));
    UPROAR_CHECK(merge(backup, {})); // so that the project has each of its revisions
    Database& database = *m_database;
    UPROAR_CHECK(
        database.attempt([&] { database.run("ATTACH ? AS backup", backup.m_database->connection.getFilename()); }));
    const Result<> reverted = database.write([&] {
        for (const SharedTable& table : sharedTables) {
            if (table.holdsRevisions())
                revert(database, table.name, isExact, !assignee.empty());
        }
    });
    database.connection.tryExec("DETACH backup");
    UPROAR_CHECK(reverted);
    if (isExact)
        clearJournal(database);

    UPROAR_TRY(after, marks({.withRulings = true}));
    std::map<std::string, const Mark*> old;
    for (const Mark& mark : before)
        old[mark.id] = &mark;
    Changes changes;
    for (const Mark& mark : after) {
        const auto was = old.extract(mark.id);
        changes.added += int{was.empty()};
        changes.changed += int{!was.empty() && *was.mapped() != mark};
    }
    changes.removed = static_cast<int>(old.size());
    return changes;
}

} // namespace uproar
