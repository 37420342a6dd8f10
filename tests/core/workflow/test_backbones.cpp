#include "tests/support/seeded_weights.h"
#include "tests/support/studies.h"
#include "weights/checkpoint.h"
#include "weights/class_names.h"
#include "workflow/analyze.h"
#include "workflow/label_news.h"
#include "workflow/scan.h"
#include "workflow/train.h"

using namespace uproar;

class TestBackbones : public QObject {
    Q_OBJECT

    std::string path() const { return m_scratch.path(QTest::currentTestFunction() + std::string(".uproar")); }

    Scratch m_scratch;
    std::string m_weights;
    std::string m_video; // its left half never changes

private Q_SLOTS:
    void initTestCase()
    {
        m_weights = m_scratch.write("x3d.safetensors", seededSafetensors(Architecture::x3d));
        m_video = m_scratch.ffmpeg("show.mp4",
                                   u"-f lavfi -i testsrc2=s=64x72:r=8 -t 56 -vf negate=enable='between(t,40,46)',"
                                   "pad=128:72:64:0:gray -qp 0 -preset ultrafast"_s);
    }

    void init() { qputenv("XDG_DATA_HOME", (path() + "-data").c_str()); }

    /// format-4.sqlite must never change.
    void aProjectOfFormatFourKeepsItsRegionAndKnowsItsWeights()
    {
        copyOver(UPROAR_TESTS "/core/store/format-4.sqlite", path());
        const Project project = must(Project::open(path()));
        QCOMPARE(must(project.recordings()).at(0).region, (Region{700, 605, 1000, 1000}));
        QCOMPARE(must(backboneOf(project)).file, must(installBackbone(m_weights, {})).file);
    }

    void aModelKeepsItsWeightsAndRefusesOthers()
    {
        projectWith(path(), {m_video});
        Workspace workspace = must(Workspace::open(path()));
        Recording recording = must(workspace.project.recordings()).at(0);
        const Curve byMotion = must(analyze(workspace, recording, {})).reI;
        m_scratch.write(std::string(classNamesFile), "[]");
        const Backbone x3d = must(installBackbone(m_weights, {}));
        must(setBackbone(workspace.project, x3d));
        QVERIFY(!cachedAnalysis(workspace, recording));
        QVERIFY(backboneCaveats(workspace.project).at(0).text().contains("name no actions"));
        const Curve byNetwork = must(analyze(workspace, recording, {})).reI;
        std::filesystem::rename(m_video, m_video + "-away"); // so that its mirror image cannot be watched
        const int plain = must(train(workspace, {.choices = {.recipe = {.flips = true}}}, {})).version.segments;
        std::filesystem::rename(m_video + "-away", m_video);
        const Trained trained = must(train(workspace, {.choices = {.recipe = {.flips = true}}, .untested = true}, {}));
        QCOMPARE(ModelRecord::of(trained.version).backbone.hash, x3d.hash);
        QCOMPARE_GE(trained.version.segments, (2 * plain) - 2);
        const Curve byModel = must(analyze(workspace, recording, {})).reI;
        QVERIFY(byNetwork[20] != byMotion[20] && byModel[20] != byNetwork[20]);
        QCOMPARE_GT(byModel[42], 2 * byModel[20]);

        must(setBackbone(workspace.project, {}));
        QVERIFY(backboneCaveats(workspace.project).at(0).text().contains("goes on scoring with X3D-S"));
        QCOMPARE(must(analyze(workspace, recording, {})).reI[20], byModel[20]);
        const std::string other = m_scratch.write("other.safetensors", seededSafetensors(Architecture::x3d, 2));
        QVERIFY(errorOf(scan({.video = m_video, .modelProject = path(), .weights = other}, {}))
                    .contains("cannot use X3D-S"));
        QVERIFY(errorOf(scan({.video = m_video, .modelProject = path(), .backbone = Backbone::Kind::motion}, {}))
                    .contains("cannot use Motion"));

        // What is in the cache needs no weights. Anything else fails, and is never done with other ones.
        must(setRegion(workspace.project, {&recording, 1}, {500, 0, 1000, 1000}));
        recording = must(workspace.project.recordings()).at(0);
        QCOMPARE(must(labelNewsIn(workspace.project)).recordings, 1);
        copyOver(other, x3d.file);
        QVERIFY(errorOf(analyze(workspace, recording, {})).contains("is damaged"));
        QVERIFY(backboneCaveats(workspace.project).at(0).text().contains("cannot watch"));
        QCOMPARE(backbonesFor(workspace.project).at(0).hash, x3d.hash);
        QVERIFY(errorOf(analyze(workspace, recording, {})).contains("not on this machine"));
        QVERIFY(errorOf(train(workspace, {.incremental = true}, {})).contains("not on this machine"));
        QCOMPARE(ModelRecord::of(must(train(workspace, {.untested = true}, {})).version).backbone.id(), "motion-1");
        QVERIFY(analyze(workspace, recording, {}).has_value());
    }

    void cancellingANetworksPassIsNoError()
    {
        std::stop_source stop;
        const Job job{stop.get_token(), [&](const Progress& progress) {
                          if (progress.fraction > 0.05)
                              stop.request_stop();
                      }};
        QVERIFY(scan({.video = m_video, .weights = m_weights}, job).error().cancelled);
    }

    void aRegionHidesTheRestAndTravelsWithAMerge()
    {
        projectWith(path(), {m_video});
        Workspace workspace = must(Workspace::open(path()));
        const auto recording = [&] { return must(workspace.project.recordings()).at(0); };
        QCOMPARE(must(analyze(workspace, recording(), {})).moments.size(), 1U);
        Project other = projectWith(m_scratch.path("other.uproar"), {m_video});
        must(setRegion(other, must(other.recordings()), must(Region::parse("0, 0, 45.5%, 100"))));
        must(workspace.project.merge(other, {}));
        QCOMPARE(recording().region.text(), "0,0,45.5,100");
        QVERIFY(must(analyze(workspace, recording(), {})).moments.empty());

        for (const char* text : {"", "1,2,3", "0,0,4,100", "50,0,40,100", "0,0,101,100", "0,,50,50", "0,0,nan,50"})
            QVERIFY2(!Region::parse(text), text);
    }

    void classNamesMustBeWhole()
    {
        const auto read = [&](const char* text) {
            return readClassNames(m_scratch.write("names.json", QByteArray(text).replace('\'', '"')), 2);
        };
        QCOMPARE(must(read("{'\\'eating cake\\'': 1, 'archery': 0}")),
                 (std::vector<std::string>{"archery", "eating cake"}));
        for (const char* text : {"{'a': 0, 'b': 0}", "{'a': 1, 'b': 2}", "['a', 'b']", "{'a': 0, 'b"})
            QVERIFY2(!read(text), text);
    }

    void aPickleOfAnyDepthOrLengthIsRefusedQuickly()
    {
        const QByteArray opening = QByteArray::fromHex("80028a0a6cfc9c46f9206aa850192e"
                                                       "80024de9032e"
                                                       "80027d2e");
        const auto errorFor = [&](const QByteArray& pickle) {
            return errorOf(Checkpoint::open(m_scratch.write("deep.pt", opening + pickle)));
        };
        QVERIFY(errorFor(')' + QByteArray(900'000, '\x85') + '.').contains("no state_dict"));
        QVERIFY(errorFor(QByteArray(2'000'000, 'N') + '.').contains("more than a million"));
        QVERIFY(errorFor("X\xff\xff\xff\xff").contains("cut short"));
    }
};

QTEST_GUILESS_MAIN(TestBackbones)
#include "test_backbones.moc"
