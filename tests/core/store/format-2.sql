PRAGMA application_id = 1431327314;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE assessor_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    name TEXT NOT NULL, left_out INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
INSERT INTO "assessor_revisions" VALUES('69ce1d31-2107-5d73-9c48-dfe1ac43700d',1,'fe7ed20b-0b06-43cd-a750-05a884e86876',0,'Bo',1);
INSERT INTO "assessor_revisions" VALUES('e353d97f-1fac-5ec6-a928-209d86d3ad70',1,'5932fcdd-4b15-48e2-ba74-30b091367e59',0,'Ann',0);
CREATE TABLE category_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    name TEXT NOT NULL, key TEXT NOT NULL, colour INTEGER NOT NULL, definition TEXT NOT NULL,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
INSERT INTO "category_revisions" VALUES('afb5cfd5-e614-5b89-8a7d-32bc0db0cb78',1,'fe7ed20b-0b06-43cd-a750-05a884e86876',0,'joke','1',5682409,'meant to amuse');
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
CREATE TABLE exposures (
    recording TEXT NOT NULL REFERENCES recordings, assessor TEXT NOT NULL, PRIMARY KEY (recording, assessor)
) STRICT, WITHOUT ROWID;
INSERT INTO "exposures" VALUES('fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','e353d97f-1fac-5ec6-a928-209d86d3ad70');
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
    written TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')), ruling INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
