#include "store/backups.h"
#include "store/pseudonyms.h"
#include "tests/support/studies.h"
#include "workflow/analyze.h"
#include "workflow/assignments.h"
#include "workflow/chat_search.h"
#include "workflow/library.h"

#include <QDirListing>

#include <filesystem>
#include <format>

using namespace uproar;

class TestPrivacy : public QObject {
    Q_OBJECT

    std::string path(const std::string& name) const { return m_scratch->path("projects/" + name); }

    /// Writes a synthetic chat with an eruption at 300 s, in which every comment contains `marker`.
    std::string writeChat(const std::string& name, const std::string& marker) const
    {
        std::string table = "time,user,text\n";
        for (int index = 0; index < 1200; ++index)
            table += std::format("{},Person_{},hello {}\n", index / 2, index % 40, marker);
        for (int index = 0; index < 150; ++index)
            table += std::format("{},Person_{},hahaha {}\n", 300 + (index % 6), index, marker);
        table += "20,Nightbot,follow us\n21,Spammer,buy now\n22,Person_1,thanks PERSON_2 and @Lurker\n";
        return m_scratch->write("media/" + name + ".csv", table);
    }

    /// Returns the files in the directory of the projects that contain `text`, in any ASCII case.
    QStringList findFilesContaining(const QByteArray& text, const std::string& namePrefix = {}) const
    {
        QStringList found;
        using enum QDirListing::IteratorFlag;
        for (const auto& entry : QDirListing(QString::fromStdString(path("")), Recursive | FilesOnly)) {
            const std::string file = entry.filePath().toStdString();
            if (file.starts_with(path(namePrefix)) && contentsOf(file).toLower().contains(text.toLower()))
                found << entry.filePath();
        }
        return found;
    }

    /// Returns a project whose first recording is quoted in the cache, in a verdict and in a backup.
    Workspace createReviewedProject(const std::string& name) const
    {
        projectWith(path(name), {writeChat("a", "zebrafish"), writeChat("b", "kingfisher")});
        Workspace workspace = must(Workspace::open(path(name)));
        for (const Recording& recording : must(workspace.project.recordings())) {
            const Moment moment = must(prepare(workspace, recording, {})).moments.at(0);
            must(workspace.project.save(Verdict{newId(), recording.id, "Ann", Decision::kept, moment}));
        }
        must(backUp(workspace.project));
        return workspace;
    }

    static Chat readChat(const std::string& projectPath)
    {
        const Project project = must(Project::openToRead(projectPath));
        return must(project.chat(must(project.recordings()).at(0)));
    }

    std::optional<Scratch> m_scratch;

private Q_SLOTS:
    void init() { std::filesystem::create_directory(m_scratch.emplace().path("projects")); }

