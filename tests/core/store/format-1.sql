PRAGMA application_id = 1431327314;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE assessor_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
INSERT INTO "assessor_revisions" VALUES('e353d97f-1fac-5ec6-a928-209d86d3ad70',1,'5932fcdd-4b15-48e2-ba74-30b091367e59',0,'Ann');
CREATE TABLE chats (
    id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL UNIQUE, format TEXT NOT NULL, complete INTEGER NOT NULL
) STRICT;
INSERT INTO "chats" VALUES(1,'chat:311533f11a6716e3de3ae2a676bf458913a345d0e34b010d65eedfa6976f8d7e','bili-xml',1);
CREATE TABLE comments (
    chat INTEGER NOT NULL REFERENCES chats, position INTEGER NOT NULL,
    time INTEGER NOT NULL, text TEXT NOT NULL, sender TEXT NOT NULL, colour INTEGER NOT NULL,
    placement INTEGER NOT NULL CHECK (placement BETWEEN 0 AND 2),
    PRIMARY KEY (chat, position)
) STRICT, WITHOUT ROWID;
INSERT INTO "comments" VALUES(1,0,1500000,'水开了','Ida',16711680,1);
CREATE TABLE events (
    chat INTEGER NOT NULL REFERENCES chats, position INTEGER NOT NULL,
    time INTEGER NOT NULL, kind INTEGER NOT NULL, text TEXT NOT NULL, sender TEXT NOT NULL,
    amount REAL NOT NULL, currency TEXT NOT NULL,
    PRIMARY KEY (chat, position)
) STRICT, WITHOUT ROWID;
INSERT INTO "events" VALUES(1,0,1000000,0,'thanks','Rui',30.0,'CNY');
CREATE TABLE fingerprints (
    recording TEXT NOT NULL REFERENCES recordings, fingerprint TEXT NOT NULL,
    PRIMARY KEY (recording, fingerprint)
) STRICT, WITHOUT ROWID;
INSERT INTO "fingerprints" VALUES('fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','chat:311533f11a6716e3de3ae2a676bf458913a345d0e34b010d65eedfa6976f8d7e');
CREATE TABLE mark_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    recording TEXT NOT NULL REFERENCES recordings, assessor TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('anomaly', 'watched', 'somewhere')),
    start_time INTEGER NOT NULL, end_time INTEGER NOT NULL CHECK (end_time > start_time),
    category TEXT NOT NULL, note TEXT NOT NULL, blind INTEGER NOT NULL,
    written TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
INSERT INTO "mark_revisions" VALUES('8a428f97-c6e8-5c0b-a6e1-f149a2e90f40',1,'5932fcdd-4b15-48e2-ba74-30b091367e59',0,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','e353d97f-1fac-5ec6-a928-209d86d3ad70','anomaly',100000,200000,'','',1,'2027-01-02T07:58:43.081Z');
INSERT INTO "mark_revisions" VALUES('8a428f97-c6e8-5c0b-a6e1-f149a2e90f40',2,'5932fcdd-4b15-48e2-ba74-30b091367e59',1,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','e353d97f-1fac-5ec6-a928-209d86d3ad70','anomaly',100000,200000,'','',1,'2027-01-02T07:58:43.081Z');
INSERT INTO "mark_revisions" VALUES('c7498ad2-92e4-522a-a5ca-e938f0f6a5bd',1,'5932fcdd-4b15-48e2-ba74-30b091367e59',0,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','e353d97f-1fac-5ec6-a928-209d86d3ad70','watched',0,2000000,'','',1,'2027-01-02T07:58:43.081Z');
INSERT INTO "mark_revisions" VALUES('ecacbfaa-247c-5925-9cfe-d12b533a1e5b',1,'5932fcdd-4b15-48e2-ba74-30b091367e59',0,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','e353d97f-1fac-5ec6-a928-209d86d3ad70','anomaly',1000000,1250000,'joke','steam',0,'2027-01-02T07:58:43.081Z');
CREATE TABLE models (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    segments INTEGER NOT NULL, labels INTEGER NOT NULL, held_out_loss REAL NOT NULL,
    settings TEXT NOT NULL, parameters BLOB NOT NULL
) STRICT;
INSERT INTO "models" VALUES(1,'9c4da9f5-e23d-4811-8e66-947288868a28','2027-01-02T07:58:43Z',9,1,0.5,'{}',X'0000C03F000000C0');
CREATE TABLE recordings (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    video_path TEXT NOT NULL, video_fingerprint TEXT NOT NULL, video_end INTEGER NOT NULL,
    chat_path TEXT NOT NULL, chat_fingerprint TEXT NOT NULL, chat_end INTEGER NOT NULL
) STRICT;
INSERT INTO "recordings" VALUES('fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','kettle','','',0,'kettle.xml','chat:311533f11a6716e3de3ae2a676bf458913a345d0e34b010d65eedfa6976f8d7e',1500001);
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
INSERT INTO "settings" VALUES('active model','9c4da9f5-e23d-4811-8e66-947288868a28');
CREATE VIEW assessors AS SELECT id, name FROM assessor_revisions AS r WHERE NOT deleted AND NOT EXISTS (
    SELECT 1 FROM assessor_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica));
CREATE INDEX marks_by_recording ON mark_revisions (recording);
CREATE VIEW marks AS SELECT * FROM mark_revisions AS r WHERE NOT deleted AND NOT EXISTS (
    SELECT 1 FROM mark_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica));
COMMIT;
