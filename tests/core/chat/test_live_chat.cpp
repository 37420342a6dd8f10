#include "base/moderation.h"
#include "chat/chat_file.h"
#include "chat/chat_journal.h"
#include "chat/chat_tail.h"
#include "chat/twitch_socket.h"
#include "tests/support/irc_server.h"
#include "tests/support/support.h"

#include <random>
#include <thread>

using namespace uproar;

namespace {

void drain(ChatTail& tail, Chat& into, bool isOver = false)
{
    do {
        Chat piece = tail.next(isOver).value_or(Chat()); // a file that is read whole fails while it is cut
        into.origin = piece.comments.empty() ? into.origin : piece.origin;
        into.append(std::move(piece));
    } while (tail.isBehind());
}

/// `listenTo` on a thread of its own.
class Listening {
public:
    explicit Listening(const IrcServer& server)
        : m_thread([this, room = *TwitchRoom::parse(server.address())](const std::stop_token& stop) {
            listenTo(room, stop, [this](Hearing hearing) {
                const std::scoped_lock lock(m_mutex);
                m_chat.append(std::move(hearing.chat));
            });
        })
    {
    }

    [[nodiscard]] Chat chat() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_chat;
    }

private:
    mutable std::mutex m_mutex;
    Chat m_chat;
    std::jthread m_thread;
};

} // namespace

class TestLiveChat : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private Q_SLOTS:
    void aFileThatGrowsInAnyStepsReadsAsTheWhole_data()
    {
        QTest::addColumn<QString>("path");
        const QStringList grown = u"bili-xml ytdlp chatdl-json chatdl-csv csv twitch-irc twitch-text"_s.split(u' ');
        for (const char* folder :
             {UPROAR_TESTS "/core/chat/samples", UPROAR_SHARED_DATA "/chat", UPROAR_SHARED_DATA "/chat-cases"}) {
            for (const QFileInfo& file : QDir(QString::fromUtf8(folder)).entryInfoList(QDir::Files)) {
                const Result<Chat> chat = readChat(file.filePath().toStdString());
                if (chat && grown.contains(QString::fromStdString(chat->format)))
                    QTest::newRow(qPrintable(file.fileName())) << file.filePath();
            }
        }
    }

    void aFileThatGrowsInAnyStepsReadsAsTheWhole()
    {
        QFETCH(QString, path);
        const QByteArray bytes = contentsOf(path.toStdString());
        const Chat whole = must(readChat(path.toStdString()));
        for (std::mt19937 random(1); const qsizetype steps : {1, 7, 40}) {
            QFile file(QString::fromStdString(m_scratch.path("growing")));
            QVERIFY(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
            ChatTail tail(m_scratch.path("growing"));
            Chat read;
            while (file.pos() < bytes.size()) {
                file.write(bytes.mid(
                    file.pos(), std::uniform_int_distribution<qsizetype>(1, (2 * bytes.size() / steps) + 1)(random)));
                drain(tail, read);
            }
            drain(tail, read, true);
            read.sort();
            if (whole.origin.isWallClock) // the first comment to be written need not be the oldest
                read.shift(*read.origin.zero - *whole.origin.zero);
            applyRemovals(read.comments, read.removals);
            QCOMPARE(read.comments.size(), whole.comments.size());
            QVERIFY(read.comments == whole.comments && read.events == whole.events);
        }
    }

    void anArrayWhoseEndIsRewrittenIsFollowed()
    {
        QFile file(QString::fromStdString(m_scratch.path("array.json")));
        QVERIFY(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        ChatTail tail(m_scratch.path("array.json"));
        for (int second = 0; second < 5; ++second) {
            file.seek(std::max<qint64>(0, file.size() - 2));
            file.write((second == 0 ? "[" : ",") + ("\n  {\n    \"time_in_seconds\": " + QByteArray::number(second))
                       + ",\n    \"message\": \"}\\\"]\"\n  }\n]");
            Chat read;
            drain(tail, read);
            QCOMPARE(read.comments, (std::vector<Comment>{{std::chrono::seconds(second), "}\"]"}}));
        }
        QVERIFY(!tail.isReplaced() && file.resize(0) && tail.isReplaced());
    }

    void aJournalReadsBackBySecondsAndAsAFile()
    {
        const Chat said{
            .comments
            = {{500ms, "a \"quote\"\nand 中文", "Ann", 0x102030, Placement::top}, {2'999'999us, "b"}, {3s, "c"}},
            .events = {{1s, EventKind::gift, "rose", "Bo", 2.5, "CNY"},
                       {2s, EventKind::raid, "hi", "Cy"},
                       {4s, EventKind::paid, "x", "Di", 5, "bits"}}};
        ChatJournal journal(m_scratch.path("journal.jsonl"));
        journal.add(said);
        must(journal.settle(3900ms));
        QVERIFY(journal.extent().seconds == 3 && must(journal.read(1, 9)).comments == std::vector{said.comments[1]});
        must(journal.close());
        const Chat read = must(readChat(journal.path()));
        QVERIFY(read.comments == said.comments && read.events == said.events && read.warnings.empty());
    }

    void aChannelHasManySpellings()
    {
        for (const char* text :
             {"twitch:Some_One", "#some_one", "twitch.tv/some_one", "https://www.twitch.tv/Some_One?ref=x"})
            QCOMPARE(TwitchRoom::parse(text)->channel + ' ' + TwitchRoom::parse(text)->server,
                     "some_one wss://irc-ws.chat.twitch.tv:443");
        for (const char* text :
             {"https://www.twitch.tv/videos/123", "twitch:a\r\nPRIVMSG", "chat.xml", "https://nottwitch.tv/a"})
            QVERIFY(!TwitchRoom::parse(text));
    }

    void itJoinsAnonymouslyAnswersPingsAndReconnects()
    {
        IrcServer server;
        const Listening listening(server);
        QTRY_COMPARE_WITH_TIMEOUT(server.joins, 1, 30s);
        QCOMPARE(server.received[0], u"CAP REQ :twitch.tv/tags twitch.tv/commands"_s);
        QVERIFY(server.received[1].startsWith(u"NICK justinfan") && server.received[2] == u"JOIN #room");

        const QString first = server.comment(u"first"_s);
        server.send(u"PING :tmi.twitch.tv\r\n"_s + first
                    + u"\r\n@msg-id=raid;system-msg=5\\sraiders :tmi.twitch.tv USERNOTICE #room"_s);
        QTRY_VERIFY_WITH_TIMEOUT(server.received.contains(u"PONG :tmi.twitch.tv"), 30s);
        server.send(u":tmi.twitch.tv RECONNECT"_s);
        QTRY_COMPARE_WITH_TIMEOUT(server.joins, 2, 30s);
        server.send(first + u"\r\nnonsense\r\n"_s + server.comment(u"second"_s));
        QTRY_COMPARE_WITH_TIMEOUT(listening.chat().comments.size(), 2U, 30s);
        QCOMPARE(listening.chat().comments,
                 (std::vector<Comment>{{0s, "first", "Viewer1", 0x1E90FF}, {0s, "second", "Viewer2", 0x1E90FF}}));
        QVERIFY(listening.chat().events.at(0).kind == EventKind::raid
                && listening.chat().events[0].text == "5 raiders");

        server.answersPings = false; // as a connection that has died without a word
        QTRY_COMPARE_WITH_TIMEOUT(server.joins, 3, 60s);
    }
};

QTEST_GUILESS_MAIN(TestLiveChat)
#include "test_live_chat.moc"
