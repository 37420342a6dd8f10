#include "store/names.h"
#include "store/place.h"

#include <sqlite3.h>

namespace uproar {
namespace {

constexpr int applicationId = 0x55505252; // "UPRR"

/// Entry n takes a project from format n to n + 1. A released entry never changes. docs/project-file.md explains them.
constexpr std::array migrations{R"sql(
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE recordings (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    video_path TEXT NOT NULL, video_fingerprint TEXT NOT NULL, video_end INTEGER NOT NULL,
    chat_path TEXT NOT NULL, chat_fingerprint TEXT NOT NULL, chat_end INTEGER NOT NULL
) STRICT;
CREATE TABLE fingerprints (
    recording TEXT NOT NULL REFERENCES recordings, fingerprint TEXT NOT NULL,
    PRIMARY KEY (recording, fingerprint)
) STRICT, WITHOUT ROWID;

CREATE TABLE chats (
    id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL UNIQUE, format TEXT NOT NULL, complete INTEGER NOT NULL
) STRICT;
CREATE TABLE comments (
    chat INTEGER NOT NULL REFERENCES chats, position INTEGER NOT NULL,
    time INTEGER NOT NULL, text TEXT NOT NULL, sender TEXT NOT NULL, colour INTEGER NOT NULL,
    placement INTEGER NOT NULL CHECK (placement BETWEEN 0 AND 2),
    PRIMARY KEY (chat, position)
) STRICT, WITHOUT ROWID;
CREATE TABLE events (
    chat INTEGER NOT NULL REFERENCES chats, position INTEGER NOT NULL,
    time INTEGER NOT NULL, kind INTEGER NOT NULL, text TEXT NOT NULL, sender TEXT NOT NULL,
    amount REAL NOT NULL, currency TEXT NOT NULL,
    PRIMARY KEY (chat, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE assessor_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
CREATE VIEW assessors AS SELECT id, name FROM assessor_revisions AS r WHERE NOT deleted AND NOT EXISTS (
    SELECT 1 FROM assessor_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica));

CREATE TABLE mark_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    recording TEXT NOT NULL REFERENCES recordings, assessor TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('anomaly', 'watched', 'somewhere')),
    start_time INTEGER NOT NULL, end_time INTEGER NOT NULL CHECK (end_time > start_time),
    category TEXT NOT NULL, note TEXT NOT NULL, blind INTEGER NOT NULL,
    written TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
CREATE INDEX marks_by_recording ON mark_revisions (recording);
CREATE VIEW marks AS SELECT * FROM mark_revisions AS r WHERE NOT deleted AND NOT EXISTS (
    SELECT 1 FROM mark_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica));

CREATE TABLE models (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    segments INTEGER NOT NULL, labels INTEGER NOT NULL, held_out_loss REAL NOT NULL,
    settings TEXT NOT NULL, parameters BLOB NOT NULL
) STRICT;
)sql",
                                R"sql(
ALTER TABLE mark_revisions ADD COLUMN ruling INTEGER NOT NULL DEFAULT 0;
CREATE INDEX marks_by_assessor ON mark_revisions (assessor);
DROP VIEW marks;
CREATE VIEW marks_and_rulings AS SELECT * FROM mark_revisions AS r WHERE NOT deleted AND NOT EXISTS (
    SELECT 1 FROM mark_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica));
CREATE VIEW marks AS SELECT id, counter, replica, deleted, recording, assessor, kind, start_time, end_time, category,
    note, blind, written FROM marks_and_rulings WHERE NOT ruling;
CREATE VIEW rulings AS SELECT id, recording, kind, start_time, end_time, note, written FROM marks_and_rulings
    WHERE ruling;

ALTER TABLE assessor_revisions ADD COLUMN left_out INTEGER NOT NULL DEFAULT 0;
-- A removed assessor comes back with any work of theirs that a merge brings.
DROP VIEW assessors;
CREATE VIEW assessors AS SELECT id, name, left_out FROM assessor_revisions AS r WHERE NOT EXISTS (
    SELECT 1 FROM assessor_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica))
    AND (NOT deleted OR EXISTS (SELECT 1 FROM marks WHERE assessor = r.id));

CREATE TABLE category_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    name TEXT NOT NULL, key TEXT NOT NULL, colour INTEGER NOT NULL, definition TEXT NOT NULL,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
CREATE VIEW categories AS SELECT id, name, key, colour, definition FROM category_revisions AS r
    WHERE NOT deleted AND NOT EXISTS (
    SELECT 1 FROM category_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica));

CREATE TABLE rule_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;

