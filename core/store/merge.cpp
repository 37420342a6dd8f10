// Merging is a union of rows, so it gives the same in any order and any number of times.

#include "store/assignment_privacy.h"
#include "store/merge_recordings.h"
#include "store/names.h"
#include "store/row.h"

namespace uproar {
namespace {

/// No state that a crash can leave has time watched without its labels, which would say that nothing happened there.
constexpr const char* safeOrder
    = " ORDER BY iif(kind = 'watched', iif(deleted, 0, 3), iif(deleted, 2, 1)), id, counter DESC";

/// What of a table an assessor may see, where ?1 is a JSON array of their ids.
std::string filterFor(const SharedTable& table)
{
    const std::string isTheirs = " IN (SELECT value FROM json_each(?1))";
    if (table.name == "assessor_revisions")
        return " WHERE id" + isTheirs;
    if (table.name == "mark_revisions" || table.name == "range_revisions" || table.name == "exposures")
        return " WHERE assessor" + isTheirs;
    const auto isIt = [&](const char* start) { return table.name.starts_with(start); };
    return std::ranges::any_of(std::array{"snapshot", "verdict", "series", "shelf"}, isIt) ? " WHERE 0" : "";
}

/// The rows of one table that the project lacks.
class MissingRows {
public:
    /// `filter` is a WHERE clause or empty. Its parameter, if it has one, is `assessorIds`.
    MissingRows(Database& database, MergeSource& source, const SharedTable& table, const std::string& filter,
                const std::string& assessorIds, const std::map<std::string, std::string>& recordingIds)
    {
        SQLite::Statement row = source.database.query("SELECT * FROM " + table.name + filter
                                                      + (table.name == "mark_revisions" ? safeOrder : ""));
        if (row.getBindParameterCount() > 0)
            row.bind(1, assessorIds);
        std::string key;
        for (int index = 0; index < table.keys; ++index)
            key += std::string(index > 0 ? " AND " : "") + row.getColumnName(index) + " = ?";
        SQLite::Statement find = database.query("SELECT 1 FROM " + table.name + " WHERE " + key);
        m_insert = "INSERT OR IGNORE INTO " + table.name + " VALUES (" + parameters(row.getColumnCount()) + ')';

        const int recordingAt = table.namesRecording ? row.getColumnIndex("recording") : -1;
        while (row.executeStep()) {
            Row cells = rowIn(row);
            if (source.pseudonymizer && table.name == "mute_revisions")
                pseudonymizeMute(cells, *source.pseudonymizer);
            if (recordingAt >= 0) {
                const auto here = recordingIds.find(row.getColumn(recordingAt).getString());
                if (here == recordingIds.end())
                    continue; // not assigned
                cells[recordingAt] = here->second;
            }
            if (!bound(find, cells).executeStep())
                m_rows.push_back(std::move(cells));
        }
    }

    [[nodiscard]] const std::vector<Row>& rows() const { return m_rows; }

