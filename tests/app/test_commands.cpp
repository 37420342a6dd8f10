#include "tests/support/studies.h"
#include "workflow/synthetic_chat.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace uproar;

class TestCommands : public QObject {
    Q_OBJECT

    struct Outcome {
        int status;
        QByteArray output;
        QByteArray errors;
    };

    /// In the scratch folder, and without a display.
    Outcome run(const QString& line) const
    {
        QProcess process;
        process.setWorkingDirectory(QString::fromStdString(m_scratch.path("")));
        process.setEnvironment({u"LC_ALL=C.UTF-8"_s});
        process.start(QStringLiteral(UPROAR_PROGRAM), QProcess::splitCommand(line));
        process.waitForFinished(-1);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    QJsonObject json(const QString& line) const
    {
        const Outcome outcome = run(line + u" --json"_s);
        if (outcome.status != 0)
            qFatal("%s", outcome.errors.constData());
        return QJsonDocument::fromJson(outcome.output).object();
    }

    Scratch m_scratch;

private Q_SLOTS:
    void initTestCase()
    {
        must(writeBilibiliXml(m_scratch.path("show.xml"),
                              syntheticChat({900s, 2, {{200s, Mood::laughter, 4}, {600s, Mood::cheering, 8}}})));
        m_scratch.numberedClip("show.mp4", 20);
    }

    void anAmbiguousTableNamesItsOption()
    {
        m_scratch.write("ms.csv", "time,text\n600000,a\n900000,b\n");
        for (const QString& command : {u"chat ms.csv"_s, u"add ms.uproar ms.csv"_s, u"scan --chat ms.csv"_s}) {
            const Outcome asked = run(command);
            QVERIFY(asked.status == 1 && asked.errors.count('\n') == 1 && asked.errors.contains("--time-unit ms"));
            QCOMPARE(run(command + u" --time-unit ms"_s).status, 0);
        }
    }

    void watchPrintsALineForEachSegmentAndEachAlert()
    {
        m_scratch.numberedClip("other.flv", 20);
        const Outcome watched = run(u"watch live.uproar show.xml other.flv --idle-exit 0.5 --json"_s);
        QCOMPARE(watched.status, 0);
        QHash<QString, int> segments;
        int alerts = 0;
        for (const QByteArray& text : watched.output.trimmed().split('\n')) {
            const QJsonObject line = QJsonDocument::fromJson(text).object();
            const QString recording = line[u"recording"].toString();
            if (line.contains(u"moment"))
                alerts += recording == u"show" && line[u"moment"][u"kind"] == u"reaction"_s ? 1 : 0;
            else
                QVERIFY(line[u"time"] == segments[recording]++ && line.contains(u"re_ia"));
        }
        QVERIFY(segments[u"show"_s] == 900 && segments[u"other"_s] >= 20 && alerts == 2);
        const Outcome missing = run(u"watch live.uproar missing.flv --idle-exit 0.1"_s);
        QVERIFY(missing.status == 1 && missing.errors == "uproar: missing.flv: no such file\n");
    }

    void aWatchThatIsKilledKeepsWhatItRecorded()
    {
        m_scratch.numberedClip("crash.flv", 60);
        QProcess process;
        process.setWorkingDirectory(QString::fromStdString(m_scratch.path("")));
        process.start(QStringLiteral(UPROAR_PROGRAM),
                      u"watch crash.uproar crash.flv --chat show.xml --json"_s.split(u' '));
        QTRY_VERIFY_WITH_TIMEOUT(process.peek(100'000).count('\n') > 50, 60s);
        QVERIFY(run(u"analyze crash.uproar"_s).errors.contains("still being recorded"));
        process.kill();
        process.waitForFinished();

        const Outcome analysed = run(u"analyze crash.uproar --json"_s);
        QVERIFY2(analysed.status == 0 && analysed.errors.contains("was interrupted"), analysed.errors);
        const Recording recording = must(must(Project::open(m_scratch.path("crash.uproar"))).recordings()).at(0);
        QVERIFY(!recording.isLive() && recording.video.end > 59s && recording.chat.end > 890s);
    }

    void syncTakesAnOffsetAndAPointForEachCut()
    {
        json(u"add sync.uproar show.xml"_s);
        QCOMPARE(json(u"sync sync.uproar show --offset -1:30"_s)[u"offset"].toDouble(), -90.0);
        QCOMPARE(json(u"sync sync.uproar show --nudge 0.5"_s)[u"offset"].toDouble(), -89.5);
        json(u"sync sync.uproar show --at 8:00=7:00 --at 100=90"_s);
        const QJsonObject stored = json(u"sync sync.uproar show"_s);
        QCOMPARE(stored[u"offset"].toDouble(), -10.0);
        QCOMPARE(stored[u"points"][0][u"video"].toDouble(), 420.0);
        QVERIFY(run(u"sync sync.uproar show --offset -2:00:00"_s).errors.contains("no chat between"));
        QVERIFY(json(u"sync sync.uproar show --auto"_s)[u"points"].toArray().isEmpty());
    }

    void chatListsCommentsInOrder()
    {
        m_scratch.write("talk.csv", "time,text\n2,b\n0.5,哈\n2,a\n");
        const QJsonObject chat = json(u"chat talk.csv"_s);
        QCOMPARE(chat[u"format"], u"csv"_s);
        QCOMPARE(chat[u"comments"][0][u"time"], 0.5);
        QCOMPARE(chat[u"comments"][0][u"text"], u"哈"_s);
        QCOMPARE(chat[u"comments"][2][u"text"], u"a"_s);
        QVERIFY(chat[u"events"].isArray() && chat[u"warnings"].isArray());
    }

    void scanGivesASecondAnElementAndTheBestMomentFirst()
    {
        const QJsonObject scan = json(u"scan show.mp4 --chat show.xml --backbone motion"_s);
        for (const QString& curve : {u"re_ia"_s, u"score"_s})
            QCOMPARE(scan[curve].toArray().size(), 900);
        QVERIFY(scan[u"re_i"][10].isDouble() && scan[u"re_i"][30].isNull());
        QVERIFY(std::abs(((scan[u"re_i"][10].toDouble() + scan[u"re_a"][10].toDouble()) / 2)
                         - scan[u"re_ia"][10].toDouble())
                < 1e-5);
        QCOMPARE(scan[u"moments"].toArray().size(), 2);
        const QJsonValue best = scan[u"moments"][0];
        QVERIFY(best[u"start"].toDouble() <= 600 && best[u"end"].toDouble() > 600);
        QCOMPARE(best[u"kind"], u"reaction"_s);
        QVERIFY(best[u"reason"].toString().contains(u"cheering"));
        QCOMPARE(json(u"scan show.mp4 --chat show.xml"_s), scan);
    }

    void labelsGoRoundThroughAProject()
    {
        const QByteArray table = "recording,assessor,kind,start,end,category,note\nshow,Ann,watched,0,900,,\nshow,Ann,"
                                 "anomaly,200,206.5,joke,\n";
        m_scratch.write("labels.csv", table);
        QCOMPARE(json(u"add p.uproar show.xml"_s)[u"recordings"].toArray().size(), 1);
        QCOMPARE(json(u"analyze p.uproar"_s)[u"recordings"].toArray().first()[u"moments"], 2);
        QCOMPARE(json(u"import p.uproar labels.csv"_s)[u"added"].toInt(), 2);
        QCOMPARE(json(u"import p.uproar labels.csv"_s)[u"added"].toInt(-1), 0);
        const QJsonObject trained = json(u"train p.uproar"_s);
        QVERIFY(trained[u"model"] == 1 && trained[u"activated"] == false && trained[u"seconds"].isDouble());
        QCOMPARE(json(u"scan --chat show.xml --model p.uproar"_s)[u"warnings"].toArray().size(), 1);
        QCOMPARE(json(u"models p.uproar --use 1"_s)[u"models"].toArray().first()[u"active"], true);
        QCOMPARE(json(u"scan --chat show.xml --model p.uproar"_s)[u"moments"].toArray().size(), 2);
        QCOMPARE(run(u"export p.uproar --format labels --output out.csv"_s).status, 0);
        QCOMPARE(contentsOf(m_scratch.path("out.csv")), table);
    }

    void aModelIsTrainedJudgedAndHandedOn()
    {
        addTaughtRecordings(m_scratch, m_scratch.path("t.uproar"), 1, 3);
        m_scratch.write("words.vec", "2 3\nlol 1 0 0\nwow 0 1 0.5\n");
        const QJsonObject trained = json(u"train t.uproar --vectors words.vec --loss kl --seed 7"_s);
        QVERIFY(trained[u"activated"] == true && trained[u"test"][u"p"].toDouble(1) < 0.05);
        const QJsonValue listed = json(u"models t.uproar --export t.uproar-model"_s)[u"models"].toArray().first();
        QVERIFY(listed[u"vectors"] == u"words.vec"_s && listed[u"loss"] == u"kl"_s && listed[u"seed"] == 7);
        QCOMPARE(json(u"scan --chat show.xml --model t.uproar-model"_s),
                 json(u"scan --chat show.xml --model t.uproar"_s));
        QVERIFY(!json(u"scan --chat show.xml --model t.uproar --adapt"_s)[u"drift"]
                     .toObject()[u"tests"]
                     .toArray()
                     .isEmpty());
        QCOMPARE(json(u"train t.uproar --incremental"_s)[u"activated"], false);

        const QJsonObject roles = json(u"recordings t.uproar --pin taught1 --channel a taught1 taught2"_s);
        QVERIFY(roles[u"recordings"][0][u"pinned"] == true && roles[u"recordings"][1][u"channel"] == u"a"_s);
        QCOMPARE(run(u"recordings t.uproar --pin taught2 nothing"_s).status, 1);
        QCOMPARE(json(u"recordings t.uproar"_s), roles);
        const QJsonObject evaluation = json(u"evaluate t.uproar"_s);
        QCOMPARE(evaluation[u"recordings"], 1);
        QCOMPARE_GT(evaluation[u"detectors"][0][u"average_precision"].toDouble(),
                    evaluation[u"detectors"][1][u"average_precision"].toDouble());

        json(u"add t.uproar show.xml"_s);
        QCOMPARE(json(u"next t.uproar --count 1"_s)[u"stretches"].toArray().first()[u"recording"], u"show"_s);
        QCOMPARE(json(u"models t.uproar --back"_s)[u"models"].toArray().first()[u"active"], false);
    }

    void aKilledRunLeavesTheActiveModel()
    {
        addTaughtRecordings(m_scratch, m_scratch.path("k.uproar"), 1, 1);
        const int whole = static_cast<int>(1000 * json(u"train k.uproar --untested"_s)[u"seconds"].toDouble()) + 300;
        for (int tenths = 3; tenths <= 12; ++tenths) {
            QProcess process;
            process.start(QStringLiteral(UPROAR_PROGRAM),
                          {u"train"_s, QString::fromStdString(m_scratch.path("k.uproar")), u"--untested"_s, u"--seed"_s,
                           QString::number(tenths)});
            process.waitForFinished(whole * tenths / 10);
            process.kill();
            process.waitForFinished();
            QCOMPARE(json(u"scan --chat taught1.xml --model k.uproar"_s)[u"warnings"].toArray().size(), 0);
        }
    }

    void aFailureIsOneLineThatNamesTheFile()
    {
        m_scratch.write("empty.mp4", "");
        const std::vector<std::pair<QString, QByteArray>> cases{
            {u"scan gone.mp4"_s, "gone.mp4"},      {u"scan empty.mp4"_s, "empty.mp4"},
            {u"scan show.xml"_s, "show.xml"},      {u"chat show.mp4 --json"_s, "show.mp4"},
            {u"analyze show.xml"_s, "show.xml"},   {u"add new.uproar gone.xml"_s, "gone.xml"},
            {u"train new.uproar"_s, "new.uproar"}, {u"scan --chat show.xml --backbone vhs"_s, "vhs"},
            {u"scna show.mp4"_s, "scna"},          {u"show.mp4"_s, "display"}};
        for (const auto& [line, culprit] : cases) {
            const Outcome outcome = run(line);
            QVERIFY2(outcome.status > 0 && outcome.output.isEmpty(), qPrintable(line));
            QVERIFY2(outcome.errors.count('\n') == 1 && outcome.errors.contains(culprit), outcome.errors.constData());
        }
    }

    void noGiveawayIsAmongTheLotteryStreamsTenBest()
    {
        SKIP_WITHOUT_SHARED_DATA();
        const QJsonArray moments
            = json(u"scan --chat \"" UPROAR_SHARED_DATA "/lottery-stream.csv\""_s)[u"moments"].toArray();
        for (int rank = 0; rank < 10; ++rank)
            QCOMPARE(moments[rank][u"kind"], u"reaction"_s);
        QCOMPARE_GE(
            std::ranges::count_if(moments, [](const QJsonValue& moment) { return moment[u"kind"] == u"giveaway"_s; }),
            9);
    }
};

QTEST_GUILESS_MAIN(TestCommands)
#include "test_commands.moc"
