#include "tests/support/support.h"
#include "workflow/action_features.h"
#include "workflow/add.h"
#include "workflow/analysis_bytes.h"
#include "workflow/analyze.h"
#include "workflow/label_export.h"
#include "workflow/label_import.h"
#include "workflow/scan.h"
#include "workflow/stored_model.h"
#include "workflow/synthetic_chat.h"
#include "workflow/train.h"

using namespace uproar;

class TestWorkflow : public QObject {
    Q_OBJECT

    std::string projectPath() const { return m_scratch.path(QTest::currentTestFunction() + std::string(".uproar")); }
    Additions add(const std::vector<std::string>& paths) const
    {
        return must(addRecordings(projectPath(), pairByName(paths), {}));
    }
    Workspace open() const { return must(Workspace::open(projectPath())); }

    Scratch m_scratch;
    std::string m_video;
    std::string m_chat;

private Q_SLOTS:
    void initTestCase()
    {
        m_video = m_scratch.ffmpeg(
            "show.mp4",
            u"-f lavfi -i testsrc2=s=64x36:r=8 -t 600 -vf negate=enable='between(t,300,308)' -preset ultrafast"_s);
        m_chat = m_scratch.path("SHOW.xml");
        must(writeBilibiliXml(m_chat, syntheticChat({600s, 2, {{300s}}})));
    }

    void aFolderPairsByNameAndKeepsWhatCanBeRead()
    {
        m_scratch.write("night/a.mp4", contentsOf(m_video));
        m_scratch.write("night/A.csv", "time,text\n1,hi\n");
        m_scratch.write("night/day 2/a.csv", "time,text\n2,ho\n");
        m_scratch.write("night/empty.xml", "");
        m_scratch.write("night/cover.png", "x");
        const Additions additions = add({m_scratch.path("night"), m_scratch.path("gone.mp4")});
        QCOMPARE(additions.recordings.size(), 2U);
        QVERIFY(additions.recordings[0].video.exists() && additions.recordings[0].chat.path.ends_with("A.csv"));
        QCOMPARE(additions.recordings[1].name, "a (2)");
        QVERIFY(additions.warnings.at(0).text().ends_with("empty.xml is empty"));
        QVERIFY(additions.errors.at(0).text().contains("gone.mp4"));
    }

    void aRecordingGainsItsVideoAndFindsItAgain()
    {
        const std::string id = add({m_chat}).recordings.at(0).id;
        const std::string copy = m_scratch.write("old/show.mp4", contentsOf(m_video));
        const Recording recording = add({copy}).recordings.at(0);
        QCOMPARE(recording.id, id);

        QVERIFY(QFile::rename(QString::fromStdString(copy), QString::fromStdString(m_scratch.path("old/moved.mp4"))));
        QVERIFY(errorOf(analyze(open(), recording, {})).contains("is missing"));
        QCOMPARE(add({m_scratch.path("old/moved.mp4")}).recordings.at(0).id, id);
        QCOMPARE(must(open().project.recordings()).size(), 1U);
    }

    void namesakesThatDoNotBelongStayApart()
    {
        const std::string video = m_scratch.write("mon/live.mp4", contentsOf(m_video));
        m_scratch.write("mon/live.csv", "recording,assessor,kind,start,end\n");
        QCOMPARE(pairForOpening({video}).pairs.at(0).chat, "");
        const std::string chat = m_scratch.write("mon/live.xml", contentsOf(m_chat));
        QCOMPARE(pairForOpening({video}).pairs.at(0).chat, chat);
        QCOMPARE(pairByName({m_scratch.path("mon")}).pairs.at(0).chat, chat);

        add({video});
        m_scratch.write("tue/live.mp4", QByteArray(99, '\0'));
        QVERIFY(!add({m_scratch.write("tue/live.csv", "time,text\n1,hi\n")}).recordings.at(0).video.exists());
        QVERIFY(add({chat}).recordings.at(0).video.exists());
    }

    void aVideoThatGrowsStaysOneRecording()
    {
        const QByteArray whole = contentsOf(m_scratch.numberedClip("whole.ts", 30));
        const Recording early = add({m_scratch.write("rec.ts", whole.first(whole.size() / 2))}).recordings.at(0);
        const Recording later = add({m_scratch.write("rec.ts", whole)}).recordings.at(0);
        QVERIFY(later.id == early.id && later.duration() > early.duration());
        QVERIFY(add({m_scratch.numberedClip("rec.ts", 31, u"30"_s)}).recordings.at(0).id != early.id); // another video

        Workspace workspace = open();
        const std::string table
            = m_scratch.write("ms.csv", "recording,assessor,kind,start,end\nrec,a,anomaly,2000,6500\n");
        QVERIFY(errorOf(importLabels(workspace.project, table)).contains("in the right unit?"));
    }

    void theChatComesFirstAndTheResultIsCached()
    {
        const Recording recording = add({m_video, m_chat}).recordings.at(0);
        std::vector<Analysis> partials;
        const Analysis analysis
            = must(analyze(open(), recording, {}, [&](const Analysis& partial) { partials.push_back(partial); }));
        QVERIFY(std::isnan(partials.at(0).reI[10]) && !partials[0].isComplete);
        QCOMPARE(partials[0].moments.size(), 1U);
        QCOMPARE_LE(std::chrono::abs(analysis.moments.at(0).span.begin - 300s), 2s);
        QVERIFY(bytesOf(must(scan({m_video, m_chat}, {}))) == bytesOf(analysis));

        int reports = 0;
        QVERIFY(bytesOf(must(analyze(open(), recording, {{}, [&](const Progress&) { ++reports; }})))
                == bytesOf(analysis));
        QCOMPARE(reports, 0);
    }

