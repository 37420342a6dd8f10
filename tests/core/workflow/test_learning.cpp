#include "detect/ranker.h"
#include "tests/support/studies.h"
#include "workflow/analyze.h"
#include "workflow/evaluate.h"
#include "workflow/label_news.h"
#include "workflow/model_files.h"
#include "workflow/provenance.h"
#include "workflow/scan.h"
#include "workflow/stored_model.h"
#include "workflow/suggestions.h"

using namespace uproar;

class TestLearning : public QObject {
    Q_OBJECT

    std::string path(const std::string& ending = ".uproar") const
    {
        return m_scratch.path(QTest::currentTestFunction() + ending);
    }

    Workspace taught(unsigned first, unsigned last, bool blind = true, MediaTime lead = 0s) const
    {
        addTaughtRecordings(m_scratch, path(), first, last, blind, lead);
        return must(Workspace::open(path()));
    }

    static Model activeIn(const Project& project) { return *must(loadModel(project, must(activeVersion(project)))); }

    /// Of a new chat with laughter at 300 s and more surprise at 600 s, the moment that ranks first.
    MediaTime favouriteOf(const std::string& project) const
    {
        must(writeBilibiliXml(m_scratch.path("new.xml"),
                              syntheticChat({900s, 1, {{300s, Mood::laughter, 4}, {600s, Mood::surprise, 7}}, 99})));
        return must(scan({{}, m_scratch.path("new.xml"), project}, {})).moments.at(0).span.begin;
    }

    Scratch m_scratch;

private Q_SLOTS:
    /// format-3.sqlite is a project of two synthetic chats, with the figures that its release gave. It must never
    /// change.
    void aProjectOfFormatThreeOpensWholeAndScoresAsItDid()
    {
        copyOver(UPROAR_TESTS "/core/store/format-3.sqlite", path());
        Workspace workspace = must(Workspace::open(path()));
        const std::vector<Recording> recordings = must(workspace.project.recordings());
        QCOMPARE(must(workspace.project.roles()).at(recordings.at(1).id).channel, "shop");
        QCOMPARE(must(labelNewsIn(workspace.project)), LabelNews());
        QCOMPARE(ModelRecord::of(must(workspace.project.models()).at(0)).words, "words.vec");
        must(setAdapts(workspace.project, true));
        const Analysis analysis = must(analyze(workspace, recordings[0], {}));
        const double precision = must(evaluate(workspace, {}, {})).detectors.at(0).averagePrecision.value;
        const std::vector<std::pair<double, double>> figures{{analysis.score[50], 0.9497},
                                                             {analysis.score[150], 7.578},
                                                             {analysis.score[400], 0.0311},
                                                             {analysis.reIA[160], 1.353},
                                                             {analysis.driftTests.at(0).drift.states, 0.00968},
                                                             {precision, 0.9717}};
        for (const auto& [found, expected] : figures)
            QCOMPARE_LT(std::abs((found / expected) - 1), 0.01);
    }

    void aModelOfFormatTwoStillScoresAndAllItsLabelsAreNew()
    {
        Workspace workspace = taught(1, 2);
        const ModelVersion trained = must(train(workspace, {}, {})).version;
        StoredModel stored = must(workspace.project.model(1));
        stored.parts.clear();
        must(workspace.project.add({.labels = 10, .isActive = true, .recordings = trained.recordings}, stored));
        QCOMPARE_GT(favouriteOf(path()), 500s);
        QCOMPARE(must(labelNewsIn(workspace.project)).events, 10);
        QCOMPARE(must(evaluate(workspace, {}, {})).recordings, 2);
        QVERIFY(must(train(workspace, {.incremental = true}, {})).version.isActive);
    }

