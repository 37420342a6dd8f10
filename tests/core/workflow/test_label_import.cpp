#include "tests/support/support.h"
#include "workflow/label_export.h"
#include "workflow/label_import.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace uproar;

/// The project has "monday" with 41:40 of video, and "episode 1" with 10:00 of chat alone. All files are invented.
class TestLabelImport : public QObject {
    Q_OBJECT

    Result<Imported> importRows(const std::string& rows, const ImportAnswers& answers = {})
    {
        return importLabels(*m_project, m_scratch->write("t.csv", "recording,assessor,kind,start,end\n" + rows),
                            answers);
    }

    /// Returns a Label Studio annotation with one label of a second.
    static QJsonObject makeAnnotation(const QJsonValue& user, int second, const QString& origin = u"manual"_s)
    {
        const QJsonObject range{{u"start"_s, second + 1}, {u"end"_s, second + 1}};
        const QJsonObject value{{u"ranges"_s, QJsonArray{range}}, {u"timelinelabels"_s, QJsonArray{u"anomaly"_s}}};
        const QJsonObject region{
            {u"id"_s, u"Xk3_9fQ"_s}, {u"type"_s, u"timelinelabels"_s}, {u"origin"_s, origin}, {u"value"_s, value}};
        return {{u"completed_by"_s, user}, {u"result"_s, QJsonArray{region}}};
    }

    std::string writeTask(const std::string& name, const QJsonArray& annotations,
                          const QJsonValue& data = QJsonObject{{u"video"_s, u"/v/monday.mp4"_s}, {u"fps"_s, 1}})
    {
        return m_scratch->write(
            name, QJsonDocument(QJsonObject{{u"data"_s, data}, {u"annotations"_s, annotations}}).toJson());
    }

    /// Returns the stored marks as "assessor begin-end|...", with a * after an assisted one.
    [[nodiscard]] std::string formatMarks(MarkKind kind) const
    {
        std::string joined;
        for (const Mark& mark : must(m_project->marks())) {
            if (mark.kind == kind)
                joined += (joined.empty() ? "" : "|") + mark.assessor + ' ' + std::to_string(mark.span.begin / 1s) + '-'
                    + std::to_string(mark.span.end / 1s) + (mark.blind ? "" : "*");
        }
        return joined;
    }

    std::optional<Scratch> m_scratch;
    std::optional<Project> m_project;

private Q_SLOTS:
    void init()
    {
        m_project.reset();
        m_scratch.emplace();
        qputenv("XDG_DATA_HOME", m_scratch->path("data").c_str());
        m_project = must(Project::open(m_scratch->path("p.uproar"), Project::IfMissing::create));
        must(m_project->save(Recording{.name = "monday", .video = {m_scratch->path("monday.mp4"), "v", 2500s}}));
        must(m_project->save(Recording{.name = "episode 1", .chat = {m_scratch->path("episode 1.csv"), "c", 600s}}));
    }

    void aRowThatEndsAfterItsRecordingStopsTheImport()
    {
        for (const char* row :
             {"monday,Ann,anomaly,23:50,24:10:00", "monday,Ann,watched,0:00,40:00:00", "monday,Ann,somewhere,0,2600",
              "monday,Ann,anomaly,2490,2520", "monday,Ann,anomaly,2500,2500.5", "episode 1,Ann,watched,0:00,10:00:00"})
            QVERIFY2(errorOf(importRows("monday,Ann,anomaly,1,2\n" + std::string(row))).contains("right unit"), row);
        QVERIFY(must(m_project->marks()).empty());
    }

    void aRoundedEndIsTrimmedToAVideoButNotToAChat()
    {
        QCOMPARE(must(importRows("episode 1,Ann,watched,0,624\nepisode 1,Ann,anomaly,610,624\n")).warnings.size(), 0U);
        QVERIFY(must(importRows("monday,Ann,watched,0:00,42:00\n")).warnings.at(0).text().contains("trimmed"));
        QCOMPARE(formatMarks(MarkKind::watched), "Ann 0-2500|Ann 0-624");
    }

    void aMisspeltRecordingStopsTheImport()
    {
        for (const std::string name : {"monday.", "mondya", "mon day", "mnday.mp4", "mon", "monday 2", "Monday (copy)"})
            QVERIFY2(
                errorOf(importRows("monday,Ann,watched,0,900\n" + name + ",Ann,anomaly,5,9\n")).contains("misspelling"),
                name.c_str());
        QVERIFY(
            errorOf(importRows("episode 1,Ann,watched,0,600\nepisode 11,Ann,anomaly,5,9\n")).contains("misspelling"));
        QVERIFY(errorOf(importRows("episode 1,Ann,anomaly,1,2\nepisode 11,Ann,anomaly,5,9\n",
                                   {.watched = ImportAnswers::Watched::all}))
                    .contains("misspelling"));
        QVERIFY(errorOf(importRows("monday,Ann,watched,0,900\nmodnay,Ann,watched,0,20\nmodnay,Ann,anomaly,5,9\n"))
                    .contains("misspelling"));
        QVERIFY(must(m_project->marks()).empty());
    }

