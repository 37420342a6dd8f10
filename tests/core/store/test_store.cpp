#include "store/cache.h"
#include "store/place.h"
#include "store/project.h"
#include "tests/support/support.h"

#include <SQLiteCpp/Database.h>

#include <filesystem>
#include <thread>

using namespace uproar;

class TestStore : public QObject {
    Q_OBJECT

    std::string path() const { return m_scratch.path(QTest::currentTestFunction()); }
    Project create() const { return must(Project::open(path(), Project::IfMissing::create)); }

    Scratch m_scratch;

private Q_SLOTS:
    void everythingComesBackAsItWent()
    {
        const Chat chat{"csv",
                        {{-2s, "'); DROP TABLE comments;--", "哈", 0x123456, Placement::top}},
                        {{1s, EventKind::paid, "x", "y", 2.5, "CNY"}}};
        Project project = create();
        must(project.saveChat("c", chat, {}));
        const Recording recording = must(project.save(Recording{.name = "a", .chat = {"/a.csv", "c", 5s}}));
        const Mark mark{newId(), recording.id, "Ann", MarkKind::anomaly, {1us, 2s}, "joke", "note", false};
        must(project.edit({{mark}}));
        must(project.add({.segments = 9, .isActive = true}, {"{}", {1.5F, -2}}));

        const Project other = must(Project::open(path()));
        QCOMPARE(must(other.recordings()), std::vector{recording});
        QCOMPARE(must(other.chat(recording)).comments, chat.comments);
        QCOMPARE(must(other.chat(recording)).events, chat.events);
        QCOMPARE(must(other.marks()), std::vector{mark});
        QVERIFY(must(other.models()).at(0).isActive);
        QCOMPARE(must(other.model(1)).parameters, (std::vector{1.5F, -2.0F}));
        must(project.save(Recording{.name = "été"}));
        QCOMPARE(must(project.save(Recording{.name = "Été"})).name, "Été (2)");
    }

    void editsAreAppendedAndImportsHappenOnce()
    {
        Project project = create();
        const Mark row{.recording = must(project.save(Recording{.name = "a"})).id, .assessor = "Ann", .span = {1s, 2s}};
        Mark shouted = row;
        shouted.assessor = "ANN";
        QCOMPARE(must(project.addNew({row, shouted})), 1);
        QCOMPARE(must(project.spellingOf("ann")), "Ann");

        const Mark stored = must(project.marks()).at(0);
        must(project.edit({}, {{stored}}));
        QCOMPARE(must(project.addNew({row})), 0); // an old table does not undo a deletion
        QVERIFY(must(project.marks()).empty());
        must(project.edit({{stored}}));
        QCOMPARE(must(project.marks()), std::vector{stored});
        QCOMPARE(SQLite::Database(path()).execAndGet("SELECT count(*) FROM mark_revisions").getInt(), 3);

        const Mark made{newId(), row.recording, "Bo", MarkKind::anomaly, {3s, 4s}}; // as the window makes them
        must(project.edit({{made}}));
        must(project.edit({}, {{made}}));
        QCOMPARE(must(project.addNew({made})), 0);
    }

    void anEditGetsInWhileAChatIsBeingSaved()
    {
        Project project = create();
        const Mark mark{newId(), must(project.save(Recording{.name = "a"})).id, "Ann", MarkKind::anomaly, {1s, 2s}};
        std::atomic<bool> begun = false;
        Result<> bulk;
        std::jthread worker([&](const std::stop_token& stop) {
            bulk = create().saveChat("c", {"csv", std::vector<Comment>(2'000'000, {1s, "hello"})},
                                     {stop, [&](const Progress&) {
                                          begun = true;
                                          begun.notify_one();
                                      }});
        });
        begun.wait(false);
        must(project.edit({{mark}}));
        worker.request_stop();
        worker.join();
        QVERIFY(!bulk && bulk.error().cancelled); // so it was still under way
    }

