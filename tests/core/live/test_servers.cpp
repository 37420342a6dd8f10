#include "media/frame_sampler.h"
#include "tests/core/live/watcher.h"
#include "tests/support/irc_server.h"
#include "tests/support/media_server.h"
#include "workflow/sources.h"

#include <QDirIterator>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QTimer>

using namespace uproar;

namespace {

/// The number that a recording of numbered clips shows at that time.
int frameAt(const Recording& recording, MediaTime time)
{
    int number = -1;
    must(sampleFrames(
        recording.video.path, {24, 2, 1s, {time, time + 1ms}}, {}, [&](std::span<const std::uint8_t> picture) {
            number = frameNumber([&](double share) { return picture[static_cast<std::size_t>(share * 24)]; });
        }));
    return number;
}

/// Sends `count` comments ten times a second.
std::unique_ptr<QTimer> chatter(IrcServer& irc, int count, int* sent = nullptr)
{
    auto timer = std::make_unique<QTimer>();
    timer->setTimerType(Qt::PreciseTimer);
    QObject::connect(timer.get(), &QTimer::timeout, &irc, [&irc, count, sent] {
        QStringList lines;
        while (lines.size() < count)
            lines << irc.comment(u"word%1 你好"_s.arg(lines.size() % 7));
        irc.send(lines.join(u"\r\n"));
        if (sent != nullptr)
            *sent += count;
    });
    timer->start(100ms);
    return timer;
}

/// Puts a folder in place of the PATH while it lives.
class OnlyPrograms {
public:
    explicit OnlyPrograms(const std::string& folder) { qputenv("PATH", folder.c_str()); }
    OnlyPrograms(const OnlyPrograms&) = delete;
    OnlyPrograms& operator=(const OnlyPrograms&) = delete;
    ~OnlyPrograms() { qputenv("PATH", m_path); }

private:
    QByteArray m_path = qgetenv("PATH");
};

} // namespace

class TestServers : public QObject {
    Q_OBJECT

    std::string failureOf(const std::string& source) const
    {
        const Watcher::Seen seen = Watcher(m_project, {.source = source, .patience = 100ms}).waitForEnd();
        return seen.recordings.empty() ? errorOf(*seen.outcome) : "it was recorded";
    }

