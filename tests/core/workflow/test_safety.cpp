#include "tests/support/crashes.h"
#include "tests/support/studies.h"
#include "workflow/assignments.h"
#include "workflow/label_export.h"
#include "workflow/label_import.h"
#include "workflow/outputs.h"
#include "workflow/recovered_work.h"
#include "workflow/restore.h"

#include <QRegularExpression>
#include <SQLiteCpp/Database.h>

#include <csignal>
#include <format>
#include <fstream>
#include <random>
#include <set>

#include <sys/resource.h>

using namespace uproar;

namespace {

constexpr int rowsInBulk = 4000;

std::string tableFor(const std::string& assessor)
{
    std::string table = std::format("recording,assessor,kind,start,end\nshow,{},watched,0,600\n", assessor);
    for (int row = 0; row < rowsInBulk; ++row)
        table += std::format("show,{},anomaly,{},{}\n", assessor, row * 0.125, (row * 0.125) + 1);
    return table;
}

} // namespace

class TestSafety : public QObject {
    Q_OBJECT

    std::string path(const std::string& name = "lead") const
    {
        return m_scratch.path(QTest::currentTestFunction() + ('-' + name));
    }
    Project lead() const { return projectWith(path(), {m_chat}); }

    /// Overwrites the first page of a table.
    void damage(const std::string& table) const
    {
        const int page = SQLite::Database(path(), SQLite::OPEN_READWRITE)
                             .execAndGet("SELECT rootpage FROM sqlite_schema WHERE name = '" + table + '\'')
                             .getInt();
        m_scratch.write(QFileInfo(QString::fromStdString(path())).fileName().toStdString(),
                        contentsOf(path()).replace((page - 1) * 4096, 4096, QByteArray(4096, 'x')));
    }

    Scratch m_scratch;
    std::string m_chat = chatFile(m_scratch, "show.xml");

private Q_SLOTS:
    /// Edits, imports and merges take turns on a project that lives through five kills.
    void twoHundredKillsLoseNoAcknowledgedLabel()
    {
        std::mt19937 random(1);
        std::array<std::chrono::microseconds, 3> longest{40ms, 60ms, 60ms}; // adapts, so that kills land throughout
        std::array<int, 3> cutShort{};
        std::set<std::string> acknowledged;
        std::set<std::string> finished;
        for (int round = 0; round < 200; ++round) {
            const std::string project = path(std::to_string(round / 5));
            if (round % 5 == 0) {
                projectWith(project, {m_chat});
                acknowledged.clear();
                finished.clear();
            }
            const int kind = round % 3;
            const std::string name = "A" + std::to_string(round);
            const std::string table = m_scratch.write("table.csv", tableFor(name));
            if (kind == 2) {
                Project other = projectWith(path(name), {m_chat});
                must(importLabels(other, table));
            }
            const auto bulk = [&](const Job& job) {
                if (Project opened = must(Project::open(project)); kind == 1)
                    must(importLabels(opened, table, {}, job));
                else
                    must(mergeProjects(project, {{path(name)}}, job));
            };
            // Most kills are timed from the first batch, so that they land in the writing; the rest from the start.
            const QStringList lines = acknowledgedBeforeKill(
                std::chrono::microseconds(random() % longest[kind].count()), [&](const auto& acknowledge) {
                    if (kind == 0 || round % 4 == 0)
                        acknowledge({});
                    if (kind == 0) {
                        for (Project opened = must(Project::open(project));;)
                            acknowledge(addMark(opened, "Editor", {1s, 2s}).id);
                    }
                    bulk({{}, [&](const Progress& progress) {
                              if (progress.fraction > 0)
                                  acknowledge({});
                          }});
                    acknowledge({});
                    acknowledge(name);
                });
            for (const QString& line : lines)
                (kind == 0 ? acknowledged : finished).insert(line.toStdString());
            if (kind != 0)
                longest[kind] = longest[kind] * (lines.isEmpty() ? 103 : 75) / 100;

            QCOMPARE(SQLite::Database(project, SQLite::OPEN_READWRITE).execAndGet("PRAGMA integrity_check").getString(),
                     "ok");
            std::set<std::string> ids;
            std::map<std::string, int> labels;
            for (const Mark& mark : storedIn(project)) {
                ids.insert(mark.id);
                ++labels[mark.assessor];
            }
            QVERIFY(std::ranges::includes(ids, acknowledged));
            for (const std::string& assessor : finished)
                QCOMPARE(labels[assessor], rowsInBulk);
            for (const Mark& watched : storedIn(project, MarkKind::watched)) // or the lost labels would count as normal
                QCOMPARE(labels[watched.assessor], rowsInBulk);
            const bool isPartial = kind != 0 && labels[name] > 0 && labels[name] < rowsInBulk;
            cutShort[kind] += int{kind == 0 ? !lines.isEmpty() : isPartial};
            if (isPartial) {
                bulk({});
                QCOMPARE(must(must(Project::open(project)).marks({.assessor = name})).size(), rowsInBulk + 1U);
            }
        }
        qInfo("kills in the middle of edits: %d, imports: %d, merges: %d", cutShort[0], cutShort[1], cutShort[2]);
        QCOMPARE_GT(std::reduce(cutShort.begin(), cutShort.end()), 20);
    }

