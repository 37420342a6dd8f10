#include "store/backups.h"
#include "tests/support/studies.h"
#include "workflow/agreement_report.h"
#include "workflow/analyze.h"
#include "workflow/assignments.h"
#include "workflow/codebook.h"
#include "workflow/label_export.h"
#include "workflow/label_import.h"
#include "workflow/recovered_work.h"
#include "workflow/relink.h"
#include "workflow/restore.h"
#include "workflow/syncing.h"
#include "workflow/train.h"
#include "workflow/typed_text.h"

using namespace uproar;

class TestStudy : public QObject {
    Q_OBJECT

    std::string path(const std::string& name) const
    {
        return m_scratch.path(QTest::currentTestFunction() + ('-' + name));
    }
    Project lead() const { return projectWith(path("lead"), {m_one, m_two}); }
    Changes merge(const std::string& into, const std::string& from) const
    {
        const Merged merged = must(mergeProjects(path(into), {{path(from)}}, {}));
        if (!merged.errors.empty())
            qFatal("%s", merged.errors.front().text().c_str());
        return merged.changes;
    }
    AgreementReport agreement(const LabelChoice& choice = {}) const
    {
        return must(measureAgreement(must(Workspace::open(path("lead"))), choice, {}, {}));
    }

    Scratch m_scratch;
    std::string m_one = chatFile(m_scratch, "one.xml");
    std::string m_two = chatFile(m_scratch, "two.xml", 600s, 2);

private Q_SLOTS:
    void anAssignmentHoldsNothingOfAnyoneElses()
    {
        Project project = lead();
        Mark secret = addMark(project, "Bartholomew", {1s, 2s});
        secret.note = "a secret note";
        must(project.edit(
            {{secret, {.id = newId(), .recording = secret.recording, .span = {1s, 2s}, .isRuling = true}}}));
        must(takeSnapshot(project, "frozen", {}));
        must(project.add({.isActive = true}, {"{}", {1}}));
        const Mark own = addMark(project, "Ann", {3s, 4s});
        const std::vector<Range> ranges = must(parseChoices(project, {{"ONE@1:00-2:00, 5:00-"}}));
        must(assign(project, {"ann", path("ann"), ranges}, {}));
        merge("ann", "lead"); // nor does merging the lead's project into it bring more

        const QByteArray bytes = contentsOf(path("ann"));
        QVERIFY(!bytes.contains("Bartholomew") && !bytes.contains("secret") && !bytes.contains("frozen"));
        const Project theirs = must(Project::open(path("ann")));
        QCOMPARE(must(theirs.marks({.withRulings = true})), std::vector{own});
        QCOMPARE(must(theirs.assignee()), "Ann");
        QCOMPARE(must(theirs.rangesOf("Ann")), ranges);
        QCOMPARE(ranges.at(0).span, TimeSpan(60s, 120s));
        QCOMPARE(must(theirs.recordings()).size(), 1U);
        QVERIFY(std::ranges::equal(must(theirs.chat(must(theirs.recordings())[0])).comments,
                                   must(project.chat(must(project.recordings())[0])).comments, {}, &Comment::text,
                                   &Comment::text));
        QVERIFY(must(theirs.models()).empty() && !QFileInfo::exists(QString::fromStdString(path("ann-cache"))));

        for (const std::string& other : {path("ann"), path("lead"), m_one})
            QVERIFY(errorOf(assign(project, {"Bo", other}, {})).contains("Choose another name"));
    }

    void aReissueKeepsTheWorkHoweverItArrives()
    {
        Project project = lead();
        must(assign(project, {"Ann", path("ann"), must(parseChoices(project, {{"one"}}))}, {}));
        Mark work;
        {
            Project theirs = must(Project::open(path("ann")));
            work = addMark(theirs, "Ann", {3s, 4s});
            must(backUp(theirs));
        }
        copyOver(path("ann"), path("laptop"));
        const Study before = must(project.study());
        Study study = before;
        study.categories = {{.name = "joke", .key = "1", .definition = "meant to amuse"}};
        must(saveStudy(project, study, before));
        must(setSync(project, must(project.recordings())[0], {-7s}));

        const auto isUpToDate = [&](const std::string& name) {
            Project theirs = must(Project::open(path(name)));
            must(recoverOverwrittenWork(theirs));
            std::vector<Recording> expected = must(project.recordings());
            expected.at(0).chat.path = "one.xml";
            expected.at(1).chat.path = "two.xml";
            return must(theirs.marks()) == std::vector{work} && must(theirs.recordings()) == expected
                && must(theirs.study()).categories.at(0).definition == "meant to amuse";
        };
        QVERIFY(must(assign(project, {"Ann", path("ann")}, {})).isReissue);
        QVERIFY(isUpToDate("ann"));
        must(assign(project, {"Ann", path("new")}, {}));
        merge("laptop", "new");
        QVERIFY(isUpToDate("laptop"));
        copyOver(path("new"), path("ann"));
        QVERIFY(isUpToDate("ann"));
    }