CREATE TABLE range_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    recording TEXT NOT NULL REFERENCES recordings, assessor TEXT NOT NULL,
    start_time INTEGER NOT NULL, end_time INTEGER NOT NULL CHECK (end_time > start_time),
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
CREATE VIEW ranges AS SELECT id, recording, assessor, start_time, end_time FROM range_revisions AS r
    WHERE NOT deleted AND NOT EXISTS (
    SELECT 1 FROM range_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica));

CREATE TABLE sync_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    recording TEXT NOT NULL REFERENCES recordings, shift INTEGER NOT NULL,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;

CREATE TABLE exposures (
    recording TEXT NOT NULL REFERENCES recordings, assessor TEXT NOT NULL, PRIMARY KEY (recording, assessor)
) STRICT, WITHOUT ROWID;
INSERT OR IGNORE INTO exposures SELECT r.id, assessor_id(substr(key, length(r.id) + 7))
    FROM settings JOIN recordings AS r ON substr(key, 1, length(r.id) + 6) = 'seen/' || r.id || '/';
DELETE FROM settings WHERE key GLOB 'seen/*';

CREATE TABLE snapshots (id TEXT PRIMARY KEY, name TEXT NOT NULL, created TEXT NOT NULL, vote TEXT NOT NULL) STRICT;
CREATE TABLE snapshot_marks (
    snapshot TEXT NOT NULL, position INTEGER NOT NULL,
    recording TEXT NOT NULL REFERENCES recordings, assessor_name TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('anomaly', 'watched', 'somewhere')),
    start_time INTEGER NOT NULL, end_time INTEGER NOT NULL CHECK (end_time > start_time),
    category TEXT NOT NULL, note TEXT NOT NULL, blind INTEGER NOT NULL, ruling INTEGER NOT NULL,
    PRIMARY KEY (snapshot, position)
) STRICT, WITHOUT ROWID;

ALTER TABLE models ADD COLUMN snapshot TEXT NOT NULL DEFAULT '';
CREATE TABLE model_recordings (
    model TEXT NOT NULL, recording TEXT NOT NULL REFERENCES recordings, PRIMARY KEY (model, recording)
) STRICT, WITHOUT ROWID;
-- Format 1 did not say, so any recording may have been trained on.
INSERT INTO model_recordings SELECT m.id, r.id FROM models AS m, recordings AS r;
)sql",
                                R"sql(
CREATE TABLE role_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    recording TEXT NOT NULL REFERENCES recordings, channel TEXT NOT NULL, pinned INTEGER NOT NULL,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;

ALTER TABLE models ADD COLUMN record TEXT NOT NULL DEFAULT '';
CREATE TABLE model_parts (
    model TEXT NOT NULL, name TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (model, name)
) STRICT, WITHOUT ROWID;
CREATE TABLE part_pieces (
    digest TEXT NOT NULL, position INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (digest, position)
) STRICT;
-- The models that were active before, in order. An empty id is no model.
CREATE TABLE former_models (position INTEGER PRIMARY KEY, model TEXT NOT NULL) STRICT;
)sql",
                                R"sql(
CREATE TABLE region_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    recording TEXT NOT NULL REFERENCES recordings, region TEXT NOT NULL,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
)sql",
                                R"sql(
ALTER TABLE recordings ADD COLUMN video_layout TEXT NOT NULL DEFAULT '';
ALTER TABLE recordings ADD COLUMN chat_layout TEXT NOT NULL DEFAULT '';
ALTER TABLE chats ADD COLUMN origin TEXT NOT NULL DEFAULT '';
ALTER TABLE sync_revisions ADD COLUMN points TEXT NOT NULL DEFAULT '';
ALTER TABLE sync_revisions ADD COLUMN ends_with_video INTEGER NOT NULL DEFAULT 0;
)sql",
                                R"sql(
CREATE TABLE verdict_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    recording TEXT NOT NULL REFERENCES recordings, author TEXT NOT NULL, decision TEXT NOT NULL,
    start_time INTEGER NOT NULL, end_time INTEGER NOT NULL CHECK (end_time > start_time), trimmed INTEGER NOT NULL,
    tags TEXT NOT NULL, note TEXT NOT NULL, eruption_start INTEGER NOT NULL, eruption_end INTEGER NOT NULL,
    score INTEGER NOT NULL, kind TEXT NOT NULL, reason TEXT NOT NULL, comment TEXT NOT NULL, written INTEGER NOT NULL,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
CREATE INDEX verdicts_by_recording ON verdict_revisions (recording);
CREATE VIEW verdicts AS SELECT * FROM verdict_revisions AS r WHERE NOT deleted AND NOT EXISTS (
    SELECT 1 FROM verdict_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica));
