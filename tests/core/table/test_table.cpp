#include "table/time_text.h"
#include "tests/support/support.h"

#include <random>

using namespace uproar;

namespace {

const std::vector<Column> columns{{{"time"}, true}, {{"text"}, true}};

/// The first row's time, or the error.
Result<double> firstTime(const std::string& text)
{
    Table table = Table::find(text, columns).value();
    UPROAR_TRY(spelling, TimeSpelling::of("file", table, {0}));
    return table.next() ? spelling.seconds(table.cell(0)).value_or(-999) : -999;
}

} // namespace

class TestTable : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void timesReadInEverySpelling()
    {
        for (const std::string spelling :
             {"3723.5", " 3723.500 ", "3.7235E+03", "1:02:03.5", "01:02:03,500", "62:03.5", "1h2m3.5s", "3723.5 s",
              "3723,5", "3,723.5", "3.723,5", "3 723,5", "+3723.5", "１：０２：０３．５"})
            QCOMPARE(must(firstTime("time\ttext\n" + spelling + "\thi")), 3723.5);
        QCOMPARE(must(firstTime("time,text\n-0:02,hi")), -2.0);
        QCOMPARE(must(firstTime("Time (ms),text\n1500,hi")), 1.5);
        QCOMPARE(must(firstTime("time,text\n1970-01-02 00:00:01,hi")), 86401.0);
        for (const std::string nonsense : {"1:75", "nan", "inf", "soon", "1.2.3"})
            QCOMPARE(must(firstTime("time,text\n" + nonsense + ",hi")), -999.0);
    }

    void theColumnDecidesWhatACommaMeans()
    {
        QCOMPARE(must(firstTime("time\ttext\n1,234\ta\n0,500\tb")), 1.234);
        QCOMPARE(must(firstTime("time\ttext\n1,234\ta\n2.5\tb")), 1234.0);
        QCOMPARE(must(firstTime("time;text\n1,234;a")), 1.234);
        QVERIFY(errorOf(firstTime("time\ttext\n1,234\ta\n7\tb")).contains("line 2"));
    }

    void theHeaderIsFoundUnderTitlesAndEmptyRows()
    {
        Table table = Table::find("Chat, exported\r\n\r\n TEXT ;Time [s]\r\n;\r\n\"a;\"\"b\"\"\nc\";1\r\n\"odd\" one;2",
                                  columns)
                          .value();
        QVERIFY(table.next());
        QCOMPARE(table.cell(1), "a;\"b\"\nc");
        QCOMPARE(table.line(), 5);
        QVERIFY(table.next());
        QCOMPARE(table.cell(1), "\"odd\" one");
        QCOMPARE(table.line(), 7);
        QVERIFY(!table.next());
    }

    void anyTextSurvivesACellAndIsNoFormula()
    {
        std::mt19937 random(1);
        constexpr std::string_view alphabet = "=+-@'\",;\n ab";
        for (int round = 0; round < 2000; ++round) {
            std::string text;
            for (auto length = random() % 6; length > 0; --length)
                text += alphabet[random() % alphabet.size()];
            text = QByteArray::fromStdString(text).trimmed().toStdString() + 'z';
            const std::string file = "text,time\n" + textCell(text) + ",1\n";
            Table table = Table::find(file, columns).value();
            QVERIFY(table.next());
            QVERIFY(!std::string_view("=+-@").contains(table.cell(1)[0]));
            QCOMPARE(withoutFormulaGuard(table.cell(1)), text);
        }
    }
};

QTEST_GUILESS_MAIN(TestTable)
#include "test_table.moc"
