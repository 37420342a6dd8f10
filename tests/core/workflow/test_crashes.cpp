#include "store/backups.h"
#include "tests/support/crashes.h"
#include "tests/support/studies.h"
#include "workflow/assignments.h"
#include "workflow/label_import.h"
#include "workflow/recovered_work.h"

#include <SQLiteCpp/Database.h>

#include <filesystem>
#include <random>
#include <set>

#include <fcntl.h>

using namespace uproar;
namespace fs = std::filesystem;

namespace {

using IdSet = std::set<std::string>;

IdSet readLabelIds(const std::string& path)
{
    return storedIn(path) | std::views::transform(&Mark::id) | std::ranges::to<IdSet>();
}

bool isIntact(const std::string& path)
{
    try {
        return SQLite::Database(path, SQLite::OPEN_READWRITE).execAndGet("PRAGMA integrity_check").getString() == "ok";
    } catch (const SQLite::Exception&) {
        return false;
    }
}

/// Adds labels in a child process until it is killed, `delay` after the first, and returns the acknowledged ones. With
/// `hasReader`, an open read transaction prevents checkpoints, so that those labels are only in the write-ahead log.
IdSet editUntilKilled(const std::string& path, std::chrono::microseconds delay, bool hasReader)
{
    const QStringList ids = acknowledgedBeforeKill(delay, [&](const auto& acknowledge) {
        Project project = must(Project::open(path));
        SQLite::Database reader(path);
        if (hasReader)
            reader.exec("BEGIN; SELECT count(*) FROM settings");
        for (;;)
            acknowledge('\n' + addMark(project, "Ann", {1s, 2s}).id);
    });
    return ids | std::views::transform(&QString::toStdString) | std::ranges::to<IdSet>();
}

/// Moves the file to `elsewhere` for the duration of `work`, out of reach of its logs, as on another computer.
void workElsewhere(const std::string& path, const std::string& elsewhere, const std::function<void()>& work)
{
    fs::rename(path, elsewhere);
    const fs::path directory = fs::path(path).parent_path();
    fs::rename(directory, directory.string() + "-offline");
    work();
    fs::rename(directory.string() + "-offline", directory);
    fs::rename(elsewhere, path);
}

std::string addLabel(const std::string& path)
{
    Project project = must(Project::open(path));
    return addMark(project, "Bo", {3s, 4s}).id;
}

} // namespace

class TestCrashes : public QObject {
    Q_OBJECT

    /// Returns a path for a project in a new directory, which is marked as synced if `isSynced`.
    std::string makePath(bool isSynced = false)
    {
        const std::string directory = std::to_string(++m_directoryCount);
        m_scratch.write(directory + (isSynced ? "/.stfolder" : "/notes"), "x");
        return m_scratch.path(directory + "/p.uproar");
    }
    std::string createProject(bool isSynced = false) { return projectWith(makePath(isSynced), {m_chat}).path(); }