INSERT INTO "mark_revisions" VALUES('8a428f97-c6e8-5c0b-a6e1-f149a2e90f40',1,'5932fcdd-4b15-48e2-ba74-30b091367e59',0,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','e353d97f-1fac-5ec6-a928-209d86d3ad70','anomaly',100000,200000,'','',1,'2027-01-02T07:58:43.081Z',0);
INSERT INTO "mark_revisions" VALUES('8a428f97-c6e8-5c0b-a6e1-f149a2e90f40',2,'5932fcdd-4b15-48e2-ba74-30b091367e59',1,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','e353d97f-1fac-5ec6-a928-209d86d3ad70','anomaly',100000,200000,'','',1,'2027-01-02T07:58:43.081Z',0);
INSERT INTO "mark_revisions" VALUES('c7498ad2-92e4-522a-a5ca-e938f0f6a5bd',1,'5932fcdd-4b15-48e2-ba74-30b091367e59',0,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','e353d97f-1fac-5ec6-a928-209d86d3ad70','watched',0,2000000,'','',1,'2027-01-02T07:58:43.081Z',0);
INSERT INTO "mark_revisions" VALUES('db7ed90b-a6e6-4fb7-a027-7e7d571262ac',1,'35ad29cd-f1a0-4613-b615-caab2d570972',0,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','','watched',1000000,2000000,'','',1,'2027-01-02T11:12:47.199Z',1);
INSERT INTO "mark_revisions" VALUES('ecacbfaa-247c-5925-9cfe-d12b533a1e5b',1,'5932fcdd-4b15-48e2-ba74-30b091367e59',0,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','e353d97f-1fac-5ec6-a928-209d86d3ad70','anomaly',1000000,1250000,'joke','steam',0,'2027-01-02T07:58:43.081Z',0);
CREATE TABLE model_recordings (
    model TEXT NOT NULL, recording TEXT NOT NULL REFERENCES recordings, PRIMARY KEY (model, recording)
) STRICT, WITHOUT ROWID;
INSERT INTO "model_recordings" VALUES('9c4da9f5-e23d-4811-8e66-947288868a28','fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc');
CREATE TABLE models (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    segments INTEGER NOT NULL, labels INTEGER NOT NULL, held_out_loss REAL NOT NULL,
    settings TEXT NOT NULL, parameters BLOB NOT NULL
, snapshot TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO "models" VALUES(1,'9c4da9f5-e23d-4811-8e66-947288868a28','2027-01-02T07:58:43Z',9,1,0.5,'{}',X'0000C03F000000C0','');
CREATE TABLE range_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    recording TEXT NOT NULL REFERENCES recordings, assessor TEXT NOT NULL,
    start_time INTEGER NOT NULL, end_time INTEGER NOT NULL CHECK (end_time > start_time),
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
INSERT INTO "range_revisions" VALUES('75dbf5cf-b3f9-4600-812f-8b7b0bd9374b',1,'45e31928-8fb4-402c-bafb-0fdd62e1ea7a',0,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','',0,1000000);
INSERT INTO "range_revisions" VALUES('bad817c7-8e5d-42de-86f7-e03dc6a4d168',1,'45e31928-8fb4-402c-bafb-0fdd62e1ea7a',0,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','69ce1d31-2107-5d73-9c48-dfe1ac43700d',0,1000000);
CREATE TABLE recordings (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    video_path TEXT NOT NULL, video_fingerprint TEXT NOT NULL, video_end INTEGER NOT NULL,
    chat_path TEXT NOT NULL, chat_fingerprint TEXT NOT NULL, chat_end INTEGER NOT NULL
) STRICT;
INSERT INTO "recordings" VALUES('fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','kettle','','',0,'kettle.xml','chat:311533f11a6716e3de3ae2a676bf458913a345d0e34b010d65eedfa6976f8d7e',1500001);
CREATE TABLE rule_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
INSERT INTO "rule_revisions" VALUES('marking',1,'fe7ed20b-0b06-43cd-a750-05a884e86876',0,'Mark the kettle');
INSERT INTO "rule_revisions" VALUES('vote',1,'fe7ed20b-0b06-43cd-a750-05a884e86876',0,'2');
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
INSERT INTO "settings" VALUES('active model','9c4da9f5-e23d-4811-8e66-947288868a28');
INSERT INTO "settings" VALUES('study','7fb12eef-259e-4acb-8786-fd1584b9f50b');
CREATE TABLE snapshot_marks (
    snapshot TEXT NOT NULL, position INTEGER NOT NULL,
    recording TEXT NOT NULL REFERENCES recordings, assessor_name TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('anomaly', 'watched', 'somewhere')),
    start_time INTEGER NOT NULL, end_time INTEGER NOT NULL CHECK (end_time > start_time),
    category TEXT NOT NULL, note TEXT NOT NULL, blind INTEGER NOT NULL, ruling INTEGER NOT NULL,
    PRIMARY KEY (snapshot, position)
) STRICT, WITHOUT ROWID;
INSERT INTO "snapshot_marks" VALUES('4d58eb06-f3da-4f2c-83d8-8dee2f6feb8e',0,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','Ann','watched',1000000,2000000,'','',1,0);
INSERT INTO "snapshot_marks" VALUES('4d58eb06-f3da-4f2c-83d8-8dee2f6feb8e',1,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc','Ann','anomaly',1000000,1250000,'joke','steam',0,0);
CREATE TABLE snapshots (id TEXT PRIMARY KEY, name TEXT NOT NULL, created TEXT NOT NULL, vote TEXT NOT NULL) STRICT;
INSERT INTO "snapshots" VALUES('4d58eb06-f3da-4f2c-83d8-8dee2f6feb8e','first','2027-01-02T11:12:47.101Z','2');
CREATE TABLE sync_revisions (
    id TEXT NOT NULL, counter INTEGER NOT NULL, replica TEXT NOT NULL, deleted INTEGER NOT NULL,
    recording TEXT NOT NULL REFERENCES recordings, shift INTEGER NOT NULL,
    PRIMARY KEY (id, counter, replica)
) STRICT, WITHOUT ROWID;
INSERT INTO "sync_revisions" VALUES('af9ab735-e4fd-48b2-96a4-a444cce04760',1,'38e40798-e278-409b-badc-485f829d0ee5',0,'fc6363f4-ec49-41f6-b0c6-3b2eb575f7bc',-1000000);
CREATE INDEX marks_by_recording ON mark_revisions (recording);
CREATE INDEX marks_by_assessor ON mark_revisions (assessor);
CREATE VIEW marks_and_rulings AS SELECT * FROM mark_revisions AS r WHERE NOT deleted AND NOT EXISTS (
    SELECT 1 FROM mark_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica));
CREATE VIEW marks AS SELECT id, counter, replica, deleted, recording, assessor, kind, start_time, end_time, category,
    note, blind, written FROM marks_and_rulings WHERE NOT ruling;
CREATE VIEW rulings AS SELECT id, recording, kind, start_time, end_time, note, written FROM marks_and_rulings
    WHERE ruling;
CREATE VIEW assessors AS SELECT id, name, left_out FROM assessor_revisions AS r WHERE NOT EXISTS (
    SELECT 1 FROM assessor_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica))
    AND (NOT deleted OR EXISTS (SELECT 1 FROM marks WHERE assessor = r.id));
CREATE VIEW categories AS SELECT id, name, key, colour, definition FROM category_revisions AS r
    WHERE NOT deleted AND NOT EXISTS (
    SELECT 1 FROM category_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica));
CREATE VIEW ranges AS SELECT id, recording, assessor, start_time, end_time FROM range_revisions AS r
    WHERE NOT deleted AND NOT EXISTS (
    SELECT 1 FROM range_revisions WHERE id = r.id AND (counter, replica) > (r.counter, r.replica));
COMMIT;
