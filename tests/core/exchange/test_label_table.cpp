#include "exchange/label_file.h"
#include "exchange/writers.h"
#include "tests/support/support.h"

#include <random>

using namespace uproar;

class TestLabelTable : public QObject {
    Q_OBJECT

    Result<LabelFile> read(const std::string& rows) const
    {
        return readLabelFile(m_scratch.write("labels.csv", "recording,assessor,kind,start,end\n" + rows));
    }

    Scratch m_scratch;

private Q_SLOTS:
    void theWrittenTableIsTheDocumentedOne()
    {
        const std::vector<Mark> marks{
            {{}, "show 1", "Ann", MarkKind::watched, {0s, 600s}},
            {{}, "show 1", "=cmd()", MarkKind::anomaly, {12040ms, 20s}, "joke", "said \"hi\", 哈"}};
        QCOMPARE(labelTableOf({{{.name = "show 1", .marks = marks}}}),
                 "recording,assessor,kind,start,end,category,note\n"
                 "show 1,Ann,watched,0,600,,\n"
                 "show 1,'=cmd(),anomaly,12.04,20,joke,\"said \"\"hi\"\", 哈\"\n");
    }

    void marksComeBackToTheMicrosecondAndStayAssisted()
    {
        std::mt19937_64 random(1);
        std::vector<Mark> marks;
        for (int count = 0; count < 500; ++count) {
            const MediaTime begin(random() % 600'000'000'000);
            marks.push_back({{},
                             "-r",
                             "@a",
                             static_cast<MarkKind>(count % 3),
                             {begin, begin + MediaTime(1 + (random() % 9'000'000))},
                             {},
                             "a;b\nc",
                             count % 2 == 0});
        }
        m_scratch.write("out.csv", labelTableOf({{{.name = "-r", .marks = marks}}}));
        QCOMPARE(must(readLabelFile(m_scratch.path("out.csv"))).marks, marks);
    }

    void aSpreadsheetsVersionReadsTheSame()
    {
        const std::string saved = m_scratch.write(
            "saved.csv",
            "\uFEFFLabels;;;;\r\nKind;Recording;Assessor;Start (s);End (s)\r\n;;;;\r\nANOMALY;a;Ann;1,5;0:01:02\r\n");
        QCOMPARE(must(readLabelFile(saved)).marks, must(read("a,Ann,anomaly,1.5,62\n")).marks);
    }

    void aWrongRowIsNamed()
    {
        QVERIFY(errorOf(read("a,b,watched,0,9\na,b,funny,1,2\n")).contains("line 3: the kind \"funny\""));
        QVERIFY(errorOf(read("a,b,anomaly,5,5\n")).contains("does not end after"));
        QVERIFY(errorOf(read("a,b,anomaly,-1,5\n")).contains("\"-1\" is not a time"));
        QVERIFY(errorOf(read("a,b,anomaly,1,5,2,5\n")).contains("more cells"));
        QVERIFY(errorOf(read("a,,anomaly,1,5\n")).contains("assessor is missing"));
        QVERIFY(errorOf(readLabelFile(m_scratch.write("chat.csv", "time,text\n1,a"))).contains("not a label table"));
    }

    void aCutTableKeepsItsLabelsButMakesNothingNormal()
    {
        const LabelFile table = must(read("a,b,watched,0,9\na,b,anomaly,1,2\na,b,ano"));
        QCOMPARE(table.marks.size(), 1U);
        QVERIFY(table.warnings.at(0).text().contains("cut short in line 4"));
    }
};

QTEST_GUILESS_MAIN(TestLabelTable)
#include "test_label_table.moc"