    /// A stand-in for yt-dlp or streamlink, alone in its folder, that notes its arguments and prints `answer`.
    std::string fakeResolver(const std::string& name, const QJsonObject& found) const
    {
        const std::string answer = QJsonDocument(found).toJson().toStdString();
        const std::string script = m_scratch.write(
            name + "/" + name, "#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$0.arguments\"\nprintf '%s' '" + answer + "'\n");
        QFile::setPermissions(QString::fromStdString(script), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        return m_scratch.path(name);
    }

    bool isStoredAnywhere(const QByteArray& secret) const
    {
        for (QDirIterator files(QString::fromStdString(m_scratch.path("")), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            if (path.contains(u"trained.uproar") && (path.toUtf8() + contentsOf(path.toStdString())).contains(secret))
                return true;
        }
        return false;
    }

    Scratch m_scratch;
    std::string m_project;
    std::string m_clip;

private Q_SLOTS:
    void initTestCase()
    {
        qputenv("XDG_DATA_HOME", m_scratch.path("data").c_str());
        m_project = trainedProject(m_scratch);
        m_clip = m_scratch.numberedClip("clip.flv", 100, u"25"_s, u"-g 25"_s);
    }

    void recordsAndScores_data()
    {
        QTest::addColumn<QString>("protocol");
        for (const char* protocol : {"rtmp", "mpegts", "lowLatency", "srt", "http-flv"})
            QTest::newRow(protocol) << QString::fromUtf8(protocol);
    }

    void recordsAndScores()
    {
        QFETCH(QString, protocol);
        if (protocol == u"srt" && QStandardPaths::findExecutable(u"srt-live-transmit"_s).isEmpty())
            QSKIP("srt-live-transmit is not installed");
        const MediaServer server(m_scratch, protocol == u"lowLatency" ? protocol : u"mpegts"_s);
        const std::string flv = "http://127.0.0.1:" + std::to_string(freePort()) + "/live.flv";
        const auto encoder = protocol == u"http-flv" ? broadcast(m_clip, flv, u"-f flv -listen 1"_s)
                                                     : broadcast(m_clip, server.rtmp());
        const QHash<QString, std::string> addresses{
            {u"rtmp"_s, server.rtmp()}, {u"srt"_s, server.srt()}, {u"http-flv"_s, flv}};

        Watcher watcher(m_project,
                        {.source = addresses.value(protocol, server.hls() + "?token=Hunter2Token"), .patience = 30s});
        watcher.waitForScores(4);
        const Watcher::Seen seen = watcher.stop();
        const Recording& recording = seen.recordings.at(0);
        QVERIFY2(seen.said.empty(), seen.said.c_str());
        QVERIFY(!recording.isLive() && recording.gaps().empty() && recording.name.starts_with("127.0.0.1 20"));
        QCOMPARE(frameAt(recording, 5s + 10ms) - frameAt(recording, 1s + 10ms), 100);
        QVERIFY(watcher.agreesWithAnalysis());
        QCOMPARE(must(playablePath(recording.video, Cache(m_scratch.path("unused")), {})), recording.video.path);
        QCOMPARE(
            QProcess::execute(
                QStringLiteral(UPROAR_FFMPEG),
                QStringList{u"-v"_s, u"error"_s, u"-xerror"_s, u"-i"_s, QString::fromStdString(recording.video.path)}
                    << u"-map 0:v -map 0:a -f null -"_s.split(u' ')),
            0);
        QVERIFY(!isStoredAnywhere("Hunter2Token"));
    }

    void aServerThatIsKilledLeavesAGapAndTheChatStaysInStep_data()
    {
        QTest::addColumn<bool>("isHls");
        QTest::newRow("rtmp") << false;
        QTest::newRow("hls") << true;
    }

    /// It comes back at another resolution, with its timestamps from zero.
    void aServerThatIsKilledLeavesAGapAndTheChatStaysInStep()
    {
        QFETCH(bool, isHls);
        const std::string larger
            = m_scratch.numberedClip("larger.flv", 100, u"25"_s, u"-g 25 -vf scale=384:216:flags=neighbor"_s);
        MediaServer server(m_scratch);
        IrcServer irc;
        const auto talk = chatter(irc, 1);
        auto encoder = broadcast(m_clip, server.rtmp());
        Watcher watcher(m_project,
                        {.source = isHls ? server.hls() : server.rtmp(), .chat = irc.address(), .patience = 60s});
        watcher.waitForScores(3);

        server.process.reset();
        waitFor([&] { return watcher.seen().isTroubled; });
        for (int count = 0; count < 300; ++count)
            irc.send(irc.comment(u"F"_s));
        server.start();
        QElapsedTimer broadcasting;
        encoder = broadcast(larger, server.rtmp());
        broadcasting.start();
        waitFor([&] { return !watcher.seen().recordings.back().gaps().empty(); });
        const TimeSpan gap = watcher.seen().recordings.back().gaps().front();
        waitFor([&] { return watcher.recorded() > gap.end + 4s; });
        const double sentAt = static_cast<double>(broadcasting.elapsed()) / 1000;
        irc.send(irc.comment(u"marker"_s));
        watcher.waitForScores(static_cast<std::size_t>(secondOf(gap.end)) + 5);

        const Watcher::Seen seen = watcher.stop();
        const Recording& recording = seen.recordings.at(0);
        QVERIFY(seen.recordings.size() == 1 && recording.gaps().size() == 1 && seen.moments.empty());
        QVERIFY(std::ranges::all_of(std::span(seen.reIA).first(secondOf(gap.end)).subspan(secondOf(gap.begin) - 1),
                                    [](float value) { return std::isnan(value); }));
        QVERIFY(seen.reIA[secondsIn(gap.end)] > 0);
        QVERIFY(watcher.agreesWithAnalysis());
        const Chat chat = must(must(Project::open(m_project)).chat(recording));
        const Comment marker = *std::ranges::find(chat.comments, "marker", &Comment::text);
        // It lies at the newest picture that a viewer could have had: HLS hands those over a segment later.
        QCOMPARE_LT(std::abs((frameAt(recording, marker.time) / 25.0) - sentAt), 1.5);
    }

    void aServerThatStallsIsLeftAndTriedAgain()
    {
        const MediaServer server(m_scratch);
        const auto encoder = broadcast(m_clip, server.rtmp());
        Watcher watcher(m_project, {.source = server.rtmp(), .patience = 60s});
        watcher.waitForScores(2);
        server.process->send(SIGSTOP);
        waitFor([&] { return watcher.seen().isTroubled; });
        server.process->send(SIGCONT);
        waitFor([&] { return !watcher.seen().recordings.back().gaps().empty(); });
        const TimeSpan gap = watcher.seen().recordings.back().gaps().front();
        watcher.waitForScores(static_cast<std::size_t>(secondOf(gap.end)) + 2);
        QVERIFY(!watcher.stop().isTroubled);
        QCOMPARE_GT(gap.length(), 4s);
        QVERIFY(watcher.agreesWithAnalysis());
    }

    void aFloodOfAThousandCommentsASecondIsKeptWholeAndAChatOutageIsMarked()
    {
        const MediaServer server(m_scratch);
        const auto encoder = broadcast(m_clip, server.rtmp());
        IrcServer irc;
        Watcher watcher(m_project, {.source = server.rtmp(), .chat = irc.address(), .patience = 30s});
        waitFor([&] { return irc.joins == 1 && watcher.recorded() > 0s; });
        int sent = 0;
        auto flood = chatter(irc, 100, &sent);
        waitFor([&] { return sent >= 8000; });
        flood.reset();
        watcher.waitForScores(static_cast<std::size_t>(secondOf(watcher.recorded())) - 3);
        irc.shutDown();
        waitFor([&, until = watcher.recorded() + 3s] { return watcher.recorded() > until; });
        QVERIFY(watcher.seen().isTroubled);
        irc.listen();
        waitFor([&] { return irc.joins == 2 && !watcher.seen().isTroubled; });

        const Watcher::Seen seen = watcher.stop();
        const Recording& recording = seen.recordings.at(0);
        QCOMPARE(std::ssize(must(must(Project::open(m_project)).chat(recording)).comments), sent);
        QVERIFY(recording.gaps().empty() && recording.unscored().back().length() > 2s);
        QVERIFY(watcher.agreesWithAnalysis());
    }

    void aChatThatNeverAnswersLeavesNoRecording()
    {
        const std::string project = m_scratch.path("empty.uproar");
        const Watcher watcher(project,
                              {.source = "ws://127.0.0.1:" + std::to_string(freePort()) + "/#room", .patience = 1s});
        QVERIFY(errorOf(*watcher.waitForEnd().outcome).contains("cannot be reached"));
        QVERIFY(must(must(Project::open(project)).recordings()).empty());
    }

    void aFinishedPlaylistIsRecordedOnce()
    {
        PageServer web;
        m_scratch.ffmpeg(
            "vod.m3u8",
            u"-i %1 -t 12 -c copy -hls_time 4 -hls_playlist_type vod"_s.arg(QString::fromStdString(m_clip)));
        for (const std::string name : {"vod.m3u8", "vod0.ts", "vod1.ts", "vod2.ts", "vod3.ts"})
            web.pages[QByteArray::fromStdString('/' + name)] = contentsOf(m_scratch.path(name));
        const Watcher::Seen seen = Watcher(m_project, {.source = web.address("/vod.m3u8")}).waitForEnd();
        must(*seen.outcome);
        QCOMPARE(secondOf(seen.recordings.at(0).duration()), 12);
    }

    void aPlaylistLosesNothingToABlipOrAnAdvertAndGivesItsBestQuality()
    {
        PageServer web;
        const auto segment = [&](const std::string& name, int offset, int width) {
            const QString options = u"-vf scale=%1:108 -output_ts_offset %2"_s.arg(width).arg(offset);
            web.pages[QByteArray::fromStdString('/' + name)]
                = contentsOf(m_scratch.numberedClip(name, 2, u"25"_s, options));
            return QByteArray::fromStdString("#EXT-X-DISCONTINUITY\n#EXTINF:2,\n" + name + '\n');
        };
        const QByteArray head = "#EXTM3U\n#EXT-X-TARGETDURATION:2\n";
        web.pages["/all.m3u8"]
            = "#EXTM3U\n#EXT-X-STREAM-INF:BANDWIDTH=1\npoor.m3u8\n#EXT-X-STREAM-INF:BANDWIDTH=2\nbest.m3u8\n";
        web.pages["/poor.m3u8"] = head + segment("poor.ts", 0, 96);
        const std::array later{segment("1.ts", 2, 192), segment("2.ts", 4, 192), segment("advert.ts", 100, 192),
                               segment("3.ts", 102, 192)};
        web.pages["/best.m3u8"] = head + segment("0.ts", 0, 192);

        const Watcher watcher(m_project, {.source = web.address("/all.m3u8"), .patience = 30s});
        waitFor([&] { return web.requests.join().contains("/0.ts"); });
        web.pages["/best.m3u8"] += later[0] + later[1] + later[2];
        waitFor([&] { return watcher.recorded() > 7s; });
        web.isFailing = true;
        waitFor([&] { return watcher.seen().isTroubled; });
        web.isFailing = false;
        web.pages["/best.m3u8"] += later[3] + "#EXT-X-ENDLIST\n";
        waitFor([&] { return watcher.recorded() > 9500ms; });
        const Recording recording = watcher.seen().recordings.at(0);
        QVERIFY(recording.gaps().empty() && recording.duration() < 11s);
    }

    void aPlaylistCannotNameLocalFiles()
    {
        PageServer web;
        const std::string local
            = m_scratch.ffmpeg("private.ts", u"-i %1 -t 4 -c copy"_s.arg(QString::fromStdString(m_clip)));
        const auto listing = [](const std::string& entry) {
            return QByteArray::fromStdString("#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\n" + entry
                                             + "\n#EXT-X-ENDLIST\n");
        };
        for (const std::string scheme :
             {"file://", "file:", "concat:", "crypto:file:", "crypto+file:", "subfile,,start,0,end,0,,:"}) {
            web.pages["/list.m3u8"] = listing(scheme + local);
            QVERIFY(failureOf(web.address("/list.m3u8")).contains("127.0.0.1"));
        }
        web.pages["/list.m3u8"] = QByteArray::fromStdString("ffconcat version 1.0\nfile 'file:" + local + "'\n");
        QVERIFY(failureOf(web.address("/list.m3u8")).contains("does not send a video"));
        QVERIFY(failureOf("file://" + local).contains("starts with http"));
        QVERIFY(failureOf(m_scratch.write("local.m3u8", listing(local))).contains("only from a server"));

        const OnlyPrograms programs(fakeResolver("yt-dlp", {{u"url"_s, QString::fromStdString("file://" + local)}}));
        QVERIFY(failureOf(web.address("/channel")).contains("not an HTTP or RTMP stream"));
    }

    void theRealYtDlpResolvesAPageAndItsErrorsShowNoToken()
    {
        PageServer web;
        web.pages["/film.flv"] = contentsOf(m_scratch.numberedClip("film.flv", 6));
        web.pages["/room"] = "<html><title>A room</title><video src='/film.flv?signature=Hunter2Token'></video></html>";
        const Watcher::Seen seen = Watcher(m_project, {.source = web.address("/room")}).waitForEnd();
        must(*seen.outcome);
        QCOMPARE(secondOf(seen.recordings.at(0).duration()), 6);
        QVERIFY(web.requests.back().contains("Referer: "));

        const std::string error = failureOf(web.address("/Hunter2Token?key=Hunter2Token"));
        QVERIFY2(error.contains("yt-dlp found no stream") && !error.contains("Hunter2"), error.c_str());
        QVERIFY(!isStoredAnywhere("Hunter2Token"));
    }

    void aResolverGetsTheAddressAsOneArgument()
    {
        PageServer web;
        web.pages["/film.flv"] = contentsOf(m_scratch.numberedClip("film.flv", 6));
        const std::string page = web.address("/room?a=$(true);b='c'");
        const std::string folder = fakeResolver("streamlink",
                                                {{u"url"_s, QString::fromStdString(web.address("/film.flv"))},
                                                 {u"headers"_s, QJsonObject{{u"Origin"_s, u"here"_s}}},
                                                 {u"metadata"_s, QJsonObject{{u"author"_s, u"../Ann"_s}}}});
        const OnlyPrograms programs(folder);
        const Recording recording = Watcher(m_project, {.source = page}).waitForEnd().recordings.at(0);
        QCOMPARE(contentsOf(folder + "/streamlink.arguments").toStdString(), "--json\n--\n" + page + "\nbest\n");
        QVERIFY(web.requests.back().contains("Origin: here"));
        QVERIFY(recording.name.starts_with("../Ann 20")
                && recording.video.path.starts_with(m_project + "-recordings/.._Ann"));

        const OnlyPrograms none(m_scratch.path("nothing"));
        QVERIFY(failureOf(page).contains("install yt-dlp or streamlink"));
        QVERIFY(failureOf("srt://127.0.0.1:1").contains("srt-tools"));
    }
};

QTEST_GUILESS_MAIN(TestServers)
#include "test_servers.moc"
