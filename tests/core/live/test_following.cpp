#include "tests/core/live/watcher.h"
#include "tests/support/media_server.h"
#include "tests/support/seeded_weights.h"
#include "workflow/sources.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <filesystem>

using namespace uproar;

namespace {

/// Writes a file bit by bit, as a recorder does.
class Growing {
public:
    Growing(const std::string& whole, const std::string& path)
        : m_bytes(contentsOf(whole))
        , m_file(QString::fromStdString(path))
    {
        QDir().mkpath(QFileInfo(m_file).path());
        if (!m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
            qFatal("Could not write a test file");
    }

    void upTo(double share)
    {
        m_file.write(
            m_bytes.first(static_cast<qsizetype>(share * static_cast<double>(m_bytes.size()))).sliced(m_file.pos()));
    }

private:
    QByteArray m_bytes;
    QFile m_file;
};

} // namespace

class TestFollowing : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::string m_project;
    std::string m_clip;
    std::string m_chat = m_scratch.path("whole.xml");

private Q_SLOTS:
    void initTestCase()
    {
        qputenv("XDG_DATA_HOME", m_scratch.path("data").c_str());
        m_project = trainedProject(m_scratch);
        m_clip = m_scratch.numberedClip("whole.flv", 120);
        must(writeBilibiliXml(m_chat, syntheticChat({119s, 3, {{65s, Mood::laughter, 8}}})));
    }