    void aSmallerCopyStaysOnItsLaptop()
    {
        const std::string original = m_scratch.numberedClip("show.mp4", 8);
        Project project = projectWith(path("lead"), {original});
        must(assign(project, {"Ann", path("ann")}, {}));
        const std::string moved = m_scratch.write("disk/deep/renamed.mp4", contentsOf(original));
        QFile::remove(QString::fromStdString(original));
        {
            Project theirs = must(Project::open(path("ann")));
            const Recording recording = must(relink(theirs, must(filesAmong({m_scratch.path("")})), {})).at(0);
            QCOMPARE(recording.video.path, moved);
            QVERIFY(errorOf(useCopy(theirs, recording, m_scratch.numberedClip("short.mp4", 5), {}))
                        .contains("wrong place"));
            must(useCopy(theirs, recording,
                         m_scratch.ffmpeg("small.mkv", u"-i %1 -s 96x54"_s.arg(QString::fromStdString(moved))), {}));
            addMark(theirs, "Ann", {3s, 4s});
        }
        QCOMPARE(merge("lead", "ann").recordings, 0);
        QCOMPARE(must(project.recordings()).at(0).video.path, original);
        QCOMPARE(must(project.marks()).size(), 1U);
    }

    void mergingBringsAnalysesButNoModel()
    {
        lead();
        {
            Workspace other = must(Workspace::open(projectWith(path("other"), {m_one}).path()));
            must(analyze(other, must(other.project.recordings()).at(0), {}));
            must(other.project.add({.isActive = true}, {"{}", {1}}));
        }
        merge("lead", "other");
        const Workspace workspace = must(Workspace::open(path("lead")));
        QVERIFY(must(workspace.project.models()).empty());
        QVERIFY(cachedAnalysis(workspace, must(workspace.project.recordings()).at(0)));
    }

    void aSnapshotLeavesOutThePilotAndNeverChanges()
    {
        Project project = lead();
        must(assign(project, {"Ann", path("ann"), must(parseChoices(project, {{"one@-100"}})), true}, {}));
        for (const char* name : {"Ann", "Bo"}) {
            addMark(project, name, {0s, 590s}, MarkKind::watched);
            addMark(project, name, {300s, 310s});
        }
        addMark(project, "Ann", {10s, 20s});
        Mark assisted = addMark(project, "Bo", {400s, 410s});
        assisted.blind = false;
        must(project.edit({{assisted}}));
        must(takeSnapshot(project, "final", {}));
        QVERIFY(errorOf(takeSnapshot(project, "FINAL", {})).contains("never changes"));
        addMark(project, "Bo", {200s, 210s});

        const AgreementReport frozen = agreement({.snapshot = "final"});
        QCOMPARE(std::pair(*frozen.agreement.headline.alpha, frozen.agreement.headline.sharedBins),
                 std::pair(1.0, 490.0));
        QCOMPARE(frozen.progress.at(1).assistedLabels, 1);
        QCOMPARE(agreement({.round = LabelChoice::Round::pilot}).disagreements.size(), 1U);
        QCOMPARE(agreement().disagreements.size(), 2U);
        QCOMPARE(must(queueFor(project, "The lead", LabelChoice::Round::pilot, 5s)).disagreements.size(), 1U);
        QCOMPARE(must(queueFor(project, "Ann", LabelChoice::Round::all, 5s)).withheld, 2);

        // The model rates what has been analysed, until it has been trained there.
        Workspace workspace = must(Workspace::open(path("lead")));
        QVERIFY(frozen.model.text().contains("until the recordings have been analysed"));
        must(analyze(workspace, must(project.recordings()).at(0), {}));
        QCOMPARE_GT(*agreement().agreement.rater({}).meanKappa, 0.1);
        const Trained trained = must(train(workspace, {.choices = {.snapshot = "final"}, .untested = true}, {}));
        QCOMPARE(std::pair(trained.version.labels, trained.version.snapshot), std::pair(3, std::string("final")));
        must(analyze(workspace, must(project.recordings()).at(0), {}));
        QCOMPARE(agreement().agreement.raters.size(), 2U);
    }

