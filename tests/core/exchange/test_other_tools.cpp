#include "exchange/label_file.h"
#include "exchange/writers.h"
#include "tests/core/exchange/samples.h"
#include "tests/support/support.h"

#include <QJsonDocument>
#include <QJsonValue>

using namespace uproar;

class TestOtherTools : public QObject {
    Q_OBJECT

    Result<LabelFile> read(std::string_view text, std::optional<double> frameRate = {}) const
    {
        return readLabelFile(m_scratch.write("show.txt", text), frameRate);
    }

    static std::vector<Mark> marksIn(Result<LabelFile> file)
    {
        std::vector<Mark> marks = must(std::move(file)).marks;
        std::erase_if(marks, [](const Mark& mark) { return mark.span == TimeSpan(); });
        for (Mark& mark : marks)
            mark.id.clear();
        std::ranges::sort(marks, isBefore);
        return marks;
    }

    Scratch m_scratch;

private Q_SLOTS:
    void everyFormatGivesBackWhatItWasGiven()
    {
        const std::vector<Mark> marks{
            {{}, "第 1 场", "A&n\"n", MarkKind::watched, {0s, 600s}},
            {{}, "第 1 场", "A&n\"n", MarkKind::anomaly, {62s, 75520ms}, "<price> drop", "=1+1\t\"哈\"\nmore"},
            {{}, "第 1 场", "A&n\"n", MarkKind::anomaly, {70s, 80s}},
            {{}, "第 1 场", "Bo", MarkKind::somewhere, {100s, 200s}},
            {{}, "第 1 场", "Bo", MarkKind::anomaly, {300s, 300040ms}, "joke", "", false}};
        const std::array<LabelledRecording, 1> show{{{"第 1 场", "/data/a b.mp4", 600s, marks}}};
        QCOMPARE(marksIn(read(elanDocumentOf(show[0]))), marks);
        QCOMPARE(marksIn(read(borisTableOf(show))), marks);
        QCOMPARE(marksIn(read(labelStudioTasksOf(show, 25))), marks);
        const QJsonValue range = QJsonDocument::fromJson(
            labelStudioTasksOf(show, 25).c_str())[0][u"annotations"][0][u"result"][1][u"value"][u"ranges"][0];
        QCOMPARE(std::pair(range[u"start"].toInt(), range[u"end"].toInt()), std::pair(1551, 1888));
    }

    void anElanFileCountsFromItsMediasOrigin()
    {
        const std::string whole = elan(R"(TIME_VALUE="4500")", elanTier);
        QCOMPARE(must(read(whole)).marks,
                 (std::vector<Mark>{{"gestures", "day 1.mp4", "", MarkKind::anomaly, {3s, 5500ms}, "wave"}}));
        QVERIFY(errorOf(read(QByteArray(whole).replace("gestures", "not watched").replace("wave", "")))
                    .contains("unclear"));
        for (const auto& [from, to] : {std::pair("gestures", "Watched Bo"), {"wave", "watched"}})
            QCOMPARE(must(read(QByteArray(whole).replace(from, to))).marks.at(0).kind, MarkKind::watched);
        QVERIFY(errorOf(read(elan("", elanTier))).contains("a1 has no time"));
        QVERIFY(errorOf(read(whole.substr(0, whole.size() - 30))).contains("show.txt, line"));
    }

    void borisColumnsAreReadByName()
    {
        const std::string head = "Observation id\tTime offset (s)\tMedia duration (s)\tObserver\tBehavior\tBehavior "
                                 "type\tStart (s)\tStop (s)\tMedia file name\tComment start\n";
        const Result<LabelFile> file
            = read(head
                   + "o1\t10.000\t90.0\tAnn\tjoke\tSTATE\t12.000\t15.500\tD:\\v\\show.mp4\tNA\n"
                     "o1\t10.000\t90.0\tAnn\tclap\tPOINT\t30.000\t30.000\tD:\\v\\show.mp4\tloud\n");
        QCOMPARE(marksIn(file),
                 (std::vector<Mark>{{{}, "show.mp4", "Ann", MarkKind::anomaly, {2s, 5500ms}, "joke"},
                                    {{}, "show.mp4", "Ann", MarkKind::anomaly, {20s, 21s}, "clap", "loud"}}));
        QVERIFY(file->warnings.at(0).text().contains("point events"));
        QVERIFY(errorOf(read(head + "o1\t0\t90.0;30.0\tAnn\tjoke\tSTATE\t1\t2\ta.mp4\t\n"))
                    .contains("several media files"));
        QVERIFY(
            errorOf(
                read(head + "o1\t0\t\tAnn\tjoke\tSTATE\t1\t2\ta.mp4\t\no1\t0\t\tAnn\tjoke\tSTATE\t91\t92\tb.mp4\t\n"))
                .contains("several media files"));
        QCOMPARE(marksIn(read("Observation id,Source,Behavior,Start (s),Stop (s),Media file name\no1,player "
                              "#1:/v/a.mp4,watched,0,9,Not found\n"))
                     .at(0)
                     .recording,
                 "a.mp4");
    }

    void labelStudioCountsFramesFromOneAtARateThatItDoesNotState()
    {
        QVERIFY(must(read(labelStudioTasks)).lacksFrameRate);
        QCOMPARE(marksIn(read(labelStudioTasks, 25)),
                 (std::vector<Mark>{{{}, "show.mp4", "ann@example.org", MarkKind::anomaly, {1s, 2s}, "joke"}}));
        QCOMPARE(must(read(labelStudioTasks, 25)).marks.back().id, "User 7"); // who found nothing
        QCOMPARE(must(read(labelStudioTasks, 25)).marks.back().assessor, "");
        QVERIFY(errorOf(read(R"([{"video": "a.mp4", "moments": []}])")).contains("not JSON-MIN"));
        QVERIFY(errorOf(read(std::string(100'000, '['))).contains("nested"));
    }

    void theMatrixKeepsUnwatchedApartFromNormal()
    {
        const std::vector<Mark> marks{{{}, "r", "Ann", MarkKind::watched, {0s, 6s}},
                                      {{}, "r", "Ann", MarkKind::anomaly, {1s, 3s}},
                                      {{}, "r", "Bo", MarkKind::watched, {0s, 4s}},
                                      {{}, "r", "", MarkKind::anomaly, {2s, 4s}, "", "", true, true}};
        QCOMPARE(must(binMatrixOf({{{.name = "show", .marks = marks}}}, 2s, {})).text,
                 "recording,start,end,Ann,Bo,consensus\nshow,0,2,1,0,NA\nshow,2,4,1,0,1\nshow,4,6,0,NA,0\n");
    }
};

QTEST_GUILESS_MAIN(TestOtherTools)
#include "test_other_tools.moc"