    void anAssessorSpeltTwoWaysStopsTheImport()
    {
        QVERIFY(errorOf(importRows("monday,Ann,watched,0,900\nmonday,Ann.,anomaly,5,9\n")).contains("one person"));
        QVERIFY(errorOf(importRows("monday,Ann.,watched,0,900\nmonday,Ann,anomaly,5,9\n")).contains("one person"));
        QCOMPARE(must(importRows("monday,Ann,watched,0,900\nmonday,ANN,anomaly,5,9\n")).added, 2);
    }

    void anotherRecordingWithItsOwnWatchedSpanIsSkipped()
    {
        const Imported imported
            = must(importRows("episode 1,Ann,watched,0,600\nepisode 2,Ann,watched,0,600\nepisode 2,Ann,anomaly,5,9\n"));
        QVERIFY(imported.warnings.at(0).text().contains("rows skipped"));
        QCOMPARE(formatMarks(MarkKind::watched), "Ann 0-600");
    }

    void aSkippedLabelWithoutAWatchedSpanLeavesItsTimeUnknown()
    {
        must(importRows("monday,Ann,watched,0,900\nmonday,Bo,watched,0,900\n周一,Ann,anomaly,5,9\n"));
        QCOMPARE(formatMarks(MarkKind::watched), "Ann 0-5|Bo 0-900|Ann 9-900");
    }

    void labelStudioFilesOfTwoInstallationsStayTwoAssessors()
    {
        const std::string annFile = writeTask("ann.json", {makeAnnotation(1, 10)});
        QCOMPARE(must(questionsAbout(*m_project, annFile)).tracks, std::vector<std::string>{"User 1"});
        QVERIFY(errorOf(importLabels(*m_project, annFile)).contains("--assessor"));
        QVERIFY(errorOf(importLabels(*m_project, annFile, {.byTrack = true})).contains("--assessor"));
        must(importLabels(*m_project, annFile, {.assessor = "Ann"}));
        must(importLabels(*m_project, writeTask("bo.json", {makeAnnotation(QJsonObject{{u"id"_s, 1}}, 20)}),
                          {.assessor = "Bo"}));
        const QJsonObject sharedAccount{{u"email"_s, u"admin@example.org"_s}};
        must(importLabels(*m_project, writeTask("cy.json", {makeAnnotation(sharedAccount, 30)}), {.assessor = "Cy"}));
        QCOMPARE(formatMarks(MarkKind::anomaly), "Ann 10-11|Bo 20-21|Cy 30-31");
    }

    void eachUserOfOneLabelStudioFileNeedsAName()
    {
        const std::string file
            = writeTask("team.json", {makeAnnotation(1, 10), makeAnnotation(2, 20, u"prediction"_s)});
        QVERIFY(errorOf(importLabels(*m_project, file, {.assessor = "Ann"})).contains("several people"));
        must(importLabels(*m_project, file, {.assessorByTrack = {{"User 1", "Ann"}, {"User 2", "Bo"}}}));
        QCOMPARE(formatMarks(MarkKind::anomaly), "Ann 10-11|Bo 20-21*");
        must(importLabels(*m_project, file, {.byTrack = true}));
        QVERIFY(formatMarks(MarkKind::anomaly).contains("User 1 (team) 10-11"));
    }

    void anExportedTaskKeepsItsAssessorWhenAnotherPersonAnnotatesIt()
    {
        must(importRows("monday,Ann,anomaly,10,11\n"));
        const std::string exported = m_scratch->path("tasks.json");
        must(exportLabels(*m_project, {.format = LabelFormat::labelStudio, .output = exported, .frameRate = 1}));
        const QJsonValue task = QJsonDocument::fromJson(contentsOf(exported))[0];
        QJsonObject first = task[u"annotations"][0].toObject();
        first[u"completed_by"] = 1; // whoever imported the task
        must(importLabels(*m_project, writeTask("both.json", {makeAnnotation(1, 20), first}, task[u"data"]),
                          {.assessor = "Bo"}));
        QCOMPARE(formatMarks(MarkKind::anomaly), "Ann 10-11|Bo 20-21");
        QVERIFY(errorOf(importLabels(*m_project, writeTask("redone.json", {makeAnnotation(1, 30)}, task[u"data"])))
                    .contains("--assessor"));
    }
};

QTEST_GUILESS_MAIN(TestLabelImport)
#include "test_label_import.moc"