    void importAsksWhatTheFileDoesNotSay()
    {
        Project project = lead();
        const std::string file
            = m_scratch.write("tasks.json", R"([{"data": {"video": "/v/clip.mp4"}, "annotations": [{"result": [
            {"type": "timelinelabels", "value": {"ranges": [{"start": 26, "end": 50}], "timelinelabels": ["joke"]}}]}]}])");
        const ImportQuestions questions = must(questionsAbout(project, file));
        QVERIFY(questions.watched && questions.frameRate && questions.tracks.size() == 1
                && questions.recording == "clip.mp4");
        ImportAnswers answers;
        QVERIFY(errorOf(importLabels(project, file, answers)).contains("--fps"));
        answers.frameRate = 25;
        QVERIFY(errorOf(importLabels(project, file, answers)).contains("--assessor"));
        answers.assessor = "Ann";
        QVERIFY(errorOf(importLabels(project, file, answers)).contains("--recording"));
        answers.recording = "two";
        QVERIFY(must(importLabels(project, file, answers)).warnings.at(0).text().contains("--watched"));
        QVERIFY(storedIn(path("lead"), MarkKind::watched).empty());
        answers.watched = ImportAnswers::Watched::all;
        QCOMPARE(must(importLabels(project, file, answers)).added, 1);
        QCOMPARE(storedIn(path("lead"), MarkKind::watched).at(0).span, must(project.recordings())[1].watchable());
    }

    void readingBackARoundedExportAddsNothing()
    {
        Project project = lead();
        addMark(project, "Ann", {0s, 500'123'456us}, MarkKind::watched);
        addMark(project, "Ann", {33'366'667us, 40'040'040us});
        for (const LabelFormat format :
             {LabelFormat::labels, LabelFormat::eaf, LabelFormat::boris, LabelFormat::labelStudio}) {
            QCOMPARE(must(exportLabels(project, {.format = format, .output = path("out.eaf"), .overwrites = true})), 2);
            QCOMPARE(must(importLabels(project, path("out.eaf"))).alreadyThere, 2);
        }
    }

    void aCorrectedTableRevisesItsLabelsAndAnAssignmentTakesOnlyItsOwn()
    {
        Project project = lead();
        must(assign(project, {"Ann", path("ann")}, {}));
        Project theirs = must(Project::open(path("ann")));
        for (const char* category : {"joke", "deal", "joke"})
            must(importLabels(
                theirs,
                m_scratch.write(
                    "t.csv",
                    std::string("recording,assessor,kind,start,end,category\none,Bo,anomaly,1,2,\none,Ann,anomaly,1,2,")
                        + category)));
        QCOMPARE(must(theirs.marks()).size(), 1U);
        QCOMPARE(must(theirs.marks())[0].category, "deal");
        QVERIFY(errorOf(takeSnapshot(theirs, "mine", {})).contains("lead's project"));
    }

    void someoneLeftOutIsInNoGroundTruthButStillInTheTable()
    {
        Project project = lead();
        for (const char* name : {"Ann", "Bo", "Cy"})
            addMark(project, name, {0s, 60s}, MarkKind::watched);
        addMark(project, "Cy", {1s, 2s});
        const Study before = must(project.study());
        Study study = before;
        study.assessors.at(2).isLeftOut = true;
        must(saveStudy(project, study, before));
        QVERIFY(agreement().agreement.raters.size() == 2 && agreement().disagreements.empty());
        QCOMPARE(must(exportLabels(project, {.output = path("out.csv")})), 4);
    }

    void theSetUpRefusesWhatWouldConfuse()
    {
        Project project = lead();
        addMark(project, "Ann", {1s, 2s});
        const Study before = must(project.study());
        QVERIFY(errorOf(saveStudy(project, {}, before)).contains("cannot be removed"));
        QVERIFY(errorOf(saveStudy(project, {{before.assessors[0], {.name = " ANN"}}}, before)).contains("twice"));
        QVERIFY(errorOf(saveStudy(project, {before.assessors, {}, {{{}, "a", "1"}, {{}, "b", "1"}}}, before))
                    .contains("the key 1"));
    }
};

QTEST_GUILESS_MAIN(TestStudy)
#include "test_study.moc"