    void labelsChangeTheRankingAndRollingBackRestoresIt()
    {
        Workspace workspace = taught(1, 3);
        const std::vector<Mark> marks = must(workspace.project.marks());
        QCOMPARE(must(labelNewsIn(workspace.project)).events, 15);
        const Trained first = must(train(workspace, {}, {}));
        QVERIFY2(first.version.isActive, first.verdict.text().c_str());
        QCOMPARE_LE(std::chrono::abs(favouriteOf(path()) - 300s), 6s);
        QCOMPARE(must(labelNewsIn(workspace.project)), LabelNews());

        // The first one's scores on its own training data must not be what the second has to beat.
        const Trial again = ModelRecord::of(must(train(workspace, {}, {})).version).trial;
        QVERIFY(again.before == again.after && again.after == ModelRecord::of(first.version).trial.after);
        QCOMPARE(must(activeVersion(workspace.project))->number, 1);
        QCOMPARE(must(evaluate(workspace, {}, {})).detectors.at(0).averagePrecision.value, again.after);

        must(workspace.project.activate(2));
        must(workspace.project.rollBack());
        QCOMPARE(must(activeVersion(workspace.project))->number, 1);
        must(workspace.project.rollBack());
        QCOMPARE_LE(std::chrono::abs(favouriteOf(path()) - 600s), 6s);
        QVERIFY(errorOf(workspace.project.rollBack()).contains("no earlier model"));
        QCOMPARE(must(workspace.project.marks()), marks);
    }

    void oneRecordingIsTestedInBlocks()
    {
        Workspace workspace = taught(1, 1);
        const Trained trained = must(train(workspace, {}, {}));
        QVERIFY2(trained.verdict.text().contains("blocks of one recording"), trained.verdict.text().c_str());
        QCOMPARE(must(evaluate(workspace, {.folds = 5}, {})).events, 5);
    }

    void assistedLabelsTrainButNeverJudge()
    {
        Workspace workspace = taught(1, 3, false, 20s);
        const Trained trained = must(train(workspace, {}, {}));
        QVERIFY(!trained.version.isActive && trained.verdict.text().contains("no blind labels"));
        QVERIFY(errorOf(evaluate(workspace, {}, {})).contains("nothing to evaluate on"));
        must(workspace.project.activate(1));
        QCOMPARE(activeIn(workspace.project).delaySeconds, 15);
        QCOMPARE_LT(favouriteOf(path()), 400s);
    }

    void blindLabelsChooseTheDelay()
    {
        Workspace workspace = taught(1, 3, true, 20s);
        must(train(workspace, {.untested = true}, {}));
        QCOMPARE_LE(std::abs(activeIn(workspace.project).delaySeconds - 35), 5);
    }

    void unwatchedTimeIsNoNegative()
    {
        Workspace workspace = taught(1, 2);
        must(train(workspace, {.untested = true}, {}));
        const Model before = activeIn(workspace.project);
        projectWith(path(), {chatFile(m_scratch, "unwatched.xml")});
        must(train(workspace, {.untested = true}, {}));
        QCOMPARE(activeIn(workspace.project).ranker->prevalence, before.ranker->prevalence);
        QCOMPARE(activeIn(workspace.project).ranker->words.total.uses, before.ranker->words.total.uses);
    }

    void aPinnedRecordingTeachesNothing()
    {
        Workspace workspace = taught(1, 2);
        must(train(workspace, {.untested = true}, {}));
        must(workspace.project.activate(0));
        const Recording pinned = must(taught(3, 3).project.recordings()).back();
        must(saveRoles(workspace.project, {{pinned.id, {" a ", true}}}, {}));
        const Trained trained = must(train(workspace, {}, {}));
        QVERIFY(trained.verdict.text().contains("pinned recording")
                && !std::ranges::contains(trained.version.recordings, pinned.id));
        QCOMPARE(must(workspace.project.model(2)).parameters, must(workspace.project.model(1)).parameters);
        QVERIFY(must(workspace.project.modelPart(2, "ranker")) == must(workspace.project.modelPart(1, "ranker")));

        Project other = must(Project::open(path("-other.uproar"), Project::IfMissing::create));
        must(other.merge(workspace.project, {}));
        QCOMPARE(must(other.roles()).at(pinned.id), (Role{"a", true}));
    }

    void anUntestedModelIsNotJudgedOnWhatItLearned()
    {
        Workspace workspace = taught(1, 2);
        must(train(workspace, {.untested = true}, {}));
        QVERIFY(errorOf(evaluate(workspace, {}, {})).contains("Evaluate in folds"));
        QVERIFY(must(train(workspace, {}, {})).verdict.text().contains("favours model 1"));
        must(workspace.project.setRole(must(workspace.project.recordings()).at(0).id, {{}, true}));
        QVERIFY(must(train(workspace, {}, {})).warnings.at(0).text().contains("cannot judge model 1"));
    }