    void aCancelledVideoPassGoesOnWhereItStopped()
    {
        const SourceFile video = add({m_video}).recordings.at(0).video;
        const auto pass = [&](const std::string& cache, const Job& job) -> Result<Matrix> {
            Matrix all(0, actionSize);
            UPROAR_CHECK(ActionFeatures(Cache(m_scratch.path(cache)), {video}).pass(job, [&](const Matrix& rows) {
                all.append(rows.values());
            }));
            return all;
        };
        std::stop_source stop;
        QVERIFY(pass("one",
                     {stop.get_token(),
                      [&](const Progress& progress) {
                          if (progress.fraction > 0.6)
                              stop.request_stop();
                      }})
                    .error()
                    .cancelled);

        double earliest = 1;
        const Matrix resumed = must(
            pass("one", {{}, [&](const Progress& progress) { earliest = std::min(earliest, progress.fraction); }}));
        QCOMPARE_GT(earliest, 0.4);
        QVERIFY(resumed == must(pass("two", {})));
    }

    void aCutVideoIsScoredAsFarAsItGoes()
    {
        const QByteArray whole = contentsOf(m_scratch.numberedClip("whole.flv", 30));
        const Analysis analysis = must(scan({m_scratch.write("cut.flv", whole.first(whole.size() / 2))}, {}));
        QVERIFY(analysis.warnings.at(0).text().contains("cut short"));
        QVERIFY(!std::isnan(analysis.reI.at(8)) && analysis.reI.size() < 20);
    }

    void theNetworkLearnsFromWhatTheLabelsLeaveNormal()
    {
        const Recording recording = add({m_video, m_chat}).recordings.at(0);
        Workspace workspace = open();
        const Curve before = must(analyze(workspace, recording, {})).reIA;
        must(importLabels(
            workspace.project,
            m_scratch.write("labels.csv",
                            "recording,assessor,kind,start,end\nshow,a,watched,0,600\nshow,a,anomaly,300,308\n")));

        std::stop_source stop;
        QVERIFY(train(workspace, {.onLosses = [&](float, float) { stop.request_stop(); }}, {stop.get_token()})
                    .error()
                    .cancelled);
        QVERIFY(must(workspace.project.models()).empty());

        const ModelVersion first = must(train(workspace, {.untested = true}, {})).version;
        QVERIFY(first.isActive);
        QCOMPARE(first.segments,
                 600 - 17 - 120 - (5 + 8 + 15 + 15 + 17)); // less the start, the held-out block and the label
        QVERIFY(!cachedAnalysis(workspace, recording));
        const Analysis after = must(analyze(workspace, recording, {}));
        QVERIFY(after.reIA[303] != before[303] && after.reI[303] > after.threshold);
        QVERIFY(bytesOf(must(scan({m_video, m_chat, projectPath()}, {}))) == bytesOf(after));

        const ModelVersion second = must(train(workspace, {}, {})).version;
        QCOMPARE(second.heldOutLoss, first.heldOutLoss); // runs repeat
        QCOMPARE(must(activeVersion(workspace.project))->number, first.number);
        for (const Recipe recipe :
             {Recipe{.loss = ActionLoss::kl}, {.loss = ActionLoss::l2}, {.flips = true}, {.seed = 2}}) {
            const ModelVersion other = must(train(workspace, {.choices = {.recipe = recipe}}, {})).version;
            QVERIFY(other.heldOutLoss != first.heldOutLoss && other.heldOutLoss < 1.5 * first.heldOutLoss);
            QCOMPARE(other.segments, first.segments * (recipe.flips ? 2 : 1));
            QCOMPARE(ModelRecord::of(other).recipe, recipe);
        }
    }

    void aShortRecordingCanBeTrainedOnUnlessItIsAllLabelled()
    {
        add({m_scratch.numberedClip("brief.mp4", 60)});
        Workspace workspace = open();
        QVERIFY(must(train(workspace, {}, {})).verdict.text().contains("no blind labels"));
        must(importLabels(workspace.project,
                          m_scratch.write("all.csv", "recording,assessor,kind,start,end\nbrief,a,anomaly,20,50\n")));
        QVERIFY(errorOf(train(workspace, {}, {})).contains("too little to train on"));
    }

    void aModelRefusesOtherFeatures()
    {
        const Recording recording = add({m_chat}).recordings.at(0);
        Workspace workspace = open();
        must(workspace.project.add({.isActive = true}, storedFormOf({.network = {{}, {1}}, .backbone = "x3d"})));
        QVERIFY(errorOf(analyze(workspace, recording, {})).contains("trained on other features"));
        must(workspace.project.add({.isActive = true}, storedFormOf({.network = {{}, {1}}})));
        QVERIFY(errorOf(analyze(workspace, recording, {})).contains("is damaged"));
    }

    void anExportCannotDestroyTheProjectOrItsFiles()
    {
        add({m_chat});
        QVERIFY(errorOf(exportLabels(open().project, {.output = projectPath()})).contains("another name"));
        QVERIFY(errorOf(exportLabels(open().project, {.output = m_chat})).contains("another name"));
    }
};

QTEST_GUILESS_MAIN(TestWorkflow)
#include "test_workflow.moc"
