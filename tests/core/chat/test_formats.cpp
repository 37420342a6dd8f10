#include "tests/core/chat/samples.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace uproar;
using Comments = std::vector<Comment>;
using Events = std::vector<Event>;
using enum EventKind;

namespace {

Chat sample(const char* format)
{
    return must(chatIn(sampleOf(QString::fromUtf8(format))));
}

WallTime unixTime(double seconds)
{
    return WallTime(fromSeconds(seconds));
}

} // namespace

class TestFormats : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void eachSampleIsRecognisedHoweverItIsSaved()
    {
        for (const QString& format : sampleFormats()) {
            const QByteArray bytes = sampleOf(format);
            const Chat plain = must(chatIn(bytes));
            QCOMPARE(plain.format, format.toStdString());
            QCOMPARE(warningsOf(plain), "");
            QByteArrayList savings{gzipped(bytes)};
            if (format != u"bili-protobuf")
                savings << "\uFEFF" + QByteArray(bytes).replace('\n', "\r\n")
                        << '\n' + QByteArray(bytes).replace('\n', "\n\n")
                        << QStringEncoder(QStringEncoder::Utf16BE,
                                          QStringEncoder::Flag::WriteBom)(QString::fromUtf8(bytes));
            for (const QByteArray& saved : savings) {
                const Chat chat = must(chatIn(saved));
                QCOMPARE(chat.comments, plain.comments);
                QCOMPARE(chat.events, plain.events);
                QCOMPARE(warningsOf(chat), "");
            }
        }
    }

    void bilibili()
    {
        const Chat chat = sample("bili-xml");
        QCOMPARE(chat.comments,
                 (Comments{{2s, "tea & <cake>", "a>b"},
                           {2s, "second", "", white, Placement::bottom},
                           {9500ms, "晚安 & 🌙", "aa", 0xFF0000, Placement::top}}));
        QCOMPARE(chat.events, (Events{{4s, paid, "thanks", "Rui", 30, "CNY"}, {5s, gift, "花 x3", "Rui"}}));
        QCOMPARE(chat.origin, (ChatOrigin{.zero = unixTime(1'704'456'000.25), .utcOffset = 8h, .room = "77"}));

        const Comments segment{{0s, "at zero, in black", "bb", 0}, {9500ms, "晚安", "aa", 0xFF0000, Placement::top}};
        QCOMPARE(sample("bili-protobuf").comments, segment);
        QCOMPARE(must(chatIn(sampleOf(u"bili-protobuf"_s).repeated(2))).comments.size(), 4U);
    }

    void blrecEscapesTwiceAndCountsThousandths()
    {
        const Chat chat = must(chatIn(
            "<i><metadata><record_start_time/><record_start_time>x</record_start_time></metadata><d p='1'>&amp;lt;3</d>"
            "<gift ts='2' giftname='a' giftcount='2' price='500' cointype='金瓜子'/>"
            "<gift ts='3' giftname='b' price='500' cointype='银瓜子'/></i>"));
        QCOMPARE(chat.comments, (Comments{{1s, "<3"}}));
        QCOMPARE(chat.events, (Events{{2s, gift, "a x2", "", 1, "CNY"}, {3s, gift, "b"}}));
    }

    void twitchDownloader()
    {
        const Chat chat = sample("twitch-vod");
        const std::string raiders = "40 raiders from Otto have joined!";
        QCOMPARE(
            chat.comments,
            (Comments{{-1s, "in parts"}, {1500ms, "café 😀", "Ida", 0x1E90FF}, {3s, raiders}, {4s, "Cheer5", "bo"}}));
        QCOMPARE(chat.events,
                 (Events{{3s, raid, raiders}, {4s, paid, "Cheer5", "bo", 5, "bits"}, {5s, gift, "a sub for Ida"}}));
        QCOMPARE(chat.origin.trimmedTo, (TimeSpan{100s, 160s}));

        QCOMPARE(sample("twitch-text").comments,
                 (Comments{{2s, "first: [of] two", "Ida"}, {3s, "你好", "小明"}, {26h, "a day later", "Bo"}}));
        QCOMPARE(must(chatIn("[0:00:01] Ida: well, time, text\n")).format, "twitch-text");
        const Chat dated = must(chatIn("[2023-11-14 22:13:20.500 UTC] Ida: a\n[2023-11-14 22:13:23 UTC] Bo: b\n"));
        QCOMPARE(dated.comments.at(1).time, 2500ms);
        QCOMPARE(dated.origin, (ChatOrigin{unixTime(1'700'000'000.5), true}));
    }

    void irc()
    {
        for (const Chat& chat : {sample("twitch-irc"), sample("twitch-irc-json")}) {
            const Comment banned{.text = "Cheer5", .sender = "bo", .exclusion = Exclusion::moderated};
            QCOMPARE(chat.comments, (Comments{banned, {1500ms, "waves", "Ida", 0x1E90FF}}));
            QCOMPARE(chat.events, (Events{{0s, paid, "Cheer5", "bo", 5, "bits"}, {3s, raid, "40 raiders; \\o/"}}));
            QCOMPARE(chat.origin, (ChatOrigin{unixTime(1.7e9), true}));
        }
        const QByteArray untagged = ":bo!bo@host PRIVMSG #den :hi\n";
        QVERIFY(errorOf(chatIn(untagged)).contains("no comment has a time"));
        QCOMPARE(
            must(chatIn("[2024-01-05 20:00:00] " + untagged + "2024-01-05T20:00:07 " + untagged)).comments.at(1).time,
            7s);
    }

    void chatterinoCrossesMidnightAndRestarts()
    {
        const Chat chat = sample("chatterino");
        QCOMPARE(chat.comments,
                 (Comments{{8s, "before midnight", "ida"}, {11s, "after it", "ming"}, {24h + 20s, "next day", "bo"}}));
        QCOMPARE(chat.events.size(), 2U);
        QCOMPARE(chat.origin, (ChatOrigin{unixTime(1'704'466'790), true, 9h}));
        QCOMPARE(must(chatIn("[11:59:58 AM] a: one\n[12:00:01 PM] b: two\n")).comments.at(1).time, 3s);
        const Chat history
            = must(chatIn("# Start logging at 2024-01-05 20:00:00 UTC\n[15:00:00] a: old\n[20:00:05] b: new\n"));
        QCOMPARE(history.comments, (Comments{{-5h, "old", "a"}, {5s, "new", "b"}}));
    }

    void chatDownloaderCountsATickerOnce()
    {
        const Comments comments{{-5s, "early", "Ida"}, {3s, "late 😀", "Cy"}};
        const Events events{{1s, paid, "for tea", "Bo", 2.5, "GBP"}, {2s, paid, "", "Cy", 1000, "¥"}};
        const QByteArray array = sampleOf(u"chatdl-json"_s);
        for (const QByteArray& bytes : {array, array.sliced(2).chopped(1).replace(",\n", "\n")}) {
            QCOMPARE(must(chatIn(bytes)).comments, comments);
            QCOMPARE(must(chatIn(bytes)).events, events);
        }
        QCOMPARE(sample("chatdl-csv").comments, comments);
        QCOMPARE(sample("chatdl-csv").events, Events{events.front()});

        const Chat live = must(chatIn(doubleQuoted(
            "{'message': 'a', 'timestamp': 1700000000000001}\n{'message': 'b', 'timestamp': 1700000002000001}")));
        QCOMPARE(live.comments.at(1).time, 2s);
        QVERIFY(live.origin.isWallClock);
    }

    void youtubePutsItsBacklogBeforeZeroAndCountsEachIdOnce()
    {
        const Chat chat = sample("ytdlp");
        QCOMPARE(chat.comments, (Comments{{-125s, "waiting", "Ida"}, {1500ms, "hi 😀:den:", "Bo"}}));
        QCOMPARE(chat.events, (Events{{2s, paid, "", "Cy", 2.5, "€"}}));
        QVERIFY(!chat.origin.isWallClock);

        const Chat live = must(chatIn(doubleQuoted("{'replayChatItemAction': {'actions': [{'addChatItemAction': "
                                                   "{'item': {'liveChatTextMessageRenderer': {'timestampUsec': "
                                                   "'1700000004000000', 'message': {'runs': [{'text': 'a'}]}}}}}]}, "
                                                   "'videoOffsetTimeMsec': '4000', 'isLive': true}")));
        QCOMPARE(live.comments, (Comments{{4s, "a"}}));
        QCOMPARE(live.origin, (ChatOrigin{unixTime(1.7e9), true}));
    }

    void niconico()
    {
        const Comments comments{{-1s, "早い"}, {2500ms, "ｗｗｗ <3", "ida", 0xFF0000, Placement::top}};
        QCOMPARE(sample("nico-xml").comments, comments);
        QCOMPARE(sample("nico-xml").events, (Events{{3200ms, notice, "まもなく終了"}}));
        QCOMPARE(sample("nico-json").comments, comments);
        for (const char* other : {"[{'ping': {'content': 'rs:0'}}, {'chat': {'vpos': -100, 'content': '早い'}}]",
                                  "[{'vposMs': -1000, 'body': '早い'}]"})
            QCOMPARE(must(chatIn(doubleQuoted(other))).comments, Comments{comments.front()});

        QByteArray live = "<packet>";
        for (int second = 600; second < 620; ++second)
            live += "<chat vpos='" + QByteArray::number(second * 100) + "' date='"
                + QByteArray::number(1'700'000'000 + second) + "'>a</chat>";
        QCOMPARE(must(chatIn(live)).origin, (ChatOrigin{unixTime(1.7e9), true}));
    }

    void assGivesEachPanelOnce()
    {
        const Chat chat = sample("ass");
        QCOMPARE(chat.comments,
                 (Comments{{1s, "low", "", white, Placement::bottom},
                           {2500ms, "one, {two}\nthree", "", 0xFF0000},
                           {3s, "high", "", white, Placement::top}}));
        QCOMPARE(chat.events, (Events{{4s, paid, "thanks", "Rui", 30, "CNY"}, {5s, gift, "花 x3", "Rui"}}));
        QVERIFY(errorOf(chatIn("[Script Info]\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,Hello\n"))
                    .contains("ordinary subtitles"));
    }

    void dplayer()
    {
        QCOMPARE(sample("dplayer-json").comments,
                 (Comments{{1s, "low", "", white, Placement::bottom},
                           {2500ms, "a < b", "ida", 0xFF0000, Placement::top},
                           {3s, "green", "", 0x00FF00}}));
        QVERIFY(errorOf(chatIn(doubleQuoted("{'code': 1, 'msg': 'no such id'}"))).contains("no such id"));
    }

    void tablesAsPeopleSaveThem()
    {
        const Comments expected{{1500ms, "one, two", "ann"}, {3s, "三", "bo"}};
        QCOMPARE(sample("csv").comments, expected);
        QCOMPARE(
            must(chatIn("My chat\r\n\r\nAuthor;Message;Timestamp\r\nbo;三;0:00:03\r\nann;one, two;1,5\r\n")).comments,
            expected);
        QCOMPARE(must(chatIn("time_ms,user,text\n1500,ann,one, two\n3000,bo,三")).comments, expected);
        QCOMPARE(must(chatIn("0:01\tno header\n0:02\tat all\n")).comments,
                 (Comments{{1s, "no header"}, {2s, "at all"}}));

        const Chat dated = must(chatIn("timestamp,text\n1700000000000,a\n1700000002500,b\n"));
        QCOMPARE(dated.comments.at(1).time, 2500ms);
        QCOMPARE(dated.origin.zero, unixTime(1.7e9));
        for (const char* rows :
             {"2024/1/5 9:59:59,a\n2024/1/5 10:00:02,b\n", "05.01.2024 23:59:59,a\n06.01.2024 00:00:02,b\n"})
            QCOMPARE(must(chatIn(QByteArray("time,text\n") + rows)).comments.at(1).time, 3s);
        QCOMPARE(must(chatIn("date,time,text\n2024-01-05,23:59:59,a\n2024-01-06,00:00:02,b\n")).comments.at(1).time,
                 3s);
        QVERIFY(errorOf(chatIn("time,text\n45296.83334,a\n45296.83341,b\n")).contains("day numbers"));
        QVERIFY(errorOf(chatIn("time,text\n05/01/2024 20:00:01,a\n")).contains("year first"));
    }

    void anAmbiguousTableIsAskedAbout()
    {
        const auto check
            = [](const QByteArray& bytes, const char* option, const ChatAnswers& answers, const Comment& first) {
                  const Result<Chat> asked = chatIn(bytes);
                  QVERIFY2(errorOf(asked).contains(option), errorOf(asked).c_str());
                  QVERIFY(asked.error().question);
                  QCOMPARE(must(chatIn(bytes, answers)).comments.at(0), first);
              };
        check("Mein Chat\nWer;Wann;Was\nann;1,5;hi\n", "--time-column", {"wann", "3", "Wer"}, {1500ms, "hi", "ann"});
        check("1,ann,hi\n2,bo,ho\n", "--text-column", {"1", "3"}, {1s, "hi"});
        check("time,text\n600000,a\n900000,b\n", "--time-unit", {.timeUnit = "ms"}, {600s, "a"});
        check("time,text\n500,a\n1500,a\n2500,a\n3500,a\n4500,a\n5500,a\n6500,a\n7500,a\n", "--time-unit",
              {.timeUnit = "s"}, {500s, "a"});
        check("time,text\n23:59:59,a\n00:00:02,b\n", "--time-unit clock", {.timeUnit = "clock"}, {0s, "a"});
        check("[10:00:00] John Smith: a\n[26:00:00] Bo: b\n", "--time-unit clock", {.timeUnit = "s"},
              {10h, "a", "John Smith"});
        check("time,text\n100000.5,a\n101000.5,a\n102000.5,a\n", "--time-unit ms", {.timeUnit = "ms"},
              {100'000'500us, "a"});
        check("time\ttext\n1,234\ta\n", "--decimal", {.decimalMark = "comma"}, {1234ms, "a"});
        check("time,text\n1,\xB9\xFE\xB9\xFE\n", "--encoding", {.encoding = "GB18030"}, {1s, "哈哈"});
        check("\xCA\xB1\xBC\xE4,\xB5\xAF\xC4\xBB\n1,hi\n", "--encoding", {.encoding = "gbk"}, {1s, "hi"});
        QVERIFY(errorOf(chatIn("time,text\n1,a\n", {.timeColumn = "3"})).contains("has no column"));
        QVERIFY(errorOf(chatIn("time,text\n1,a\n", {.encoding = "Klingon"})).contains("not the name of an encoding"));
        QCOMPARE(must(chatIn("<?xml version='1.0' encoding='GBK'?><i><d p='1'>\xB9\xFE</d></i>")).comments.at(0).text,
                 "哈");
    }

    void publicFilesGiveTheirExpectedValues()
    {
        SKIP_WITHOUT_SHARED_DATA();
        int checked = 0;
        for (const std::string folder : {UPROAR_SHARED_DATA "/chat/", UPROAR_SHARED_DATA "/chat-cases/"}) {
            for (const QByteArray& line : contentsOf(folder + "expected.tsv").trimmed().split('\n').sliced(1)) {
                const QByteArrayList cells = line.split('\t');
                const Chat chat = must(readChat(folder + cells[0].toStdString()));
                QJsonArray times;
                QJsonArray texts;
                for (const Comment& comment : chat.comments) {
                    times << toSeconds(comment.time);
                    texts << QString::fromStdString(comment.text);
                }
                QCOMPARE(chat.format, cells[1].toStdString());
                QCOMPARE(times.size(), cells[2].toInt());
                if (cells[3].startsWith('[')) {
                    QCOMPARE(times, QJsonDocument::fromJson(cells[3]).array());
                    QCOMPARE(texts, QJsonDocument::fromJson(cells[4]).array());
                } else if (!times.isEmpty()) {
                    QCOMPARE(times.first().toDouble(), cells[3].toDouble());
                    QCOMPARE(times.last().toDouble(), cells[4].toDouble());
                }
                ++checked;
            }
        }
        QCOMPARE_GE(checked, 33);
    }
};

QTEST_GUILESS_MAIN(TestFormats)
#include "test_formats.moc"