    void anUpdateLearnsFromWhatIsNewAlone()
    {
        Workspace workspace = taught(1, 2);
        const ModelVersion first = must(train(workspace, {.untested = true}, {})).version;
        QVERIFY(!must(train(workspace, {.incremental = true}, {})).isNew);
        taught(3, 3);
        const LabelNews news = must(labelNewsIn(workspace.project));
        QVERIFY(news.recordings == 1 && news.events == 5);
        const ModelVersion second = must(train(workspace, {.incremental = true}, {})).version;
        QVERIFY(second.segments < first.segments && second.recordings.size() == 3);
        QVERIFY(ModelRecord::of(second).parent == 1 && ModelRecord::of(second).trial.recordings == 1);
        must(workspace.project.activate(2));
        QCOMPARE(activeIn(workspace.project).ranker->events, 15);
        QCOMPARE_LT(favouriteOf(path()), 400s);

        // A corrected label teaches, but the model has seen that time, so it cannot judge.
        addMark(workspace.project, "Ann", {20s, 30s});
        QCOMPARE(must(labelNewsIn(workspace.project)), (LabelNews{0, 1, 10s}));
        const Trained third = must(train(workspace, {.incremental = true}, {}));
        QVERIFY(third.isNew && ModelRecord::of(third.version).trial.recordings == 0);
    }

    void anUpdateThatForgetsIsNotActivatedAndRetrainReplacesIt()
    {
        Workspace workspace = taught(1, 3);
        QVERIFY(must(train(workspace, {}, {})).version.isActive);
        // In the new recordings the calm, a minute before each laugh, is what has been labelled.
        taught(4, 9, true, 45s);
        const Trained update = must(train(workspace, {.incremental = true}, {}));
        QVERIFY2(!update.version.isActive && update.verdict.text().contains("on older recordings it falls"),
                 update.verdict.text().c_str());

        must(workspace.project.activate(2));
        QCOMPARE(must(evaluate(workspace, {}, {})).recordings, 9);
        std::vector<Mark> mistaken = must(workspace.project.marks());
        mistaken.erase(mistaken.begin(), mistaken.begin() + (3 * 6)); // those of the first three recordings stay
        must(workspace.project.edit({}, mistaken));
        const Trained again = must(train(workspace, {}, {}));
        QVERIFY2(again.version.isActive, again.verdict.text().c_str());
    }

    void cancellingAtAnyPointStoresNothing()
    {
        Workspace workspace = taught(1, 2);
        for (int after = 1;; after *= 2) {
            std::stop_source stop;
            int reports = 0;
            const Result<Trained> trained = train(workspace, {}, {stop.get_token(), [&](const Progress&) {
                                                                      if (++reports == after)
                                                                          stop.request_stop();
                                                                  }});
            if (!stop.stop_requested())
                break;
            QVERIFY(!trained && trained.error().cancelled && must(workspace.project.models()).empty());
        }
    }

    void anExportedModelScoresAlikeAndCarriesNoLabels()
    {
        Workspace workspace = taught(1, 2);
        must(train(workspace, {}, {}));
        must(exportModel(workspace.project, 1, path(".uproar-model")));
        must(exportModel(workspace.project, 1, path(".uproar-model")));
        for (const std::string& precious : {path(), m_scratch.path("taught1.xml")})
            QVERIFY(errorOf(exportModel(workspace.project, 1, precious)).contains("another name"));

        Project other = addTaughtRecordings(m_scratch, path("-other.uproar"), 2, 3);
        for (int time = 0; time < 2; ++time)
            QCOMPARE(must(importModel(other, path(".uproar-model"), {})).number, 1);
        QVERIFY(!must(activeVersion(other)) && must(other.modelPart(1, "held-out")).empty());
        must(other.activate(1));
        must(workspace.project.activate(1));
        QCOMPARE(favouriteOf(path("-other.uproar")), favouriteOf(path()));
        const Provenance provenance = must(Provenance::of(other, must(activeVersion(other))));
        QVERIFY(provenance.taught.at(0).teaching.empty() && provenance.knowsLabelsOf(must(other.recordings()).at(0)));
        QCOMPARE(must(labelNewsIn(other)).recordings, 1);
        QCOMPARE(must(evaluate(must(Workspace::open(path("-other.uproar"))), {}, {})).recordings, 1);
    }