    void growingFilesScoreAsTheFinishedOnes_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("options");
        QTest::newRow("flv") << u"a.flv"_s << u"-f flv"_s;
        QTest::newRow("yt-dlp") << u"b.mp4.part"_s << u"-f mpegts"_s;
        QTest::newRow("fragments") << u"c.mp4"_s << u"-f mp4 -movflags frag_keyframe+empty_moov+default_base_moof"_s;
        QTest::newRow("matroska") << u"d.mkv"_s << u"-f matroska -live 1"_s;
    }

    void growingFilesScoreAsTheFinishedOnes()
    {
        QFETCH(QString, name);
        QFETCH(QString, options);
        const std::string path = m_scratch.path("grown/" + name.toStdString());
        Growing video(m_scratch.ffmpeg("packed", u"-i %1 -c copy "_s.arg(QString::fromStdString(m_clip)) + options),
                      path);
        Growing chat(m_chat, m_scratch.path("grown/" + name.first(1).toStdString() + ".xml"));
        video.upTo(0.2);
        chat.upTo(0.2);
        Watcher watcher(m_project, {.source = path});
        for (const double share : {0.41, 0.77, 1.0}) {
            watcher.waitForScores(watcher.seen().reIA.size() + 5);
            video.upTo(share);
            chat.upTo(share);
        }
        watcher.waitForScores(110);
        const Watcher::Seen seen = watcher.stop();
        QVERIFY2(seen.said.empty(), seen.said.c_str());
        QCOMPARE(seen.recordings.at(0).name, name.first(1).toStdString());
        QVERIFY(watcher.agreesWithAnalysis());
        QVERIFY(watcher.agreesWithScanOf(seen.recordings[0].video.path, seen.recordings[0].chat.path));
        QVERIFY(seen.moments.size() == 1 && seen.moments[0].span.contains(65s));
        if (name == u"a.flv")
            QVERIFY(watcher.agreesWithScanOf(path, m_chat));
    }

    void aRecorderIsFollowedIntoItsNextFiles()
    {
        const std::string small = m_scratch.numberedClip("small.flv", 20);
        const std::string large = m_scratch.numberedClip("large.flv", 20, u"30"_s, u"-vf scale=384:216"_s);
        const auto write = [&](const std::string& name, const std::string& clip, const std::string& text) {
            Growing(clip, m_scratch.path("room/" + name + ".flv")).upTo(1);
            must(writeBilibiliXml(m_scratch.path("room/" + name + ".xml"), std::array{Comment{5s, text}}));
        };
        write("录制-123-20240105-200000-000-Hello", small, "first");
        Watcher watcher(m_project, {.source = m_scratch.path("room")});
        waitFor([&] { return watcher.recorded() > 19s; });
        write("录制-456-20240105-200010-000-Another room", small, "wrong");
        write("录制-123-20240105-200020-100-A new title", large, "second");
        write("录制-123-20240105-200100-000-A new title", small, "third");
        watcher.waitForScores(70);

        const Watcher::Seen seen = watcher.stop();
        const Recording& recording = seen.recordings.at(0);
        QVERIFY(seen.recordings.size() == 1 && recording.gaps().size() == 1);
        QVERIFY(secondOf(recording.gaps()[0].begin) == 40 && std::chrono::abs(recording.gaps()[0].end - 60s) < 300ms);
        std::string comments;
        for (const Comment& comment : must(must(Project::open(m_project)).chat(recording)).comments)
            comments += comment.text + std::to_string(secondOf(comment.time + 300ms));
        QCOMPARE(comments, "first5second25third65");
        QVERIFY(watcher.agreesWithAnalysis());
    }

    void aChatThatIsBegunLateIsFollowedToo()
    {
        Growing video(m_clip, m_scratch.path("slow/room/show.flv"));
        video.upTo(0.3);
        Watcher watcher(m_project, {.source = m_scratch.path("slow")});
        watcher.waitForScores(20);
        Growing chat(m_chat, m_scratch.path("slow/room/show.xml"));
        waitFor([&] { return watcher.seen().recordings.at(0).chat.exists(); });
        chat.upTo(1);
        video.upTo(1);
        watcher.waitForScores(110);
        const Watcher::Seen seen = watcher.stop();
        QVERIFY(seen.recordings.at(0).chat.end > 118s && seen.reIA.size() == 121);
        QCOMPARE(std::ranges::count(seen.moments, MomentKind::reaction, &Moment::kind), 1);
    }

    void aChatOfClockTimesKeepsStepWithAFollowedVideo()
    {
        const auto recorder = broadcast(m_clip, m_scratch.path("paced.flv"), u"-flush_packets 1"_s);
        QFile chat(QString::fromStdString(m_scratch.path("paced.jsonl")));
        QVERIFY(chat.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        Watcher watcher(m_project, {.source = m_scratch.path("paced.flv")});
        for (const MediaTime time : {3s, 8s}) {
            waitFor([&] { return watcher.recorded() > time; });
            chat.write(QJsonDocument(QJsonObject{{u"message"_s, u"now"_s},
                                                 {u"timestamp"_s, 1000 * QDateTime::currentMSecsSinceEpoch()}})
                           .toJson(QJsonDocument::Compact)
                       + '\n');
        }
        const Recording recording = watcher.stop().recordings.at(0);
        const Chat stored = must(must(Project::open(m_project)).chat(recording));
        QVERIFY(std::chrono::abs(stored.comments.at(0).time - 3s) < 2s
                && std::chrono::abs(stored.comments.at(1).time - 8s) < 2s);
    }

    void filesThatAreWrittenAnewUnderTheirNamesGoOn()
    {
        const std::string clip = m_scratch.numberedClip("once.flv", 20);
        Growing(clip, m_scratch.path("anew/show.flv")).upTo(1);
        must(writeBilibiliXml(m_scratch.path("anew/show.xml"),
                              std::array{Comment{5s, "the first, which is the longer"}}));
        Watcher watcher(m_project, {.source = m_scratch.path("anew/show.flv")});
        waitFor([&] { return watcher.recorded() > 19s && watcher.seen().recordings[0].chat.end > 0s; });
        must(writeBilibiliXml(m_scratch.path("anew/show.xml"), std::array{Comment{5s, "second"}}));
        Growing(clip, m_scratch.path("anew/show.flv")).upTo(0.6);
        waitFor([&] { return watcher.seen().recordings[0].chat.end > 24s; });
        QCOMPARE(must(must(Project::open(m_project)).chat(watcher.stop().recordings.at(0))).comments.size(), 2U);
    }

    void anotherCodecGoesOnInANewRecording()
    {
        Growing(m_scratch.numberedClip("loud.flv", 8), m_scratch.path("counted/show_000.flv")).upTo(1);
        Growing(m_scratch.numberedClip("mute.flv", 12, u"25"_s, u"-an"_s), m_scratch.path("counted/show_001.flv"))
            .upTo(1);
        const Watcher::Seen seen
            = Watcher(m_project, {.source = m_scratch.path("counted/show_000.flv"), .patience = 3s}).waitForEnd();
        QVERIFY(seen.outcome->has_value() && seen.said.contains("new recording"));
        QVERIFY(secondOf(seen.recordings.at(0).duration()) == 8
                && secondOf(seen.recordings.at(1).duration() + 100ms) == 12);
    }

    void aBacklogIsCaughtUpAndItsFeaturesAreKept()
    {
        const std::string clip = m_scratch.numberedClip("backlog.flv", 900, u"8"_s, u"-an"_s);
        const Watcher watcher(m_project, {.source = clip, .patience = 500ms});
        const Watcher::Seen seen = watcher.waitForEnd();
        QVERIFY(seen.wasBehind && watcher.agreesWithAnalysis());
        QFile::remove(QString::fromStdString(seen.recordings.at(0).video.path)); // so only the cache can tell
        QCOMPARE(must(analyze(must(Workspace::open(m_project)), seen.recordings[0], {})).reIA.size(), seen.reIA.size());
    }

    void aVideoNetworkWatchesLiveToo()
    {
        const std::string project = m_scratch.path("x3d.uproar");
        Project made = must(Project::open(project, Project::IfMissing::create));
        must(setBackbone(
            made, must(installBackbone(m_scratch.write("x3d.safetensors", seededSafetensors(Architecture::x3d)), {}))));
        Watcher watcher(project, {.source = m_scratch.numberedClip("short.flv", 10)});
        watcher.waitForScores(5);
        QVERIFY(watcher.stop().reIA.at(8) > 0 && watcher.agreesWithAnalysis());
    }

    void aChatAloneNeedsNoModel()
    {
        const std::string project = m_scratch.path("new.uproar");
        const Watcher::Seen seen = Watcher(project, {.source = m_chat, .patience = 300ms}).waitForEnd();
        QVERIFY(seen.reIA.size() == 119 && seen.reIA[20] > 0 && seen.moments.size() == 1);
        QCOMPARE(must(must(Project::open(project)).chat(seen.recordings.at(0))).comments,
                 must(examineChatFile(m_chat)).chat.comments);
    }

    void aLateCommentKeepsItsTime()
    {
        const std::string path = m_scratch.write("late.csv", "time,text\n1.5,a\n30.5,b\n");
        Watcher watcher(m_project, {.source = path});
        watcher.waitForScores(20);
        QFile file(QString::fromStdString(path));
        QVERIFY(file.open(QIODevice::Append | QIODevice::Unbuffered) && file.write("7.5,late\nn/a,lost\n60.5,c\n") > 0);
        waitFor([&] { return watcher.recorded() > 60s; });
        const Watcher::Seen seen = watcher.stop();
        QVERIFY(seen.said.contains("too late for the live scores: 1") && seen.said.contains("could not be read: 1"));
        QCOMPARE(must(must(Project::open(m_project)).chat(seen.recordings.at(0))).comments.at(1),
                 (Comment{7500ms, "late"}));
    }

    void aFillingDiskStopsItCleanly()
    {
        constexpr std::int64_t ballast = 256 << 20;
        Growing video(m_clip, m_scratch.path("filling/show.flv"));
        video.upTo(0.5);
        const auto room = static_cast<std::int64_t>(std::filesystem::space(m_scratch.path("")).available);
        const Watcher watcher(m_project,
                              {.source = m_scratch.path("filling/show.flv"), .reserve = room - (ballast / 2)});
        watcher.waitForScores(30);
        m_scratch.write("ballast", QByteArray(ballast, 'x'));
        const Watcher::Seen seen = watcher.waitForEnd();
        QVERIFY2(errorOf(*seen.outcome).contains("MB left"), errorOf(*seen.outcome).c_str());
        QVERIFY(!seen.recordings.at(0).isLive() && watcher.agreesWithAnalysis());
        QVERIFY(errorOf(*Watcher(m_project, {.source = m_clip, .reserve = 2 * room}).waitForEnd().outcome)
                    .contains("MB left"));
    }

    void aRecordingThatIsUnderWayIsLeftAlone()
    {
        Watcher watcher(m_project, {.source = m_clip});
        watcher.waitForScores(10);
        QVERIFY(finishInterrupted(m_project, {}).empty());
        Workspace workspace = must(Workspace::open(m_project));
        QVERIFY(errorOf(analyze(workspace, must(workspace.project.recordings()).back(), {}))
                    .contains("still being recorded"));
        QVERIFY(!watcher.stop().recordings.at(0).isLive());
    }

    void whatCannotBeFollowedSaysWhyAndMakesNoProject()
    {
        const std::string project = m_scratch.path("never.uproar");
        const auto errorFor = [&](const std::string& source, const std::string& chat = {}) {
            return errorOf(*Watcher(project, {.source = source, .chat = chat, .patience = 100ms}).waitForEnd().outcome);
        };
        QVERIFY(errorFor(m_scratch.path("missing.flv")).contains("no such file"));
        QVERIFY(errorFor(m_clip, m_scratch.path("missing.xml")).contains("missing.xml: no such file"));
        QVERIFY(errorFor(m_clip, m_clip).contains("not a chat file"));
        QVERIFY(errorFor(m_clip, "https://127.0.0.1/chat").contains("Only Twitch"));
        QVERIFY(errorFor(m_scratch.numberedClip("finished.mp4", 60)).contains("once it is finished"));
        QVERIFY(!errorFor("example.invalid/live/index?token=Hunter2").contains("Hunter2"));
        QVERIFY(!QFile::exists(QString::fromStdString(project)));
    }
};

QTEST_GUILESS_MAIN(TestFollowing)
#include "test_following.moc"