    Scratch m_scratch;
    std::string m_chat = chatFile(m_scratch, "show.xml", 60s);
    int m_directoryCount = 0;

private Q_SLOTS:
    void twoHundredKillsMovesAndCopiesLoseNoAcknowledgedLabel()
    {
        enum Action { none, move, copy, moveAndReturn, editElsewhere, replaceByOlderCopy, actionCount };
        std::mt19937 random(18);
        std::string path;
        IdSet acknowledged;
        int setAsideCount = 0;
        int recoveredFileCount = 0;
        for (int round = 0; round < 200; ++round) {
            const bool isSynced = round / 10 % 4 == 3;
            if (round % 10 == 0) {
                path = createProject(isSynced);
                acknowledged.clear();
            }
            const std::string other = makePath(isSynced);
            const auto action = static_cast<Action>(random() % actionCount);
            if (action == replaceByOlderCopy)
                fs::copy_file(path, other);
            const std::chrono::microseconds delay(random() % 20'000);
            acknowledged.merge(editUntilKilled(path, delay, random() % 2 == 0 && !isSynced));

            if (action == move || action == copy) {
                action == move ? fs::rename(path, other) : fs::copy(path, other);
                path = other;
            } else if (action == moveAndReturn) {
                fs::rename(path, other);
                acknowledged.insert(addLabel(other));
                fs::rename(other, path);
            } else if (action == editElsewhere) {
                workElsewhere(path, other, [&] {
                    if (isIntact(other)) // not after a kill between the page writes of one commit
                        acknowledged.insert(addLabel(other));
                });
            } else if (action == replaceByOlderCopy) {
                copyOver(other, path);
            }

            for (const Message& notice : recoverOverwrittenWork(path)) {
                setAsideCount += int{notice.pattern.contains("log was not applied")};
                if (notice.pattern.contains("Merge that file")) {
                    ++recoveredFileCount;
                    must(mergeProjects(path, {{notice.arguments.at(1).pattern}}, {}));
                }
            }
            const QByteArray context = u"round %1, action %2"_s.arg(round).arg(int{action}).toUtf8();
            QVERIFY2(std::ranges::includes(readLabelIds(path), acknowledged), context);
            QVERIFY2(isIntact(path), context);
        }
        qInfo("logs set aside: %d, recovered files: %d", setAsideCount, recoveredFileCount);
        QCOMPARE_GT(setAsideCount, 5);
        QCOMPARE_GT(recoveredFileCount, 5);
    }

    void aStaleLogIsSetAsideAndBothSidesKeepTheirLabels()
    {
        const std::string path = createProject();
        IdSet expected = editUntilKilled(path, 10ms, true);
        const QByteArray log = contentsOf(path + "-wal");
        const std::string laptop = makePath();
        workElsewhere(path, laptop, [&] { expected.insert(addLabel(laptop)); });

        const std::vector<Message> notices = recoverOverwrittenWork(path);
        QCOMPARE(notices.size(), 2U);
        QCOMPARE(contentsOf(notices.front().arguments.at(1).pattern), log);
        QVERIFY(std::ranges::includes(readLabelIds(path), expected));
        QVERIFY(recoverOverwrittenWork(path).empty());
    }

    void aLogIsNotAppliedOverAChangedSetting()
    {
        const std::string path = createProject();
        editUntilKilled(path, 0ms, true);
        const std::string laptop = makePath();
        workElsewhere(path, laptop, [&] { must(must(Project::open(laptop)).setSetting("key", "value")); });
        QCOMPARE(must(must(Project::open(path)).setting("key")), "value");
        QCOMPARE(listUnreportedLogs(path).size(), 1U);
    }

    void aLogOfFormatSixIsJudgedByContent_data()
    {
        QTest::addColumn<bool>("isChangedElsewhere");
        QTest::newRow("unchanged") << false;
        QTest::newRow("changed") << true;
    }

    void aLogOfFormatSixIsJudgedByContent()
    {
        QFETCH(bool, isChangedElsewhere);
        const std::string path = makePath();
        copyOver(UPROAR_TESTS "/core/store/format-6.sqlite", path);
        const auto setRule = [](const std::string& file, const std::string& rule) {
            SQLite::Database database(file, SQLite::OPEN_READWRITE);
            database.exec("PRAGMA journal_mode = WAL; INSERT INTO rule_revisions VALUES ('marking', 9, '" + rule
                          + "', 0, '" + rule + "')");
            return database;
        };
        acknowledgedBeforeKill(0ms, [&](const auto& acknowledge) {
            const SQLite::Database database = setRule(path, "logged");
            acknowledge({});
            pause();
        });
        if (const std::string laptop = makePath(); isChangedElsewhere)
            workElsewhere(path, laptop, [&] { setRule(laptop, "elsewhere"); });
        QCOMPARE(must(must(Project::open(path)).study()).rule, isChangedElsewhere ? "elsewhere" : "logged");
        QCOMPARE(listUnreportedLogs(path).size(), isChangedElsewhere ? 1U : 0U);
    }

    void theFileAloneHasEveryAcknowledgedEditWhileItIsOpen()
    {
        Project project = must(Project::open(createProject()));
        addMark(project, "Ann", {1s, 2s});
        QCOMPARE(fs::file_size(project.path() + "-wal"), 0U);
        must(importLabels(project,
                          m_scratch.write("labels.csv",
                                          "recording,assessor,kind,start,end\n"
                                          "show,Bo,watched,0,50\nshow,Bo,anomaly,5,6\n")));
        QCOMPARE(fs::file_size(project.path() + "-wal"), 0U);
        const std::string copy = makePath();
        fs::copy_file(project.path(), copy);
        QCOMPARE(readLabelIds(copy).size(), 2U);
    }

    void anOlderCopySavedOverAnOpenProjectIsNoticedOnce_data()
    {
        QTest::addColumn<bool>("isSynced");
        QTest::newRow("write-ahead log") << false;
        QTest::newRow("rollback journal") << true;
    }

    void anOlderCopySavedOverAnOpenProjectIsNoticedOnce()
    {
        QFETCH(bool, isSynced);
        const std::string path = createProject(isSynced);
        const std::string older = makePath();
        fs::copy_file(path, older);
        std::string lostId;
        {
            Project project = must(Project::open(path));
            lostId = addMark(project, "Ann", {1s, 2s}).id;
            copyOver(older, path);
            QVERIFY(errorOf(project.setSetting("key", "value")).contains("replaced"));
        }
        const std::vector<Message> notices = recoverOverwrittenWork(path);
        QCOMPARE(readLabelIds(notices.at(0).arguments.at(1).pattern), IdSet{lostId});
        QVERIFY(readLabelIds(path).empty());
        QVERIFY(recoverOverwrittenWork(path).empty());
    }

    void verdictsThatAnOlderCopyLacksAreRecovered()
    {
        const std::string path = createProject();
        const std::string older = makePath();
        fs::copy_file(path, older);
        {
            Project project = must(Project::open(path));
            must(project.save(Verdict{newId(),
                                      must(project.recordings()).at(0).id,
                                      "Ann",
                                      Decision::kept,
                                      {{1s, 2s}, {16s, 17s}},
                                      false,
                                      "sale"}));
        }
        copyOver(older, path);
        const std::vector<Message> notices = recoverOverwrittenWork(path);
        const Project recovered = must(Project::openToRead(notices.at(0).arguments.at(1).pattern));
        QCOMPARE(must(recovered.verdicts({})).at(0).tags, "sale");
        QVERIFY(recoverOverwrittenWork(path).empty());
    }

#ifdef Q_OS_LINUX
    void otherConnectionsLeaveAnOpenProjectLocked()
    {
        const std::string path = createProject();
        QFile probe(QString::fromStdString(path));
        QVERIFY(probe.open(QIODevice::ReadOnly));
        Project project = must(Project::open(path));
        addMark(project, "Ann", {1s, 2s});
        must(Project::open(path));
        must(Project::openToRead(path));
        must(Project::openCopy(path));
        must(backUp(project));
        flock lock{.l_type = F_WRLCK};
        QCOMPARE(fcntl(probe.handle(), F_OFD_GETLK, &lock), 0);
        QCOMPARE(lock.l_type, F_RDLCK);
    }
#endif

    void aMovedProjectIsNotWrittenUnderTwoNames()
    {
        const std::string moved = makePath();
        {
            const Project project = must(Project::open(createProject()));
            fs::rename(project.path(), moved);
            QVERIFY(errorOf(Project::open(moved)).contains("under its former name"));
        }
        must(Project::open(moved));
    }
};

QTEST_GUILESS_MAIN(TestCrashes)
#include "test_crashes.moc"