    void aDamagedPartIsRefusedOrHarmless()
    {
        Workspace workspace = taught(1, 1);
        must(train(workspace, {.untested = true}, {}));
        const StoredModel sound = must(workspace.project.model(1));
        const Recording recording = must(workspace.project.recordings()).at(0);
        std::mt19937 random(1);
        int refused = 0;
        for (int round = 0; round < 40; ++round) {
            StoredModel damaged = sound;
            std::string& part = damaged.parts.at(round % 2 == 0 ? "ranker" : "history");
            for (int byte = 0; byte < 4; ++byte)
                part[part.size() - 1 - (random() % 900)] = static_cast<char>(random());
            must(workspace.project.add({.isActive = true}, damaged));
            refused += int{errorOf(analyze(workspace, recording, {})).contains("is damaged")};
        }
        QCOMPARE_GT(refused, 10);
    }

    void aChatInWhichNothingHappensStillHasFewMoments()
    {
        Workspace workspace = taught(1, 3);
        must(train(workspace, {.untested = true}, {}));
        must(writeBilibiliXml(m_scratch.path("flat.xml"), syntheticChat({2h, 1, {}, 50})));
        QCOMPARE_LE(must(scan({{}, m_scratch.path("flat.xml"), path()}, {})).moments.size(), 1U);
    }

    void anotherAudienceIsRankedWithoutTheLabels()
    {
        Workspace workspace = taught(1, 3);
        QVERIFY(must(train(workspace, {}, {})).version.isActive);
        std::vector<Comment> comments
            = syntheticChat({900s, 1, {{300s, Mood::laughter, 4}, {600s, Mood::surprise, 7}}, 99});
        for (Comment& comment : comments)
            comment.text += " alors";
        must(writeBilibiliXml(m_scratch.path("foreign.xml"), comments));
        const Analysis analysis = must(scan({{}, m_scratch.path("foreign.xml"), path()}, {}));
        QVERIFY(analysis.warnings.at(0).text().contains("unlike those"));
        QCOMPARE_GT(analysis.moments.at(0).span.begin, 500s);
    }

    void suggestionsAreUnwatchedAndGoWhereTheModelIsUnsure()
    {
        Workspace workspace = taught(1, 2);
        must(train(workspace, {.untested = true}, {}));
        must(writeBilibiliXml(m_scratch.path("long.xml"), syntheticChat({1h, 1, {{1950s, Mood::laughter, 3}}, 7})));
        const Recording recording = must(projectWith(path(), {m_scratch.path("long.xml")}).recordings()).back();
        const std::vector<Suggestion> stretches = must(suggestStretches(workspace, 50, {})).stretches;
        QCOMPARE(stretches.size(), 12U);
        QVERIFY(stretches[0].range.recording == recording.id && stretches[0].range.span.contains(1950s));
    }

    void labelsChooseOmegaAndTheRivalsDifferWhereThereIsVideo()
    {
        // The picture flashes at each label, and the chat erupts at other times.
        const std::string video = m_scratch.ffmpeg(
            "both.mp4",
            u"-f lavfi -i testsrc2=s=64x36:r=8 -t 1500 -vf negate=enable='between(mod(t,150),100,108)' -preset ultrafast"_s);
        must(writeBilibiliXml(m_scratch.path("both.xml"), syntheticChat({1500s, 1, {{160s}, {620s}, {1080s}}, 3})));
        Project project = projectWith(path(), {video, m_scratch.path("both.xml")});
        addMark(project, "Ann", {0s, 1500s}, MarkKind::watched);
        for (MediaTime start = 100s; start < 1500s; start += 150s)
            addMark(project, "Ann", {start, start + 8s});
        Workspace workspace = must(Workspace::open(path()));
        QVERIFY(must(train(workspace, {}, {})).version.isActive);
        QCOMPARE_GE(activeIn(project).omega, 0.5F);

        const Evaluation evaluation = must(evaluate(workspace, {.folds = 2}, {}));
        QCOMPARE_GT(evaluation.aurocByOmega.back(), evaluation.aurocByOmega.front() + 0.2);
        std::set<double> figures;
        for (const DetectorFigures& detector : std::span(evaluation.detectors).subspan(4)) {
            QCOMPARE_GT(detector.auroc.value, 0.8);
            figures.insert(detector.averagePrecision.value);
        }
        QCOMPARE(figures.size(), 6U);
    }
};

QTEST_GUILESS_MAIN(TestLearning)
#include "test_learning.moc"
