#include "base/piles.h"
#include "tests/core/chat/samples.h"

#include <random>

using namespace uproar;

namespace {

std::vector<std::string> textsOf(const Chat& chat)
{
    std::vector<std::string> texts;
    texts.reserve(chat.comments.size());
    for (const Comment& comment : chat.comments)
        texts.push_back(comment.text);
    return texts;
}

/// `line` holds "@" where a number goes.
QByteArray numbered(const QByteArray& line, int count)
{
    QByteArray lines;
    for (int index = 0; index < count; ++index)
        lines += doubleQuoted(line).replace('@', QByteArray::number(index));
    return lines;
}

} // namespace

class TestFaults : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void badFilesAreNamedWithTheirFault()
    {
        QVERIFY(errorOf(readChat("gone.xml")).contains("gone.xml: no such file"));
        QVERIFY(errorOf(chatIn("")).contains("is empty"));
        QVERIFY(errorOf(chatIn(QByteArray(99, '\0'))).contains("does not hold text"));
        for (const char* other : {"<html><i>hi</i></html>", "{'name': 1}", "[1, 2]",
                                  "Dear all,\nsee you, soon\nyours, Ida\n", "Ida: no time\n"})
            QVERIFY2(errorOf(chatIn(doubleQuoted(other))).contains("not a chat file that Uproar reads"), other);
    }

    void illFormedXmlLosesNothing()
    {
        const Chat chat = must(chatIn("<madeby>x</madeby><i><d p='1'>a\x1C&#11;b</d><d p='2'/><d p='3'>&& "
                                      "<></d></i><i><d p='4,NULL,,,,,NULL'>c</d>"
                                      "<d p='5'>never closed<d p='6'>d</d></i>"));
        QCOMPARE(textsOf(chat), (std::vector<std::string>{"ab", "&& <>", "c", "d"}));
        QVERIFY(warningsOf(chat).ends_with("could not be read: 1\n"));
        QCOMPARE(must(chatIn(doubleQuoted("<?xml version='2.0'?><i><d p='9,0,1500,5,25,255,0,0,aa'>a</d></i>")))
                     .comments.at(0),
                 (Comment{1500ms, "a", "aa", 255, Placement::top}));
    }

    void unusableRowsAreCounted()
    {
        const Chat chat = must(chatIn("time,text\n1,a\nsoon,b\n1e300,c\n2,d\n3,e\n"));
        QCOMPARE(chat.comments.size(), 3U);
        QCOMPARE(chat.warnings.size(), 2U);
    }

    void aFileCutAnywhereGivesOnlyWholeComments()
    {
        for (const QString& format : sampleFormats()) {
            if (format.startsWith(u"twitch-text") || format == u"chatterino" || format == u"twitch-irc"
                || format == u"ass" || format == u"csv")
                continue; // a last line need not have an end, so nothing shows that it is cut
            const QByteArray whole = sampleOf(format);
            const std::vector<std::string> all = textsOf(must(chatIn(whole)));
            std::size_t kept = 0;
            int unnoticed = 0;
            for (qsizetype length = 1; length < whole.size(); ++length) {
                const Result<Chat> chat = chatIn(whole.first(length));
                QVERIFY2(chat || kept == 0, qPrintable(format + QString::number(length)));
                const std::vector<std::string> texts = textsOf(chat.value_or(Chat()));
                unnoticed += kept > 0 && !warningsOf(*chat).contains("cut short") ? 1 : 0;
                QCOMPARE_GE(texts.size(), std::exchange(kept, texts.size()));
                QVERIFY(std::ranges::all_of(texts,
                                            [&](const std::string& text) { return std::ranges::contains(all, text); }));
            }
            QCOMPARE(kept, all.size());
            QCOMPARE_LE(unnoticed, format.endsWith(u"csv") ? 80 : 12); // between two records, or in a row's last cell
        }
        QVERIFY(warningsOf(must(chatIn(sampleOf(u"csv"_s).chopped(2)))).contains("cut short"));
        QVERIFY(warningsOf(must(chatIn(sampleOf(u"twitch-irc"_s).first(150)))).contains("cut short"));
    }

    void aCutGzipGivesItsWholeLines()
    {
        const QByteArray packed = gzipped(numbered("[0:00:01] ida: comment @ ends here\n", 5000));
        const Chat chat = must(chatIn(packed.first(packed.size() / 2)));
        QCOMPARE_GT(chat.comments.size(), 2000U);
        QVERIFY(chat.comments.back().text.ends_with("here") && warningsOf(chat).contains("cut short"));
    }

    void jsonGoesOnAfterAFault()
    {
        const QByteArray item = "{'message': 'n@', 'message_type': 'text_message', 'time_in_seconds': @}";
        for (QByteArray bytes : {QByteArray('[' + numbered(item + ',', 5) + ']'), numbered(item + '\n', 5)}) {
            const Chat chat = must(chatIn(bytes.replace("n1", "n\"1").replace("n3", "\\ud83d")));
            QCOMPARE(textsOf(chat), (std::vector<std::string>{"n0", "n2", "n4"}));
            QVERIFY2(warningsOf(chat).ends_with("were skipped: 2\n"), warningsOf(chat).c_str());
        }
        const Chat lines = must(chatIn(numbered(item + '\n', 3).replace("1}", "")));
        QCOMPARE(textsOf(lines), (std::vector<std::string>{"n0", "n2"}));
    }

    void whatALoggerRepeatsCountsOnce()
    {
        for (const char* line : {"{'_id': 'i@', 'content_offset_seconds': 1, 'message': {'body': 'a'}}\n",
                                 "{'message_id': 'i@', 'message': 'a', 'time_in_seconds': 1}\n"})
            QCOMPARE(must(chatIn(numbered(line, 3).repeated(2))).comments.size(), 3U);
        const QByteArray irc = numbered("%id=i@;tmi-sent-ts=1700000000000 :a!a PRIVMSG #c :a\n", 3).replace('%', '@');
        QCOMPARE(must(chatIn(irc + irc)).comments.size(), 3U);
    }

    void aCappedExportIsPointedOut()
    {
        const QByteArray comments = numbered("<d p='@'>a</d>", 120) + "</i>";
        QVERIFY(warningsOf(must(chatIn("<i><maxlimit>100</maxlimit>" + comments))).contains("capped"));
        QCOMPARE(warningsOf(must(chatIn("<i><maxlimit>1000</maxlimit>" + comments))), "");
        QCOMPARE(warningsOf(must(chatIn("<i><maxlimit>100</maxlimit><BililiveRecorder version='2'/>" + comments))), "");
        QVERIFY(warningsOf(must(chatIn(sampleOf(u"nico-json"_s).replace("t\": 2", "t\": 900")))).contains("capped"));
    }

    void onlyABacklogIsAPile()
    {
        const QByteArray steady = "time,text\n" + numbered("@.3,a\n@.8,a\n", 60);
        const Chat chat = must(chatIn(steady + numbered("30,n@\n", 50)));
        QCOMPARE(pilesIn(chat.comments).at(0).size(), 48U);
        QVERIFY(warningsOf(chat).contains("piled on one instant"));
        QCOMPARE(warningsOf(must(chatIn("time,text\n" + numbered("@,a\n", 60).repeated(40)))), ""); // whole seconds
        QCOMPARE(warningsOf(must(chatIn("time,text\n" + numbered("@0,a\n", 60).repeated(40)))), ""); // batches
    }

    void damagedFilesGiveSortedCommentsOrAnError()
    {
        std::mt19937 random(1);
        for (const QString& format : sampleFormats()) {
            for (int round = 0; round < 200; ++round) {
                QByteArray bytes = sampleOf(format);
                for (int fault = 0; fault < 3; ++fault)
                    bytes[random() % bytes.size()] = bytes[random() % bytes.size()];
                const Result<Chat> chat = chatIn(bytes);
                QVERIFY(chat ? std::ranges::is_sorted(chat->comments, {}, &Comment::time)
                             : errorOf(chat).contains("chat"));
            }
        }
    }

    void whatIsOverALimitIsRefused()
    {
        const QByteArray twitch = doubleQuoted("{'comments': [], 'a': ");
        QVERIFY(chatIn(twitch + QByteArray(63, '[') + QByteArray(63, ']') + '}'));
        QVERIFY(errorOf(chatIn(twitch + QByteArray(100'000, '['))).contains("nested deeper than the limit of 64"));
        QVERIFY(errorOf(chatIn(twitch + '"' + QByteArray(66 << 20, 'a'))).contains("longer than the limit of 64 MB"));
        QVERIFY(errorOf(chatIn("time,text\n" + QByteArray("1,a\n").repeated(3'000'001)))
                    .contains("limit of 3000000 comments"));
        QVERIFY(errorOf(chatIn(gzipped("<i>") + gzipped(QByteArray(1 << 24, ' ')).repeated(33)))
                    .contains("limit of 512 MB"));

        const Chat longLine = must(chatIn("[0:00:01] a: " + QByteArray(3 << 20, 'x') + "\n[0:00:02] b: next\n"));
        QCOMPARE(textsOf(longLine), (std::vector<std::string>{std::string(2000, 'x'), "next"}));

        const Scratch scratch;
        QFile sparse(QString::fromStdString(scratch.write("huge.json", twitch + QByteArray(1000, ' '))));
        QVERIFY(sparse.resize(qint64{8193} << 20));
        QVERIFY(errorOf(readChat(scratch.path("huge.json"))).contains("limit of 8192 MB"));
    }
};

QTEST_GUILESS_MAIN(TestFaults)
#include "test_faults.moc"