    void aFullDiskIsNamedAndLosesNothing()
    {
        Project project = lead();
        const Mark first = addMark(project, "Ann", {1s, 2s});
        const Mark second{newId(), first.recording, "Ann", MarkKind::anomaly, {3s, 4s}};
        std::signal(SIGXFSZ, SIG_IGN);
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        const rlimit tight{static_cast<rlim_t>(QFileInfo(QString::fromStdString(path() + "-wal")).size()),
                           limit.rlim_max};
        setrlimit(RLIMIT_FSIZE, &tight);
        const Result<> refused = project.edit({{second}});
        setrlimit(RLIMIT_FSIZE, &limit);
        QVERIFY(errorOf(refused).contains("disk is full"));
        QCOMPARE(storedIn(path()), std::vector{first});
        must(project.edit({{second}}));
        QCOMPARE(storedIn(path()).size(), 2U);
    }

    void aReadOnlyProjectIsReadButNotWorkedOn()
    {
        {
            Project project = lead();
            addMark(project, "Ann", {1s, 2s});
        }
        QVERIFY(QFile::setPermissions(QString::fromStdString(path()), QFile::ReadOwner));
        const QByteArray before = contentsOf(path());
        QVERIFY(errorOf(Project::open(path())).contains("read-only"));
        QCOMPARE(must(exportLabels(must(Project::openToRead(path())), {.output = path("out.csv")})), 1);
        QCOMPARE(contentsOf(path()), before);
    }

    void aDamagedProjectIsLeftAloneAndThenRebuilt_data()
    {
        QTest::addColumn<QString>("table");
        QTest::newRow("labels") << u"mark_revisions"_s;
        QTest::newRow("comments") << u"comments"_s;
    }

    void aDamagedProjectIsLeftAloneAndThenRebuilt()
    {
        QFETCH(QString, table);
        QFile::remove(QString::fromStdString(path()));
        QDir(QString::fromStdString(path() + "-backups")).removeRecursively();
        std::size_t comments = 0;
        {
            Project project = lead();
            comments = must(project.chat(must(project.recordings()).at(0))).comments.size();
            addMark(project, "Ann", {1s, 2s});
            must(backUp(project));
            addMark(project, "Bo", {3s, 4s});
        }
        damage(table.toStdString());
        const QByteArray before = contentsOf(path());
        if (table == u"mark_revisions") {
            Project project = must(Project::open(path()));
            QVERIFY(
                errorOf(importLabels(project, m_scratch.write("table.csv", tableFor("Bo")))).contains("is damaged"));
            QVERIFY(!backUp(project));
        }
        QVERIFY(must(mergeProjects(path(table.toStdString()), {{path()}}, {}))
                    .errors.at(0)
                    .text()
                    .contains(path() + " is damaged"));
        QCOMPARE(contentsOf(path()), before);

        QCOMPARE(contentsOf(must(restore({path()}, {})).damagedFile), before);
        const Project project = must(Project::open(path()));
        must(project.check(Project::Depth::everything));
        QCOMPARE(must(project.marks()).at(1).assessor, "Bo"); // made after the backup
        QCOMPARE(must(project.chat(must(project.recordings()).at(0))).comments.size(), comments);
    }