    void otherFilesAreLeftAlone()
    {
        QVERIFY(errorOf(Project::open(path())).contains("no such project"));
        const std::string notes = m_scratch.write("notes", QByteArray(2000, 'x'));
        QVERIFY(errorOf(Project::open(notes, Project::IfMissing::create)).contains("not an Uproar project"));
        QCOMPARE(contentsOf(notes), QByteArray(2000, 'x'));

        SQLite::Database(m_scratch.path("foreign"), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
            .exec("CREATE TABLE t (a)");
        QVERIFY(errorOf(Project::open(m_scratch.path("foreign"), Project::IfMissing::create))
                    .contains("not an Uproar project"));
        create();
        SQLite::Database(path(), SQLite::OPEN_READWRITE).exec("PRAGMA user_version = 999");
        QVERIFY(errorOf(Project::open(path())).contains("newer Uproar"));
    }

    void namesCanChangeAndTheLabelsFollow()
    {
        Project project = create();
        const Mark mark{newId(), must(project.save(Recording{.name = "a"})).id, "Anm", MarkKind::anomaly, {1s, 2s},
                        "JOKE"};
        must(project.edit({{mark}}));
        const auto change = [&](const std::function<void(Study&)>& edit) {
            const Study before = must(project.study());
            Study study = before;
            edit(study);
            return project.save(study, before);
        };
        must(change([](Study& study) { study.categories.push_back({.name = "joke"}); }));
        must(change([](Study& study) {
            study.assessors[0].name = "Ann";
            study.categories[0].name = "humour";
        }));
        const Mark renamed = must(project.marks({.assessor = "anm"})).at(0);
        QCOMPARE(renamed.assessor + ' ' + renamed.category, "Ann humour");
        QCOMPARE(must(project.addNew({mark, renamed})), 0);
        QVERIFY(errorOf(change([](Study& study) {
                    study.categories.push_back({.name = "Joke"});
                })).contains("in use before"));
    }

    void onlyKnownLocalFileSystemsGetAWriteAheadLog()
    {
        for (const char* type : {"ext4", "xfs", "btrfs", "fuseblk", "overlay", "tmpfs"})
            QVERIFY2(isLocalFileSystem(type), type);
        for (const char* type : {"nfs4", "cifs", "smb3", "fuse.sshfs", "9p", "drvfs", "virtiofs", "fuse.grpcfuse",
                                 "fakeowner", "fuse.vmhgfs-fuse", "prl_fs", "vboxsf", ""})
            QVERIFY2(!isLocalFileSystem(type), type);
    }

    void theJournalModeFollowsTheDirectory_data()
    {
        QTest::addColumn<QString>("directory");
        QTest::addColumn<QString>("marker");
        QTest::addColumn<QString>("expectedMode");
        QTest::newRow("plain") << u"code/dropbox"_s << u"notes"_s << u"wal"_s;
        QTest::newRow("by name") << u"Dropbox (Team)/study"_s << u"notes"_s << u"delete"_s;
        QTest::newRow("by marker") << u"home"_s << u".stfolder"_s << u"delete"_s;
    }

    void theJournalModeFollowsTheDirectory()
    {
        QFETCH(QString, directory);
        QFETCH(QString, marker);
        QFETCH(QString, expectedMode);
        m_scratch.write((directory + u'/' + marker).toStdString(), "x");
        const std::string moved = m_scratch.path(directory.toStdString() + "/p.uproar");
        must(create().setSetting("key", "old"));
        std::filesystem::rename(path(), moved);
        QCOMPARE(must(must(Project::openToRead(moved)).setting("key")), "old");

        Project project = must(Project::open(moved));
        const Project second = must(Project::open(moved));
        must(project.setSetting("key", "new"));
        QCOMPARE(must(second.setting("key")), "new");
        QCOMPARE(QFile::exists(QString::fromStdString(moved + "-shm")), expectedMode == u"wal");
        QCOMPARE(SQLite::Database(moved).execAndGet("PRAGMA journal_mode").getString(), expectedMode.toStdString());
        std::filesystem::rename(moved, moved + "-away");
        QVERIFY(project.isReplaced());
    }

    void aProjectOfFormatSixIsReadMergedAndMigrated()
    {
        const QByteArray original = contentsOf(UPROAR_TESTS "/core/store/format-6.sqlite");
        const std::string oldPath = m_scratch.write("six.uproar", original);
        const Project old = must(Project::openToRead(oldPath));
        const Recording recording = must(old.recordings()).at(0);
        const std::vector<Comment> comments = must(old.chat(recording)).comments;
        QCOMPARE(comments.at(0).exclusion, Exclusion::none);
        Project merged = create();
        must(merged.merge(old, {}));
        QCOMPARE(must(merged.chat(recording)).comments, comments);
        QCOMPARE(must(merged.verdicts()).size(), 1U);
        QCOMPARE(contentsOf(oldPath), original);

        QCOMPARE(must(must(Project::open(oldPath)).chat(recording)).comments, comments);
        QCOMPARE_GE(SQLite::Database(oldPath).execAndGet("PRAGMA user_version").getInt(), 7);
    }

    /// format-7.sqlite must never be edited.
    void aProjectOfFormatSevenOpensWhole()
    {
        const Project project = must(
            Project::open(m_scratch.write("seven.uproar", contentsOf(UPROAR_TESTS "/core/store/format-7.sqlite"))));
        const std::vector<Comment> expected{{1s, "水开了", "Ida"},
                                            {2s, "spam", "Jo", white, Placement::scrolling, Exclusion::moderated},
                                            {3s, "hi", "Kim", white, Placement::scrolling, Exclusion::sharedChat}};
        const Recording recording = must(project.recordings()).at(0);
        QCOMPARE(must(project.chat(recording)).comments, expected);
        QCOMPARE(must(project.marks()).at(0).assessor, "Ann");
        Project merged = create();
        must(merged.merge(project, {}));
        QCOMPARE(must(merged.chat(recording)).comments, expected);
    }

    /// format-2.sql must never be edited either.
    void aProjectOfFormatTwoOpensWhole()
    {
        SQLite::Database(path(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
            .exec(contentsOf(UPROAR_TESTS "/core/store/format-2.sql").constData());
        const Project project = must(Project::open(path()));
        const Recording recording = must(project.recordings()).at(0);
        QCOMPARE(must(project.chat(recording)).comments.at(0).time, 500ms); // 1.5 s, shifted
        const Study study = must(project.study());
        QVERIFY(!study.assessors.at(0).isLeftOut && study.assessors.at(1).isLeftOut);
        QCOMPARE(study.rule + ' ' + study.vote.text(), "Mark the kettle 2");
        QCOMPARE(study.categories.at(0), (Category{study.categories[0].id, "joke", "1", 0x56B4E9, "meant to amuse"}));
        QCOMPARE(study.pilot, (std::vector<Range>{{recording.id, {0s, 1s}}}));
        QCOMPARE(must(project.rangesOf("Bo")), study.pilot);
        QVERIFY(must(project.isExposed(recording.id, "Ann")) && !must(project.isExposed(recording.id, "Bo")));
        QCOMPARE(must(project.marks()).size(), 2U);
        QCOMPARE(must(project.marks({.withRulings = true})).size(), 3U);
        const Snapshot snapshot = must(project.snapshots()).at(0);
        QCOMPARE(snapshot.name, "first");
        QCOMPARE(must(project.marksOf(snapshot)).at(1).note, "steam");
        QCOMPARE(must(project.models()).at(0).recordings, std::vector{recording.id});
    }

    /// format-1.sql is a dump of a project in that format. It must never be edited.
    void aProjectOfFormatOneOpensWhole()
    {
        SQLite::Database(path(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
            .exec(contentsOf(UPROAR_TESTS "/core/store/format-1.sql").constData());
        SQLite::Database(path(), SQLite::OPEN_READWRITE)
            .exec("INSERT INTO settings SELECT 'seen/' || id || '/ann', 'yes' FROM recordings");
        const QByteArray old = contentsOf(path());
        QCOMPARE(must(must(Project::openToRead(path())).marks()).size(), 2U);
        QCOMPARE(contentsOf(path()), old);
        const Project project = must(Project::open(path()));
        const Recording recording = must(project.recordings()).at(0);
        QCOMPARE(recording.name, "kettle");
        QVERIFY(must(project.isExposed(recording.id, "Ann")));
        QCOMPARE(must(project.chat(recording)).comments,
                 (std::vector<Comment>{{1500ms, "水开了", "Ida", 0xFF0000, Placement::top}}));
        QCOMPARE(must(project.chat(recording)).events.at(0).amount, 30.0);
        const std::vector<Mark> marks = must(project.marks());
        QCOMPARE(marks.size(), 2U); // a third was deleted
        QCOMPARE(marks[0].kind, MarkKind::watched);
        QCOMPARE(marks[1],
                 (Mark{marks[1].id, recording.id, "Ann", MarkKind::anomaly, {1s, 1250ms}, "joke", "steam", false}));
        QVERIFY(must(project.models()).at(0).isActive);
        QCOMPARE(must(project.model(1)).parameters, (std::vector{1.5F, -2.0F}));
    }

    void theCacheEvictsByKindWhateverTheSize()
    {
        const Cache cache = Cache::ofProject(path());
        must(cache.write("analysis-1|video:a|chat:a", std::string(900'000, 'x')));
        must(cache.write("motion|video:a|0", std::string(2000, 'x')));
        must(cache.write("remuxed-1|video:a", std::string(1000, 'x')));
        cache.trim(903'000, -1s);
        QVERIFY(!cache.contains("remuxed-1|video:a"));
        QVERIFY(cache.contains("motion|video:a|0"));
        cache.trim(901'000, -1s);
        QVERIFY(!cache.contains("motion|video:a|0"));
        QVERIFY(cache.contains("analysis-1|video:a|chat:a"));
    }

    void aDamagedCacheEntryIsAMissingOne()
    {
        const Cache cache = Cache::ofProject(path());
        QVERIFY(!cache.read("key"));
        must(cache.write("key", "value"));
        QCOMPARE(cache.read("key"), "value");
        QVERIFY(QFile::resize(QString::fromStdString(cache.pathOf("key")), 19));
        QVERIFY(!cache.read("key"));
    }
};

QTEST_GUILESS_MAIN(TestStore)
#include "test_store.moc"