    void removalLeavesNoCommentInAnyFile()
    {
        Workspace workspace = createReviewedProject("lead");
        const std::vector<Recording> recordings = must(workspace.project.recordings());
        // Release 0.7 named cache entries by the digest alone.
        for (const QFileInfo& entry : QDir(QString::fromStdString(path("lead-cache"))).entryInfoList(QDir::Files))
            QVERIFY(QFile::copy(entry.filePath(), entry.dir().filePath(entry.fileName().first(32))));
        must(workspace.cache.write("motion|video:a|0", std::string(16'000, '\0')));
        QCOMPARE(findFilesContaining("zebrafish").size(), 6); // the project, the backup, and 2 x 2 cache entries

        must(workspace.project.setShelf(recordings.at(0), Shelf::removed));
        QCOMPARE(findFilesContaining("zebrafish"), QStringList());
        QVERIFY(workspace.cache.contains("motion|video:a|0"));
        QVERIFY(cachedAnalysis(workspace, recordings.at(1)));
        QVERIFY(
            must(workspace.project.verdicts(recordings.at(1).id)).at(0).moment.typicalComment.contains("kingfisher"));
        QCOMPARE(must(must(Project::openToRead(backupsOf(path("lead")).at(0).path)).verdicts()).size(), 2U);
    }

    void removalByMergeErasesAndAnOlderCopyBringsNothingBack()
    {
        const Recording recording = must(createReviewedProject("lead").project.recordings()).at(0);
        for (const char* name : {"remover", "older"})
            must(mergeProjects(path(name), {{path("lead")}}, {}));
        must(must(Project::open(path("remover"))).setShelf(recording, Shelf::removed));
        for (const char* name : {"remover", "older"}) {
            QVERIFY(must(mergeProjects(path("lead"), {{path(name)}}, {})).errors.empty());
            QCOMPARE(findFilesContaining("zebrafish", "lead"), QStringList());
        }

        projectWith(path("remover"), {recording.chat.path});
        std::filesystem::remove(recording.chat.path);
        must(mergeProjects(path("lead"), {{path("remover")}}, {}));
        QCOMPARE(readChat(path("lead")).comments, readChat(path("older")).comments);
    }

    void removalErasesAChatThatWasReplacedEarlier()
    {
        Project project = projectWith(path("lead"), {writeChat("a", "zebrafish")});
        Recording recording = must(project.recordings()).at(0);
        recording.chat.fingerprint = "chat:newer";
        must(project.saveChat(recording.chat.fingerprint, {"csv", {{1s, "kingfisher"}}}, {}));
        must(project.setShelf(must(project.save(recording)), Shelf::removed));
        QCOMPARE(findFilesContaining("zebrafish") + findFilesContaining("kingfisher"), QStringList());
    }

    void usingASearchIndexKeepsItInTheCache()
    {
        const Workspace workspace = must(Workspace::open(projectWith(path("lead"), {writeChat("a", "x")}).path()));
        const Recording recording = must(workspace.project.recordings()).at(0);
        must(ChatIndex::of(workspace, recording));
        for (const auto& entry : std::filesystem::directory_iterator(path("lead-cache")))
            std::filesystem::last_write_time(entry, entry.last_write_time() - 48h);
        must(ChatIndex::of(workspace, recording));
        workspace.cache.trim(0, 1h);
        QVERIFY(ChatIndex::isCached(workspace.cache, recording));
    }

    void namesInTextsAreReplaced_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected"); // <NAME> stands for the pseudonym of NAME
        QTest::newRow("bare") << u"thanks ALICE, and bob!"_s << u"thanks <alice>, and <bob>!"_s;
        QTest::newRow("inside a word") << u"malice bobby"_s << u"malice bobby"_s;
        QTest::newRow("longest") << u"Alice Smith won"_s << u"<alice smith> won"_s;
        QTest::newRow("unknown after @") << u"@Lurker_9 hi @ 5 @10"_s << u"@<lurker_9> hi @ 5 @10"_s;
        QTest::newRow("Chinese") << u"恭喜小明同学中奖 ＠小明同学你好"_s << u"恭喜<小明同学>中奖 ＠<小明同学>你好"_s;
        QTest::newRow("handle") << u"hi carol 😀 @Carol"_s << u"hi <@carol> 😀 @<@carol>"_s;
        QTest::newRow("ordinary words") << u"lol 666 a @lol"_s << u"lol 666 a @<lol>"_s;
    }

    void namesInTextsAreReplaced()
    {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const std::vector<std::string> senders{"Alice", "Alice Smith", "Bob", "小明同学", "@Carol", "lol", "666", "a"};
        Pseudonymizer pseudonymizer("secret", senders, {});
        QStringList pieces = expected.replace(u'>', u'<').split(u'<');
        for (qsizetype index = 1; index < pieces.size(); index += 2)
            pieces[index] = QString::fromStdString(pseudonymizer.replaceSender(pieces[index].toStdString()));
        Chat chat{"csv", {{1s, text.toStdString()}}};
        pseudonymizer.applyTo(chat);
        QCOMPARE(QString::fromStdString(chat.comments.at(0).text), pieces.join(QString()));
    }

    void noticesLoseTheirNamesAndFrequentWordsStay()
    {
        Chat chat{.events = {{1s, EventKind::gift, "Al gifted a Tier 1 sub to Quiet_One!", "Al"}}};
        for (int index = 0; index < 60; ++index)
            chat.comments.push_back({std::chrono::minutes(index), "kappa", "user" + std::to_string(index)});
        Pseudonymizer pseudonymizer("secret", std::vector<std::string>{"Al", "Kappa"}, {});
        pseudonymizer.applyTo(chat);
        QCOMPARE(chat.comments.at(0).text, "kappa");
        QCOMPARE(chat.events.at(0).text,
                 chat.events.at(0).sender + " gifted a Tier 1 sub to " + pseudonymizer.replaceSender("quiet_one")
                     + '!');
        QVERIFY(chat.events.at(0).sender.starts_with("viewer"));
        QCOMPARE_NE(Pseudonymizer("another secret", {}, {}).replaceSender("Al"), chat.events.at(0).sender);
        for (const char* kept : {"", "111111", "Nightbot"})
            QCOMPARE(pseudonymizer.replaceSender(kept), kept);
    }

    void anAssignmentHasPseudonymsAndNoPathOrSecret()
    {
        Project lead = projectWith(path("lead"), {writeChat("a", "x")});
        must(lead.setMutes(Mutes::of({"thanks person_2"}, {"spammer"})));
        must(assign(lead, {"Ann", path("ann")}, {}));
        const Chat first = readChat(path("ann"));
        must(assign(lead, {"Ann", path("ann")}, {}));
        must(assign(lead, {"Ann", path("second")}, {}));
        QCOMPARE(readChat(path("second")).comments, first.comments);
        for (const std::string& secret : {std::string("person_"), std::string("spammer"), std::string("lurker"),
                                          m_scratch->path(""), must(lead.setting(pseudonymSecretKey))})
            QCOMPARE(findFilesContaining(QByteArray::fromStdString(secret), "ann"), QStringList());

        QCOMPARE(first.comments.size(), readChat(path("lead")).comments.size());
        const auto computeScores = [&](const std::string& name) {
            const Workspace workspace = must(Workspace::open(path(name)));
            return must(analyze(workspace, must(workspace.project.recordings()).at(0), {})).score;
        };
        QCOMPARE(computeScores("ann"), computeScores("lead"));

        must(lead.setMutes({}));
        must(assign(lead, {"Ann", path("ann")}, {}));
        QCOMPARE(readChat(path("ann")).comments.size(), first.comments.size() + 2);
    }

    void pseudonymsNeverReplaceRealNames()
    {
        const std::string chatPath = writeChat("a", "x");
        Project lead = projectWith(path("lead"), {chatPath});
        must(lead.setMutes(Mutes::of({}, {"spammer"})));
        const Chat real = readChat(path("lead"));
        const std::vector<Recording> recordings = must(lead.recordings());
        must(assign(lead, {"Ann", path("ann")}, {}));
        Project assignment = must(Project::open(path("ann")));
        must(assign(assignment, {"Ann", path("handed-in")}, {}));
        must(mergeProjects(path("lead"), {{path("handed-in")}}, {}));
        QCOMPARE(readChat(path("lead")).comments, real.comments);
        QCOMPARE(must(lead.recordings()), recordings);

        for (const char* name : {"merged", "added"})
            must(mergeProjects(path(name), {{path("handed-in")}}, {}));
        QCOMPARE(readChat(path("merged")).comments, readChat(path("ann")).comments);
        must(mergeProjects(path("merged"), {{path("lead")}}, {}));
        QCOMPARE(readChat(path("merged")).comments, real.comments);
        projectWith(path("added"), {chatPath});
        QCOMPARE(readChat(path("added")).comments.front(), real.comments.front());
    }

    void aReissueErasesTheNamesInAnAssignmentOfAnEarlierRelease()
    {
        Project lead = projectWith(path("lead"), {writeChat("a", "x")});
        must(lead.setMutes(Mutes::of({}, {"spammer"})));
        must(lead.setSetting("study", newId()));
        must(lead.setRanges("Ann", {{{must(lead.recordings()).at(0).id, {0s, 60s}}}}));
        {
            Project old = must(Project::open(path("ann"), Project::IfMissing::create));
            must(old.becomeAssignment(lead, "Ann"));
            must(old.merge(lead, {})); // the lead has no secret yet
            addMark(old, "Ann", {1s, 2s});
        }
        QCOMPARE(findFilesContaining("person_", "ann").size(), 1);
        must(assign(lead, {"Ann", path("ann")}, {}));
        for (const std::string& secret : {std::string("person_"), std::string("spammer"), m_scratch->path("")})
            QCOMPARE(findFilesContaining(QByteArray::fromStdString(secret), "ann"), QStringList());
        QCOMPARE(readChat(path("ann")).comments.size(), readChat(path("lead")).comments.size());
        QCOMPARE(storedIn(path("ann")).size(), 1U);
    }
};

QTEST_GUILESS_MAIN(TestPrivacy)
#include "test_privacy.moc"