    void restoringBringsBackWhatWasLostAndCanItselfBeUndone()
    {
        Project project = lead();
        const Mark deleted = addMark(project, "Ann", {1s, 2s});
        const Mark moved = addMark(project, "Ann", {3s, 4s});
        must(backUp(project));
        const Backup backup = backupsOf(path()).at(0);
        QVERIFY(
            backup.labels == 2
            && !must(must(Project::openToRead(backup.path)).hasChat(must(project.recordings())[0].chat.fingerprint)));
        Mark elsewhere = moved;
        elsewhere.span.end = 5s;
        must(project.edit({{elsewhere}}, {{deleted}}));
        const Mark newer = addMark(project, "Ann", {6s, 7s});
        Project copy = must(project.copyOfLabels());

        must(restore({path(), backup.name}, {}));
        QCOMPARE(must(project.marks()), (std::vector{deleted, moved, newer}));
        must(copy.merge(project, {}));
        QCOMPARE(must(copy.marks()), must(project.marks()));
        QCOMPARE(must(restore({path(), backup.name, true}, {})).changes.removed, 1);
        QCOMPARE(must(project.marks()), (std::vector{deleted, moved}));
        const std::vector<Backup> backups = backupsOf(path());
        must(restore({path(), backups[backups.size() - 2].name, true}, {}));
        QCOMPARE(must(project.marks()), (std::vector{elsewhere, newer}));
    }

    void aLeadsRestoreNeverOutranksAnAssessor()
    {
        Project project = lead();
        must(assign(project, {"Ann", path("ann")}, {}));
        Project theirs = must(Project::open(path("ann")));
        const Mark regretted = addMark(theirs, "Ann", {1s, 2s});
        must(mergeProjects(path(), {{path("ann")}}, {}));
        const Backup backup = backupsOf(path()).at(0);
        must(theirs.edit({}, {{regretted}}));
        must(mergeProjects(path(), {{path("ann")}}, {}));

        must(restore({path(), backup.name}, {}));
        QVERIFY(storedIn(path()).empty());
        must(restore({path(), backup.name, true}, {}));
        QCOMPARE(storedIn(path()), std::vector{regretted});
        must(assign(project, {"Ann", path("ann")}, {}));
        QVERIFY(storedIn(path("ann")).empty());
        must(mergeProjects(path(), {{path("ann")}}, {}));
        QVERIFY(storedIn(path()).empty());
    }

    void aReissueSavedOverACrashedAssignmentKeepsItsWork()
    {
        {
            Project project = lead();
            for (const char* name : {"ann", "new", "new"})
                must(assign(project, {"Ann", path(name)}, {}));
            must(Project::open(path("new"))); // the lead has a look at it
        }
        const QStringList ids = acknowledgedBeforeKill(20ms, [&](const auto& acknowledge) {
            for (Project theirs = must(Project::open(path("ann")));;)
                acknowledge('\n' + addMark(theirs, "Ann", {1s, 2s}).id);
        });
        copyOver(path("new"), path("ann"));
        Project theirs = must(Project::open(path("ann")));
        QVERIFY(!must(recoverOverwrittenWork(theirs)).empty());
        must(theirs.check(Project::Depth::everything));
        for (const QString& id : ids)
            QVERIFY(std::ranges::contains(storedIn(path("ann")), id.toStdString(), &Mark::id));
    }

