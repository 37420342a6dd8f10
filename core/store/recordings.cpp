#include "base/span_set.h"
#include "store/database.h"
#include "store/row.h"
#include "store/source_json.h"

#include <unordered_set>

namespace uproar {

namespace {

/// Appends to the table KIND_revisions, whose columns after the recording are `values`. Counted over the recording,
/// which may have had another id, and so another entry, in another project.
template <class... Values>
Result<> reviseRecording(Database& database, const std::string& kind, const std::string& recording,
                         const Values&... values)
{
    const std::string table = kind + "_revisions";
    return database.write([&] {
        database.run("INSERT INTO " + table + " SELECT ?1, coalesce(max(counter), 0) + 1, ?2, 0, ?3, "
                         + parameters(sizeof...(values)) + " FROM " + table + " WHERE recording = ?3",
                     idFrom(kind + '\n' + recording), database.replica, recording, values...);
    });
}

} // namespace

std::vector<TimeSpan> Recording::unscored() const
{
    std::vector<TimeSpan> all = gaps();
    for (const TimeSpan gap : video.end > MediaTime{} ? chat.gaps : std::vector<TimeSpan>())
        all.push_back({gap.begin + sync.shiftOf(gap.begin), gap.end + sync.shiftOf(gap.end)});
    return united(std::move(all));
}

Result<std::vector<Recording>> Project::recordings(Shelf upTo) const
{
    UPROAR_TRY(muted, mutes());
    return m_database->attempt([&] {
        std::vector<Recording> recordings;
        SQLite::Statement row = m_database->query(
            "SELECT r.id, name, video_path, video_fingerprint, video_end, video_layout, chat_path, chat_fingerprint, "
            "chat_end, chat_layout, shift, points, ends_with_video, (SELECT region FROM region_revisions WHERE "
            "recording = r.id ORDER BY counter DESC, replica DESC, id LIMIT 1), "
                + std::string(shelfOfRecording)
                + " AS shelf FROM recordings AS r LEFT JOIN (SELECT *, row_number() OVER (PARTITION BY recording ORDER "
                  "BY "
                  "counter DESC, replica DESC, id) AS place FROM sync_revisions) AS s ON s.recording = r.id AND place "
                  "= 1 "
                  "WHERE shelf <= ? ORDER BY r.rowid",
            std::to_underlying(upTo));
        const auto fileAt = [&](int first) {
            SourceFile file{row.getColumn(first), row.getColumn(first + 1), timeIn(row.getColumn(first + 2))};
            readLayout(row.getColumn(first + 3), file);
            return file;
        };
        while (row.executeStep())
            recordings.push_back(
                {row.getColumn(0), row.getColumn(1), fileAt(2), fileAt(6),
                 Sync{timeIn(row.getColumn(10)), Sync::pointsIn(row.getColumn(11)), row.getColumn(12).getInt() != 0},
                 Region::parse(row.getColumn(13).getString()).value_or(Region()), muted,
                 static_cast<Shelf>(row.getColumn(14).getInt())});
        return recordings;
    });
}

Result<Recording> Project::save(Recording recording)
{
    Database& database = *m_database;
    UPROAR_CHECK(database.write([&] {
        if (recording.id.empty())
            recording.id = newId();
        if (!database.query("SELECT 1 FROM recordings WHERE id = ?", recording.id).executeStep()) {
            std::unordered_set<std::string> taken;
            for (SQLite::Statement row = database.query("SELECT name FROM recordings"); row.executeStep();)
                taken.insert(foldedName(row.getColumn(0).getString()));
            const std::string stem = recording.name;
            for (int copy = 2; taken.contains(foldedName(recording.name)); ++copy)
                recording.name = stem + " (" + std::to_string(copy) + ')';
        }
        database.run(
            "INSERT INTO recordings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT (id) DO UPDATE SET "
            "video_path = ?3, video_fingerprint = ?4, video_end = ?5, chat_path = ?6, chat_fingerprint = ?7, "
            "chat_end = ?8, video_layout = ?9, chat_layout = ?10",
            recording.id, recording.name, recording.video.path, recording.video.fingerprint,
            recording.video.end.count(), recording.chat.path, recording.chat.fingerprint, recording.chat.end.count(),
            layoutText(recording.video), layoutText(recording.chat));
        for (const SourceFile* file : {&recording.video, &recording.chat}) {
            if (file->exists())
                database.run("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", recording.id, file->fingerprint);
        }
    }));
    return recording;
}

Result<> Project::discard(const std::string& recording)
{
    return m_database->write([&] {
        for (const std::string table : {"fingerprints", "sync_revisions", "shelf_revisions", "exposures"})
            m_database->run("DELETE FROM " + table + " WHERE recording = ?", recording);
        m_database->run("DELETE FROM recordings WHERE id = ?", recording);
    });
}

Result<std::vector<std::string>> Project::fingerprintsOf(const std::string& recording) const
{
    return m_database->attempt([&] {
        return textsIn(m_database->query("SELECT fingerprint FROM fingerprints WHERE recording = ?", recording));
    });
}

Result<> Project::setSync(const std::string& recording, const Sync& sync)
{
    return reviseRecording(*m_database, "sync", recording, sync.shift.count(), sync.pointsText(),
                           int{sync.endsWithVideo});
}

Result<> Project::setRegion(const std::string& recording, Region region)
{
    return reviseRecording(*m_database, "region", recording, region.text());
}

Result<> Project::setShelf(const Recording& recording, Shelf shelf)
{
    return setShelf(std::span(&recording, 1), shelf);
}

Result<> Project::setShelf(std::span<const Recording> recordings, Shelf shelf)
{
    Database& database = *m_database;
    for (const Recording& recording : shelf == Shelf::removed ? recordings : std::span<const Recording>()) {
        UPROAR_TRY(isStudied, database.attempt([&] {
            return database
                .query("SELECT 1 FROM marks WHERE recording = ?1 AND blind AND kind != 'watched' UNION ALL SELECT 1 "
                       "FROM ranges WHERE recording = ?1 UNION ALL SELECT 1 FROM snapshot_marks WHERE recording = ?1",
                       recording.id)
                .executeStep();
        }));
        if (isStudied || recording.isLive())
            return failure(isStudied ? "\"%1\" has blind labels, is assigned or is in a snapshot. Archive it instead"
                                     : "\"%1\" is still being recorded",
                           recording.name);
    }
    for (const Recording& recording : recordings)
        UPROAR_CHECK(reviseRecording(database, "shelf", recording.id, std::to_underlying(shelf)));
    return shelf == Shelf::removed ? eraseRemovedChats() : Result<>();
}

Result<std::map<std::string, Role>> Project::roles() const
{
    return m_database->attempt([&] {
        std::map<std::string, Role> roles;
        SQLite::Statement row = m_database->query(
            "SELECT recording, channel, pinned FROM role_revisions ORDER BY counter DESC, replica DESC, id");
        while (row.executeStep())
            roles.try_emplace(row.getColumn(0).getString(), row.getColumn(1).getString(),
                              row.getColumn(2).getInt() != 0);
        return roles;
    });
}

Result<> Project::setRole(const std::string& recording, const Role& role)
{
    return reviseRecording(*m_database, "role", recording, role.channel, int{role.isPinned});
}

} // namespace uproar
