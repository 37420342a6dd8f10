// Pairing, parts, gaps and sync. All chats and videos here are synthetic.

#include "tests/support/studies.h"
#include "workflow/add.h"
#include "workflow/analyze.h"
#include "workflow/coverage.h"
#include "workflow/relink.h"
#include "workflow/scan.h"
#include "workflow/sources.h"
#include "workflow/syncing.h"
#include "workflow/synthetic_chat.h"

#include <QCryptographicHash>

#include <filesystem>
#include <random>

using namespace uproar;

class TestSources : public QObject {
    Q_OBJECT

    static std::string folder() { return QTest::currentTestFunction(); }
    std::string projectPath() const { return m_scratch.path(folder() + ".uproar"); }
    std::string write(const std::string& name, QByteArrayView bytes) const
    {
        return m_scratch.write(folder() + '/' + name, bytes);
    }
    std::string video(const std::string& name, int seconds, const QString& options = {})
    {
        write(name, "x");
        return m_scratch.ffmpeg(
            folder() + '/' + name,
            u"-f lavfi -i testsrc2=s=64x36:r=8,hue=h=%1 -t %2 -c:v libx264 -preset ultrafast -g 16 %3"_s
                .arg(m_hue += 37)
                .arg(seconds)
                .arg(options));
    }
    std::string chat(const std::string& name, const std::vector<Comment>& comments) const
    {
        must(writeBilibiliXml(write(name, "x"), comments));
        return m_scratch.path(folder() + '/' + name);
    }
    Additions add(std::vector<std::string> paths = {}, const AddOptions& options = {}) const
    {
        if (paths.empty())
            paths = {m_scratch.path(folder())};
        return must(addRecordings(projectPath(), withPartsJoined(pairForOpening(paths)), {}, options));
    }
    std::vector<MediaTime> timesIn(const Recording& recording) const
    {
        std::vector<MediaTime> times;
        for (const Comment& comment : must(must(Project::open(projectPath())).chat(recording)).comments)
            times.push_back(comment.time);
        return times;
    }

    Scratch m_scratch;
    int m_hue = 0;

private Q_SLOTS:
    void initTestCase() { qputenv("TZ", "Europe/Berlin"); }

    void filesPairAsTheirRecordersNameThem()
    {
        const std::vector<std::pair<std::string, std::string>> pairs{
            {"A [dQw4w9WgXc1].webm", "A [dQw4w9WgXc1].live_chat.json"},
            {"B [dQw4w9WgXc2].f137.mp4.part", "B [dQw4w9WgXc2].live_chat.json.part"},
            {"C [v123456789].mp4", "123456789.json.gz"},
            {"[1-5-24] d - title.mp4", "[1-5-24] d - title - Chat.json"},
            {"e.flv", "e.xml"},
            {"f.mp4", "f.danmaku.xml"},
            {"g.mp4", "g_chat.csv"},
            {"ida 2024-01-05 20-00-00.ts", "ida-2024-01-05.log"},
            {"ida 2024-01-05 23-00-00.ts", "ida-2024-01-05.log"},
            {"ida 2024-01-06 20-00-00.ts", ""},
            {"j part1.mp4", "j.csv"},
            {"k.mp4", ""},
            {"l [2024-01-05].mp4", ""},
            {"", "m [2024-01-05].xml"}};
        for (const auto& [film, talk] : pairs) {
            if (!film.empty())
                write(film, QByteArray(99, '\0'));
            if (!talk.empty())
                write(talk, "time,text\n1,hi\n");
        }
        write("e.ass", "[Script Info]\nDialogue: 0,0:00:01.00,0:00:02.00,R2L,,0,0,0,,{\\move(1,1,0,1)}hi\n");
        write("k.ass", "[Script Info]\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,A subtitle\n");
        write("k.txt", "Notes");
        write("k.info.json", "{}");
        std::vector<std::pair<std::string, std::string>> found;
        for (const FilePair& pair : pairByName({m_scratch.path(folder())}).pairs)
            found.emplace_back(std::filesystem::path(pair.video).filename(),
                               std::filesystem::path(pair.chat).filename());
        QCOMPARE(found, pairs);
    }

