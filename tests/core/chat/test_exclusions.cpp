#include "base/chat_end.h"
#include "chat/chat_journal.h"
#include "chat/chat_tail.h"
#include "tests/core/chat/samples.h"

using namespace uproar;

namespace {

/// Returns the texts of the comments that have the exclusion `reason`, each followed by a space.
std::string joinExcludedTexts(const Chat& chat, Exclusion reason = Exclusion::moderated)
{
    std::string texts;
    for (const Comment& comment : chat.comments)
        texts += comment.exclusion == reason ? comment.text + ' ' : "";
    return texts;
}

QByteArray buildIrcLine(int second, const QString& tags, const QString& rest)
{
    return u"@room-id=1;tmi-sent-ts=%1;%2 %3\n"_s.arg((1'736'000'000LL + second) * 1000).arg(tags, rest).toUtf8();
}

QByteArray buildIrcComment(int second, const QString& login, const QString& text, const QString& tags = {})
{
    return buildIrcLine(second, u"display-name=名%1;id=%2%3"_s.arg(login, text, tags),
                        u":%1!%1@host PRIVMSG #chan :%2"_s.arg(login, text));
}

QByteArray buildModeratedIrcComments()
{
    return buildIrcComment(0, u"troll"_s, u"old"_s) + buildIrcComment(5000, u"troll"_s, u"spam"_s)
        + buildIrcComment(5001, u"ida"_s, u"rude"_s) + buildIrcComment(5002, u"ida"_s, u"kind"_s)
        + buildIrcComment(5003, u"guest"_s, u"mirrored"_s, u";source-room-id=2"_s)
        + buildIrcComment(5003, u"bo"_s, u"own"_s, u";source-room-id=1"_s);
}

QByteArray buildIrcRemovals()
{
    return buildIrcLine(5004, u"ban-duration=10"_s, u":tmi.twitch.tv CLEARCHAT #chan :troll"_s)
        + buildIrcLine(5005, u"login=ida;target-msg-id=rude"_s, u":tmi.twitch.tv CLEARMSG #chan :rude"_s)
        + buildIrcLine(5006, u"x=1"_s, u":tmi.twitch.tv CLEARCHAT #chan"_s)
        + buildIrcComment(5100, u"troll"_s, u"sorry"_s);
}

QByteArray buildTable(int rowCount, const std::function<QString(int)>& makeRow)
{
    QString table = u"time,user,text\n"_s;
    for (int row = 0; row < rowCount; ++row)
        table += makeRow(row) + u'\n';
    return table.toUtf8();
}

std::ptrdiff_t countUnknownSenders(const Chat& chat)
{
    return std::ranges::count(chat.comments, std::string(), &Comment::sender);
}

} // namespace

class TestExclusions : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void twitchRemovalsAndSharedChatAreMarked()
    {
        const Chat chat = must(
            chatIn(buildModeratedIrcComments() + buildIrcRemovals()
                   + buildIrcLine(5200, u"msg-id=raid;source-room-id=2"_s, u":tmi.twitch.tv USERNOTICE #chan"_s)));
        QCOMPARE(chat.comments.size(), 7U);
        QCOMPARE(joinExcludedTexts(chat), "spam rude ");
        QCOMPARE(joinExcludedTexts(chat, Exclusion::sharedChat), "mirrored ");
        QCOMPARE(chat.events.at(0).kind, EventKind::notice);
    }

    void youtubeRemovalsAreMarked()
    {
        const auto buildAction = [](const QString& action) {
            return doubleQuoted(
                u"{'replayChatItemAction': {'actions': [{%1}], 'videoOffsetTimeMsec': '1000'}}\n"_s.arg(action)
                    .toUtf8());
        };
        const auto buildComment = [&](const QString& id, const QString& channel) {
            return buildAction(
                u"'addChatItemAction': {'item': {'liveChatTextMessageRenderer': {'id': '%1', 'authorExternalChannelId': '%2', 'message': {'runs': [{'text': '%1'}]}}}}"_s
                    .arg(id, channel));
        };
        const Chat chat = must(
            chatIn(buildComment(u"a"_s, u"UC1"_s) + buildComment(u"b"_s, u"UC1"_s) + buildComment(u"c"_s, u"UC2"_s)
                   + buildComment(u"d"_s, u"UC3"_s) + buildAction(u"'removeChatItemAction': {'targetItemId': 'a'}"_s)
                   + buildAction(u"'markChatItemsByAuthorAsDeletedAction': {'externalChannelId': 'UC2'}"_s)));
        QCOMPARE(joinExcludedTexts(chat), "a c ");
    }

    void chatDownloaderRemovalsAreMarked()
    {
        const Chat chat = must(chatIn(doubleQuoted(
            "{'time_in_seconds': 1, 'message': 'a', 'message_id': '1', 'message_type': 'text_message', 'author': "
            "{'name': 'ida', 'id': '17'}}\n"
            "{'time_in_seconds': 2, 'message': 'b', 'message_id': '2', 'message_type': 'text_message', 'author': "
            "{'name': 'Bo', 'id': 'UC9'}}\n"
            "{'time_in_seconds': 3, 'message': 'c', 'message_id': '3', 'message_type': 'text_message', 'author': "
            "{'name': 'Bo', 'id': 'UC8'}}\n"
            "{'time_in_seconds': 4, 'message': 'd', 'message_id': '4', 'message_type': 'text_message', 'author': "
            "{'name': 'Cy', 'id': 'UC7'}}\n"
            "{'time_in_seconds': 5, 'message_type': 'ban_user', 'banned_user': 'ida', 'author': {'target_id': '17'}}\n"
            "{'message_type': 'ban_user', 'author': {'id': 'UC9'}}\n"
            "{'message_type': 'deleted_message', 'target_message_id': '4'}\n")));
        QCOMPARE(joinExcludedTexts(chat), "a b d ");
        QVERIFY(chat.warnings.empty());
    }

    void chatterinoTimeoutsAreMarked()
    {
        const Chat chat = must(
            chatIn("# Start logging at 2024-01-05 20:00:00 UTC\n[20:00:01]  ida: a\n[20:00:02]  bo: b\n"
                   "[20:00:03]  cy: bo has been timed out for 1s.\n[20:00:04] ida has been timed out for 10m.\n"));
        QCOMPARE(joinExcludedTexts(chat), "a ");
    }

    void removalInALaterChunkReachesTheJournal()
    {
        const Scratch scratch;
        ChatJournal journal(scratch.path("journal.jsonl"));
        ChatTail tail(scratch.write("log.irc", buildModeratedIrcComments()));
        const auto copyNewLines = [&] {
            do
                journal.add(must(tail.next()));
            while (tail.isBehind());
        };
        copyNewLines();
        must(journal.settle(5004s));
        scratch.write("log.irc", buildModeratedIrcComments() + buildIrcRemovals());
        copyNewLines();
        must(journal.close());
        const Chat chat = must(readChat(journal.path()));
        QCOMPARE(chat.comments.size(), 7U);
        QCOMPARE(joinExcludedTexts(chat), "spam rude ");
        QCOMPARE(joinExcludedTexts(chat, Exclusion::sharedChat), "mirrored ");
    }

    void placeholderSendersBecomeUnknown()
    {
        for (const QString& sender : {u"111111"_s, u"Anonymous"_s, u"***"_s, u"viewer-0000"_s})
            QCOMPARE(countUnknownSenders(must(chatIn(buildTable(
                         100, [&](int row) { return u"%1,%2,text%3"_s.arg(row * 5).arg(sender).arg(row % 9); })))),
                     100);

        QString xml = u"<i><d p='1,1,25,0,0,0,77,1' user='a***'>x</d>"_s;
        for (const QChar initial : u"bcdef"_s)
            xml += u"<d p='2,1,25,0,0,0,222,1' user='%1***'>x</d>"_s.arg(initial);
        QCOMPARE(countUnknownSenders(must(chatIn((xml + u"</i>"_s).toUtf8()))), 5);
    }

    void floodingSenderStaysKnown()
    {
        const auto makeRow
            = [](int row) { return row < 30 ? u"%1,viewer%1,hi"_s.arg(row * 60) : u"900,spammer,buy%1"_s.arg(row); };
        QCOMPARE(countUnknownSenders(must(chatIn(buildTable(1000, makeRow)))), 0);
    }

    void strayCommentsDoNotExtendTheChat()
    {
        const QByteArray table = buildTable(600, [](int row) { return u"%1,viewer%1,hi"_s.arg(row); });
        const auto findEnd
            = [&](const char* rows) { return secondOf(ChatEndFinder(must(chatIn(table + rows)).comments).findEnd()); };
        QCOMPARE(findEnd("500000,x,hi\n"), 599);
        QCOMPARE(findEnd("4000,x,hi\n90000,y,hi\n90001,y,hi\n"), 599);
        QCOMPARE(findEnd("900,x,hi\n"), 900);
        QCOMPARE(findEnd("9001,a,x\n9002,b,x\n9003,c,x\n9004,d,x\n9005,e,x\n9006,f,x\n"), 9006);
        const Chat chat = must(chatIn(table + "500000,x,hi\n"));
        QCOMPARE(chat.comments.size(), 601U);
        QVERIFY(warningsOf(chat).contains("Stray comments"));

        const Scratch scratch;
        ChatJournal journal(scratch.path("journal.jsonl"));
        journal.add(chat);
        must(journal.close());
        QCOMPARE(secondOf(journal.extent().end), 599);
        QCOMPARE(journal.extent().seconds, 600);
        QCOMPARE(must(readChat(journal.path())).comments.size(), 601U);
    }
};

QTEST_GUILESS_MAIN(TestExclusions)
#include "test_exclusions.moc"