    void anAssessorsRestoreLeavesTheSetUpAlone()
    {
        Project project = lead();
        must(assign(project, {"Ann", path("ann")}, {}));
        must(backUp(must(Project::open(path("ann")))));
        const Study before = must(project.study());
        Study study = before;
        study.assessors.at(0).isLeftOut = true;
        must(project.save(study, before));
        must(assign(project, {"Ann", path("ann")}, {}));
        must(restore({path("ann"), {}, true}, {}));
        must(mergeProjects(path(), {{path("ann")}}, {}));
        QCOMPARE(must(project.study()), study);
    }

    void aProjectThatIsMovedWhileOpenTakesItsLastLabelAlong()
    {
        {
            Project project = lead();
            addMark(project, "Ann", {1s, 2s});
            std::filesystem::rename(path(), path("moved"));
            QVERIFY(errorOf(project.setSetting("key", "value")).contains("replaced"));
        }
        QCOMPARE(storedIn(path("moved")).size(), 1U);
    }

    void backupOrderIgnoresTheClock()
    {
        Project project = lead();
        addMark(project, "Ann", {1s, 2s});
        must(backUp(project));
        std::filesystem::rename(backupsOf(path()).at(0).path, path() + "-backups/2999-01-01T000000.000Z.uproar");
        for (int count = 0; count < 3; ++count) {
            addMark(project, "Ann", {1s, 2s});
            must(backUp(project));
        }
        QCOMPARE(backupsOf(path()) | std::views::transform(&Backup::labels) | std::ranges::to<std::vector>(),
                 (std::vector{4, 3, 2, 1}));
    }

    void anExportRemovesOnlyThePartialFilesOfDeadProcesses()
    {
        const std::string directory = path("exports");
        const auto listFiles
            = [&] { return QDir(QString::fromStdString(directory)).entryList(QDir::Files | QDir::Hidden); };
        std::filesystem::create_directory(directory);
        acknowledgedBeforeKill(0ms, [&](const auto& acknowledge) {
            std::ignore = Outputs(false).make(directory + "/killed.mp4", [&](const std::string& partial) {
                std::ofstream(partial) << "half";
                acknowledge({});
                pause();
                return Result<>();
            });
        });
        QCOMPARE(listFiles().filter(QRegularExpression(u"\\.part$"_s)).size(), 1);
        must(Outputs(false).make(directory + "/slow.mp4", [&](const std::string& partial) {
            std::ofstream(partial) << "whole";
            return Outputs(false).write(directory + "/quick.csv", "a");
        }));
        QCOMPARE(listFiles(), (QStringList{u"quick.csv"_s, u"slow.mp4"_s}));
    }

    void backupsRollButEachDayKeepsOne()
    {
        Project project = lead();
        addMark(project, "Ann", {1s, 2s});
        must(backUp(project));
        must(backUp(project));
        QCOMPARE(backupsOf(path()).size(), 1U);
        for (const char* old : {"2020-01-01T100000.000Z", "2020-01-01T110000.000Z"})
            copyOver(backupsOf(path())[0].path, path() + "-backups/" + old + ".uproar");
        for (int count = 0; count < 15; ++count) {
            addMark(project, "Ann", {1s, 2s});
            must(backUp(project));
        }
        const std::vector<Backup> backups = backupsOf(path());
        QCOMPARE(std::pair(backups.front().labels, backups[11].labels), std::pair(16, 5));
        QCOMPARE_LE(backups.size(), 14U); // 13, unless midnight has just passed
        QCOMPARE(backups.back().name, "2020-01-01T110000.000Z");
    }
};

QTEST_GUILESS_MAIN(TestSafety)
#include "test_safety.moc"