    void consecutivePartsBecomeOneRecording()
    {
        video("录制-777-20240105-200000-250-早.flv", 20);
        chat("录制-777-20240105-200000-250-早.xml", {{1s, "one"}});
        video("录制-777-20240105-200020-900-早.flv", 10);
        write("录制-777-20240105-200040-000-早.flv", "FLV");
        const std::string third = video("录制-777-20240105-200100-250-晚.flv", 10);
        chat("录制-777-20240105-200100-250-晚.xml", {{2s, "two"}});
        video("录制-777-20240105-201200-000-晚.flv", 5);
        video("录制-888-20240105-200115-000-晚.flv", 5);
        const std::vector<Recording> recordings = add().recordings;
        QCOMPARE(recordings.size(), 3U);
        const Recording& whole = recordings.front();
        QCOMPARE(whole.partCount(), 3U);
        QCOMPARE(whole.duration(), 70s);
        QCOMPARE(whole.gaps(), (std::vector<TimeSpan>{{30s, 60s}}));
        QCOMPARE(timesIn(whole), (std::vector<MediaTime>{1s, 62s}));
        QCOMPARE(must(readAgain(whole.chat)).comments.at(1).time, 62s);
        QCOMPARE(whole.chat.parts.at(0).fingerprint,
                 "chat:"
                     + QCryptographicHash::hash(contentsOf(whole.chat.path), QCryptographicHash::Sha256)
                           .toHex()
                           .toStdString());
        QCOMPARE(coverageOf(whole, {}, {}).assignedTime(), 40s);

        QCOMPARE(add().recordings, recordings);
        QCOMPARE(add({third}).recordings.at(0), whole);
        video("录制-777-20240105-200115-250-晚.flv", 5);
        const Recording longer = add().recordings.at(0);
        QVERIFY(longer.id == whole.id && longer.duration() == 80s);

        Project project = must(Project::open(projectPath()));
        std::filesystem::rename(m_scratch.path(folder()), m_scratch.path("moved"));
        QCOMPARE(must(relink(project, must(filesAmong({m_scratch.path("moved")})), {})).size(), 3U);
        must(checkVideo(must(project.recordings()).at(0).video));
        Project other = must(Project::open(m_scratch.path("other.uproar"), Project::IfMissing::create));
        must(other.merge(project, {}));
        QCOMPARE(must(other.recordings()), must(project.recordings()));
    }

    void partsThatComeLateOrChangeMoveNothing()
    {
        const auto part = [&](const std::string& time, int seconds) {
            chat("live_20240105_" + time + ".xml", {{1s, time}});
            return video("live_20240105_" + time + ".ts", seconds);
        };
        part("200000", 5);
        part("200040", 5);
        const std::string id = add().recordings.at(0).id;
        part("200020", 4);
        QCOMPARE(add().recordings.at(0).gaps(), (std::vector<TimeSpan>{{5s, 20s}, {24s, 40s}}));

        const QByteArray whole = contentsOf(video("../longer.ts", 60, u"-s 320x180 -crf 10"_s));
        write("live_20240105_200045.ts", whole.first(whole.size() / 6));
        part("200120", 5);
        add();
        write("live_20240105_200045.ts", whole.first(whole.size() / 2)); // it was still being copied
        std::filesystem::remove(m_scratch.path(folder() + "/live_20240105_200040.xml"));
        const std::vector<Recording> recordings = add().recordings;
        QVERIFY(recordings.size() == 1 && recordings[0].id == id && recordings[0].duration() == 85s);
        must(checkVideo(recordings[0].video));
        QCOMPARE_GT(recordings[0].gaps().back().begin, 70s);
        QCOMPARE(timesIn(recordings[0]), (std::vector<MediaTime>{1s, 21s, 41s, 81s}));
    }