    [[nodiscard]] Result<> writeTo(Database& database, const Job& job) const
    {
        UPROAR_TRY(insert, database.attempt([&] { return database.query(m_insert); }));
        return database.writeInBatches(m_rows.size(), job,
                                       [&](std::size_t index) { bound(insert, m_rows[index]).exec(); });
    }

private:
    std::string m_insert;
    std::vector<Row> m_rows;
};

/// For each mark that the rows revise, which revision holds; empty where it does not exist.
Result<std::map<std::string, std::string>> statesOf(Database& database, std::span<const Row> revisions)
{
    return database.attempt([&] {
        const ReadLock lock(database);
        std::map<std::string, std::string> states;
        SQLite::Statement holding = database.query("SELECT counter || replica FROM marks_and_rulings WHERE id = ?");
        for (const Row& row : revisions) {
            if (const auto* id = std::get_if<std::string>(row.data()))
                states[*id] = bound(holding, row).executeStep() ? holding.getColumn(0).getString() : std::string();
        }
        return states;
    });
}

Result<> writeCounting(Database& database, const MissingRows& revisions, Changes& changes, const Job& job)
{
    UPROAR_TRY(before, statesOf(database, revisions.rows()));
    UPROAR_CHECK(revisions.writeTo(database, job));
    UPROAR_TRY(after, statesOf(database, revisions.rows()));
    for (const auto& [id, now] : after) {
        if (before[id].empty() != now.empty())
            ++(now.empty() ? changes.removed : changes.added);
        else if (before[id] != now)
            ++changes.changed;
    }
    return {};
}

/// The other's recordings that the project may take, and the ids of its assignee there, if it has one.
Result<std::pair<std::vector<Recording>, std::string>> shareOf(const Project& project, const Project& other,
                                                               Database& source)
{
    UPROAR_TRY(recordings, other.recordings(Shelf::removed));
    UPROAR_TRY(assignee, project.setting("assignee"));
    if (assignee.empty())
        return std::pair(recordings, std::string());
    if (project.setting("study").value_or("") != other.setting("study").value_or(""))
        return failure("%1 is an assignment from another project than %2", project.path(), other.path());
    UPROAR_TRY(names, source.attempt([&] { return Names(source, "assessor"); }));
    const std::string name = names.nameOf(assignee);
    if (name.empty())
        return failure("%1 is an assignment, and %2 has nothing for its assessor", project.path(), other.path());
    if (other.setting("assignee").value_or("") != assignee) {
        UPROAR_TRY(ranges, other.rangesOf(name));
        UPROAR_TRY(own, project.recordings());
        std::erase_if(recordings, [&](const Recording& recording) {
            return !std::ranges::contains(ranges, recording.id, &Range::recording)
                && !std::ranges::contains(own, recording.id, &Recording::id);
        });
    }
    return std::pair(recordings, names.idsOf(name));
}

} // namespace

Result<Changes> Project::merge(const Project& other, const Job& job)
{
    Database& source = *other.m_database;
    std::optional<ReadLock> lock;
    UPROAR_CHECK(source.attempt([&] { lock.emplace(source); }));
    UPROAR_CHECK(other.check(Depth::labels));
    UPROAR_TRY(hasStray, source.attempt([&] {
        return source
            .query("SELECT 1 FROM mark_revisions WHERE start_time < 0 OR end_time > ? OR counter > 1e15",
                   MediaTime(2 * longestRecording).count())
            .executeStep();
    }));
    if (hasStray)
        return std::unexpected(damageIn(other.path()));
    UPROAR_TRY(share, shareOf(*this, other, source));
    UPROAR_TRY(before, recordings(Shelf::removed));
    const bool isAssignment = !share.second.empty();
    UPROAR_TRY(secret, setting(pseudonymSecretKey));
    UPROAR_TRY(pseudonymizer, isAssignment ? createPseudonymizer(other, source, share.first) : std::nullopt);
    if (isAssignment && setting(pseudonymousKey) == "" && (pseudonymizer || other.setting(pseudonymousKey) == "yes"))
        UPROAR_CHECK(eraseRealNames(*this, *m_database, other));
    MergeSource mergeSource{other, source, std::move(pseudonymizer)};
    UPROAR_TRY(ids, mergeRecordings(*this, *m_database, mergeSource, share.first, job));

    Changes changes;
    for (const auto& [theirs, own] : ids)
        changes.recordings += int{!std::ranges::contains(before, own, &Recording::id)};
    for (const SharedTable& table : sharedTables) {
        std::string filter = isAssignment ? filterFor(table) : "";
        if (table.name == "mute_revisions" && !secret.empty()) // the lead has these under the real names
            filter = std::string(" WHERE text NOT GLOB '") + pseudonymGlob + '\'';
        UPROAR_TRY(missing, source.attempt([&] {
            const ReadLock own(*m_database);
            return MissingRows(*m_database, mergeSource, table, filter, share.second, ids);
        }));
        UPROAR_CHECK(table.name == "mark_revisions" ? writeCounting(*m_database, missing, changes, job)
                                                    : missing.writeTo(*m_database, job));
    }

    // The merged shelves may have brought recordings back, and removed others.
    UPROAR_TRY(listed, recordings());
    for (const Recording& recording : listed) {
        if (hasChat(recording.chat.fingerprint) == false)
            UPROAR_CHECK(mergeChat(*this, *m_database, mergeSource, recording.chat, {job.stop}));
    }
    UPROAR_CHECK(eraseRemovedChats());
    return changes;
}

} // namespace uproar