-- Format 5 kept a verdict as an assisted mark with a moment's edges, which are whole seconds. The mark stays, and the
-- verdict of the same id takes its place in training.
INSERT INTO verdict_revisions SELECT m.id, 0, m.replica, 0, recording, a.name, iif(kind = 'anomaly', 'kept',
    'not a reaction'), start_time, end_time, 0, category, note, start_time + 15000000, end_time + 15000000, 0, 'reaction',
    '', '', 1000000 * unixepoch(written) FROM marks AS m JOIN assessors AS a ON a.id = assessor
    WHERE NOT blind AND kind != 'somewhere' AND start_time % 1000000 = 0 AND end_time % 1000000 = 0
    AND end_time - start_time <= 300000000 AND NOT EXISTS (SELECT 1 FROM settings WHERE key = 'assignee');

CREATE TABLE mute_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    kind TEXT NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
CREATE VIEW mutes AS SELECT * FROM mute_revisions AS r WHERE NOT deleted AND NOT EXISTS (
    SELECT 1 FROM mute_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica));

CREATE TABLE series_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    recording TEXT NOT NULL REFERENCES recordings, name TEXT NOT NULL, points TEXT NOT NULL,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
CREATE VIEW series AS SELECT * FROM series_revisions AS r WHERE NOT deleted AND NOT EXISTS (
    SELECT 1 FROM series_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica));

CREATE TABLE shelf_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    recording TEXT NOT NULL REFERENCES recordings, shelf INTEGER NOT NULL CHECK (shelf BETWEEN 0 AND 2),
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
)sql",
                                R"sql(
ALTER TABLE comments ADD COLUMN exclusion INTEGER NOT NULL DEFAULT 0;
ALTER TABLE chats ADD COLUMN pseudonymous INTEGER NOT NULL DEFAULT 0;

CREATE TABLE file_state (
    generation TEXT NOT NULL, previous_generation TEXT NOT NULL, commit_count INTEGER NOT NULL, path TEXT NOT NULL
) STRICT;
INSERT INTO file_state VALUES (hex(randomblob(16)), '', 0, '');
)sql"};

int numberIn(Database& database, const char* sql)
{
    return database.connection.execAndGet(sql).getInt();
}

} // namespace

Result<bool> checkFormat(Database& database, bool mayBeEmpty)
{
    database.connection.exec("PRAGMA trusted_schema = OFF");
    const bool isEmpty = numberIn(database, "SELECT count(*) FROM sqlite_schema") == 0;
    if (isEmpty && !mayBeEmpty)
        return std::unexpected(Error{.message = message("%1 is empty", database.path), .isDamage = true});
    if (!isEmpty && numberIn(database, "PRAGMA application_id") != applicationId)
        return failure("%1 is not an Uproar project", database.path);
    const int format = numberIn(database, "PRAGMA user_version");
    if (format > std::ssize(migrations))
        return failure("%1 was saved by a newer Uproar (format %2). Update Uproar to open it", database.path, format);
    return format == std::ssize(migrations);
}

Result<> prepareSchema(Database& database, bool mayCreate)
{
    UPROAR_TRY(isCurrent, checkFormat(database, mayCreate));
    database.connection.exec("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON");
    database.connection.exec(database.isPrivate() ? "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY"
                                                  : "PRAGMA synchronous = EXTRA");
    const DatabaseFile file(database.connection);
    if (!database.isPrivate() && supportsWal(file.path()))
        database.connection.exec("PRAGMA journal_mode = WAL");
    numberIn(database, "PRAGMA user_version"); // a read takes the lock that keeps others from leaving WAL mode
    database.isWriter = !database.isPrivate();
    database.hasLog = database.isWriter && database.connection.execAndGet("PRAGMA journal_mode").getString() == "wal";
    if (isCurrent)
        return {};
    database.connection.createFunction(
        "assessor_id", 1, true, nullptr, [](sqlite3_context* context, int, sqlite3_value** values) {
            const std::string id
                = Names::derivedId("assessor", reinterpret_cast<const char*>(sqlite3_value_text(*values)));
            sqlite3_result_text(context, id.c_str(), -1, SQLITE_TRANSIENT);
        });
    return database.write([&] {
        // Read again under the lock: another process may have got here first.
        for (int step = std::max(0, numberIn(database, "PRAGMA user_version")); step < std::ssize(migrations); ++step)
            database.connection.exec(migrations[step]);
        database.connection.exec("PRAGMA user_version = " + std::to_string(migrations.size()));
        database.connection.exec("PRAGMA application_id = " + std::to_string(applicationId));
    });
}

} // namespace uproar