    void logsStayOnOneClockAcrossPartsAndMidnight()
    {
        write("ida-2024-01-05.log",
              "# Start logging at 2024-01-05 20:00:00 CET\n[20:00:01] a: hours before\n[23:59:30] a: one\n");
        video("ida 2024-01-05 23-59-20.ts", 20);
        Recording recording = add().recordings.at(0);
        Project project = must(Project::open(projectPath()));
        must(setSync(project, recording, recording.sync.nudged(0s, 500ms)));

        write("ida-2024-01-06.log",
              "# Start logging at 2024-01-06 00:00:00 CET\n[00:00:05] a: two\n[09:00:00] a: hours after\n");
        video("ida 2024-01-05 23-59-50.ts", 20);
        const std::vector<Recording> recordings = add().recordings;
        QVERIFY(recordings.size() == 1 && recordings[0].duration() == 50s);
        QCOMPARE(timesIn(recordings[0]).at(1), 10'500ms);
        QCOMPARE(timesIn(recordings[0]).at(2), 45'500ms);
    }

    void answersForAFolderReachOnlyTheFilesThatAsk()
    {
        write("a.csv", "time,text\n600000,a\n900000,b\n");
        write("b.csv", "time,text\n59.5,哈\n");
        const std::vector<Recording> recordings
            = add({}, {.answers = {.timeUnit = "ms", .encoding = "GBK"}}).recordings;
        QCOMPARE(timesIn(recordings.at(0)).at(0), 600s);
        QCOMPARE(must(readAgain(recordings.at(1).chat)).comments, (std::vector<Comment>{{59'500ms, "哈"}}));
    }

    void partsThatTheProjectHasStayApart()
    {
        video("show part1.mp4", 4);
        const std::string id = add({video("show part2.mp4", 5)}).recordings.at(0).id;
        QCOMPARE(add().recordings.at(1).id, id);

        video("talk-PART000.mp4", 4);
        video("talk-PART001.mp4", 5);
        video("talk-PART003.mp4", 6);
        const Recording talk = add().recordings.at(2);
        QVERIFY(talk.name == "talk" && talk.duration() == 9s && talk.gaps().empty());
    }

    void aGapIsNeverAMoment()
    {
        // A short part between two long gaps, whose chat would stand out against their silence.
        for (const auto& [name, seconds] : {std::pair("200000", 400), {"201200", 50}, {"201800", 400}}) {
            video(std::string("live_20240105_") + name + ".mp4", seconds, seconds == 50 ? u"-vf negate"_s : QString());
            chat(std::string("live_20240105_") + name + ".xml", syntheticChat({std::chrono::seconds(seconds), 3, {}}));
        }
        Recording recording = add().recordings.at(0);
        const Workspace workspace = must(Workspace::open(projectPath()));
        const Analysis both = must(analyze(workspace, recording, {}));
        QVERIFY(both.moments.empty());
        QVERIFY(std::isnan(both.reIA[500]) && both.score[500] == 0 && !std::isnan(both.reIA[721]));
        recording.chat = {};
        for (const Moment& moment : must(analyze(workspace, recording, {})).moments)
            QVERIFY(std::ranges::none_of(recording.gaps(), [&](TimeSpan gap) {
                return TimeSpan{gap.begin - 2s, gap.end + 2s}.contains(moment.span.begin);
            }));
    }

    void whatAFormatFakesIsNeverAMoment()
    {
        std::vector<Comment> comments = syntheticChat({1200s, 2, {{800s}}});
        const Analysis clean = must(scan({.chat = chat("clean.xml", comments)}, {}));
        for (Comment& comment : comments)
            comment.time = std::chrono::floor<std::chrono::seconds>(comment.time);
        for (int index = 0; index < 600; ++index)
            comments.push_back({index % 2 == 0 ? 0s : 400s, "LUL", "viewer" + std::to_string(index)});
        const Analysis piled = must(scan({.chat = chat("piled.xml", comments)}, {}));
        QCOMPARE(piled.moments.size(), 1U);
        QCOMPARE_LE(std::chrono::abs(piled.moments[0].span.begin - clean.moments.at(0).span.begin), 1s);
        QCOMPARE_LT(piled.score[385], 1.5F * clean.score[385]);
        QCOMPARE_LT(piled.reA[400], piled.reA[817] / 3);
        QVERIFY(must(scan({.chat = chat("late.xml", syntheticChat({60s, 2, {}})), .offset = 1h}, {})).moments.empty());

        std::vector<Comment> patchy = syntheticChat({1500s, 2, {}}); // the logger was away twice, and then caught up
        std::erase_if(patchy, [](const Comment& comment) {
            return TimeSpan{300s, 570s}.contains(comment.time) || TimeSpan{620s, 900s}.contains(comment.time);
        });
        for (Comment& comment : patchy)
            comment.time = TimeSpan{1170s, 1200s}.contains(comment.time) ? 1'199'600ms + ((comment.time - 1170s) / 40)
                                                                         : comment.time;
        QVERIFY(must(scan({.chat = chat("patchy.xml", patchy)}, {})).moments.empty());
    }

    void wallClockChatIsAlignedToItsVideosStart()
    {
        const auto offsetWith = [&](const std::string& film, const std::string& name) {
            const QByteArray log = "@tmi-sent-ts=1704481190000 :a!a PRIVMSG #c :" + QByteArray::fromStdString(name)
                + "\n@tmi-sent-ts=1704484800000 :a!a PRIVMSG #c :b\n"; // from 18:59:50 UTC, for an hour
            const Recording recording = add({film, write(name + ".log", log)}).recordings.at(0);
            return std::pair(recording.sync.shift, recording.duration());
        };
        const std::pair<MediaTime, MediaTime> aligned(-10s, 30s);
        QCOMPARE(offsetWith(video("2024-01-05 20-00-00.mp4", 30), "local"), aligned);
        QCOMPARE(offsetWith(video("x_20240105T190000.mp4", 30), "utc"), aligned);
        QCOMPARE(offsetWith(video("tagged.mp4", 30, u"-metadata creation_time=2024-01-05T19:00:00Z"_s), "tag"),
                 aligned);
        write("vod.info.json", "{\"timestamp\": 1704481200}");
        QCOMPARE(offsetWith(video("vod.mp4", 30), "info"), aligned);
        QCOMPARE(offsetWith(video("copied.mp4", 30, u"-metadata creation_time=2024-02-01T19:00:00Z"_s), "copy").first,
                 0s);

        const Additions unknown = add({video("plain.mp4", 30), write("plain.txt", "[2024-01-05 19:00:00 UTC] a: b\n")});
        QVERIFY(unknown.warnings.at(0).text().contains("may be out of step"));
    }

    void aTrimmedTwitchChatFitsEitherVideo()
    {
        const QByteArray json = QByteArray("{'video': {'start': 100, 'end': 130}, 'comments': "
                                           "[{'content_offset_seconds': 107, 'message': {'body': 'a'}}]}")
                                    .replace('\'', '"');
        QCOMPARE(timesIn(add({video("cut.mp4", 31), write("cut.json", json)}).recordings.at(0)).at(0), 7s);
        add({write("whole.json", json + ' ')}); // before its video
        const Recording whole = add({video("whole.mp4", 200)}).recordings.at(0);
        QCOMPARE(timesIn(whole).at(0), 107s);

        Project project = must(Project::open(projectPath()));
        must(setSync(project, whole, {95s}));
        QCOMPARE(add({write("whole.json", json + "  ")}).recordings.at(0).sync.shift, 95s);
    }

    void syncPointsCloseACutWithoutABurstAndMoveNoLabel()
    {
        chat("show.xml", syntheticChat({1500s, 2, {{300s}, {1200s}}}));
        Recording recording = add().recordings.at(0);
        Workspace workspace = must(Workspace::open(projectPath()));
        must(workspace.project.addNew({{.recording = recording.id, .assessor = "Ann", .span = {300s, 305s}}}));
        const std::vector<Mark> marks = must(workspace.project.marks());
        QCOMPARE(must(analyze(workspace, recording, {})).moments.size(), 2U);

        must(setSync(workspace.project, recording, Sync{-20s}.withPoint(700s, 640s)));
        recording = must(workspace.project.recordings()).at(0);
        std::vector<Moment> moments = must(analyze(workspace, recording, {})).moments;
        std::ranges::sort(moments, {}, &Moment::span);
        QCOMPARE(moments.size(), 2U);
        QCOMPARE_LE(std::chrono::abs(moments[0].span.begin - 280s), 8s);
        QCOMPARE_LE(std::chrono::abs(moments[1].span.begin - 1140s), 8s);
        QCOMPARE(must(workspace.project.marks()), marks);
        QVERIFY(errorOf(setSync(workspace.project, recording, {0s, {{10s, 0s}, {20s, -15s}}}))
                    .contains("before earlier ones"));
        must(setSync(workspace.project, recording, {100h}));
    }

    void anySyncKeepsTheChatInOrder()
    {
        std::mt19937 random(1);
        const auto draw = [&] { return MediaTime(random() % 100'000'000); };
        for (int round = 0; round < 200; ++round) {
            Sync sync{draw() - 50s};
            Chat chat;
            for (int point = 0; point < 5; ++point) {
                const MediaTime inChat = draw();
                const MediaTime inVideo = draw();
                sync = sync.withPoint(inChat, inVideo);
                QVERIFY(sync.isInOrder() && sync.chatTimeAt(inVideo) == inChat);
            }
            QCOMPARE(Sync::pointsIn(sync.pointsText()), sync.points);
            for (MediaTime time{}; time < 100s; time += 1s)
                chat.comments.push_back({time});
            sync.applyTo(chat);
            QVERIFY(std::ranges::is_sorted(chat.comments, {}, &Comment::time));
        }
    }

    void anAnsweredTableJoinsItsVideoAndCanBeReadAgain()
    {
        video("show.mp4", 5);
        write("show.csv", "Wann;Was\n1500;\xB9\xFE\n");
        const Additions asked = add();
        QVERIFY(!asked.recordings.at(0).chat.exists() && asked.questions.size() == 1);
        const Recording wrong
            = add({}, {.answers = {.timeColumn = "Wann", .textColumn = "2", .encoding = "GBK"}}).recordings.at(0);
        const Recording right
            = add({}, {.answers = {.timeColumn = "Wann", .textColumn = "2", .timeUnit = "ms", .encoding = "GBK"}})
                  .recordings.at(0);
        QVERIFY(wrong.id == asked.recordings[0].id && right.id == wrong.id);
        QCOMPARE(timesIn(right).at(0), 1500ms);
        QCOMPARE(must(readAgain(right.chat)).comments, (std::vector<Comment>{{1500ms, "哈"}}));
    }

    /// format-5.sqlite must never change.
    void aProjectOfFormatFiveKeepsItsPartsAndSync()
    {
        copyOver(UPROAR_TESTS "/core/store/format-5.sqlite", projectPath());
        const Project project = must(Project::open(projectPath()));
        const Recording recording = must(project.recordings()).at(0);
        QCOMPARE(recording.video.parts.at(1).start, 20s);
        QCOMPARE(recording.gaps(), (std::vector<TimeSpan>{{4s, 20s}}));
        QCOMPARE(recording.sync, (Sync{-10s, {{40s, -18s}}, true}));
        QCOMPARE(timesIn(recording), (std::vector<MediaTime>{-10s, 2s, 22s}));
        QCOMPARE(must(project.originOf(recording.chat.fingerprint)).zero, WallTime(1'704'484'790s));
        QCOMPARE(must(project.marks()).at(0).span, (TimeSpan{21s, 23s}));
    }

    /// Its labels lie on that clock.
    void aVideoThatWasAddedOnItsOwnClockKeepsIt()
    {
        const std::string path
            = write("old.ts", contentsOf(video("a.ts", 4)) + contentsOf(video("b.ts", 4, u"-output_ts_offset 2000"_s)));
        Project project = must(Project::open(projectPath(), Project::IfMissing::create));
        const Recording old
            = must(project.save(Recording{.name = "old", .video = {path, must(videoFingerprint(path)), 2004s}}));
        QCOMPARE(add({path}).recordings.at(0), old);
    }
};

QTEST_GUILESS_MAIN(TestSources)
#include "test_sources.moc"
