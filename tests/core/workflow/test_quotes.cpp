#include "tests/support/support.h"
#include "workflow/outputs.h"
#include "workflow/quotes.h"

#include <QScopeGuard>

using namespace uproar;

/// All chats are synthetic.
class TestQuotes : public QObject {
    Q_OBJECT

    static constexpr TimeSpan eruption{1000s, 1010s};

    /// Adds `count` comments from as many senders to the eruption.
    void addComments(const std::string& text, int count, Exclusion exclusion = Exclusion::none)
    {
        for (int index = 0; index < count; ++index)
            m_chat.comments.push_back({.time = eruption.begin,
                                       .text = text,
                                       .sender = "viewer" + std::to_string(m_chat.comments.size()),
                                       .exclusion = exclusion});
    }

    QuoteSelector makeSelector(const Mutes& mutes = {}, ViewerNames names = ViewerNames::redacted)
    {
        m_chat.sort();
        return {m_chat, mutes, names};
    }

    /// Returns the quotes as "text ×count|...".
    std::string formatQuotes(MomentKind kind = MomentKind::reaction, const Mutes& mutes = {})
    {
        std::string joined;
        for (const Quote& quote : makeSelector(mutes).selectQuotes({.eruption = eruption, .kind = kind}, 5))
            joined += (joined.empty() ? "" : "|") + quote.text + " ×" + std::to_string(quote.count) + quote.sender;
        return joined;
    }

    Chat m_chat;

private Q_SLOTS:
    void init() { m_chat = {}; }

    void namesAreRedactedAndOrdinaryWordsAreNot_data()
    {
        QTest::addColumn<QString>("sender");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto addRow = [](const char* sender, const char* text, const char* expected) {
            QTest::addRow("%s", text) << QString::fromUtf8(sender) << QString::fromUtf8(text)
                                      << QString::fromUtf8(expected != nullptr ? expected : text);
        };
        addRow("Ida", "hi @stranger, hi ＠路人甲", "hi @…, hi @…");
        addRow("Ida_99", "congrats IDA_99!", "congrats @…!");
        addRow("Ida_99", "恭喜ｉｄａ＿９９中奖", "恭喜@…中奖");
        addRow("alice", "alice's cat, not malice", "@…'s cat, not malice");
        addRow("@zorblat", "go zorblat", "go @…");
        addRow("Jane Roe", "@Jane Roe and jane roe", "@… and @…");
        addRow("张三丰", "恭喜张三丰中奖", "恭喜@…中奖");
        addRow("小明", "小明好厉害", "@…好厉害");
        addRow("철수", "철수님 안녕", "@…님 안녕");
        addRow("48151623", "user 48151623 won", "user @… won");
        addRow("Mark", "thanks Mark, mark my words", "thanks @…, mark my words");
        addRow("pizza", "pizza time @ 5", nullptr);
        addRow("Nice", "Nice one", nullptr);
        addRow("Kappa", "sure Kappa", nullptr);
        addRow("KEKW", "@KEKW KEKW", "@… KEKW");
        addRow("hahahahaha", "hahahahaha no", nullptr);
        addRow("666", "666 太强了", nullptr);
        addRow("111111", "111111", nullptr);
        addRow("可爱", "好可爱", nullptr);
        addRow("主播", "主播你好", nullptr);
        addRow("草", "草莓", nullptr);
    }

    void namesAreRedactedAndOrdinaryWordsAreNot()
    {
        const QFETCH(QString, sender);
        const QFETCH(QString, text);
        const QFETCH(QString, expected);
        m_chat.comments.push_back({1s, "first", sender.toStdString()});
        addComments(text.toStdString(), 30);
        QCOMPARE(makeSelector().selectTypicalComment({.eruption = eruption}), expected.toStdString());
        QCOMPARE(makeSelector().selectBullets(eruption, MomentKind::reaction).at(0).text, expected.toStdString());
        QCOMPARE(makeSelector({}, ViewerNames::included).selectTypicalComment({.eruption = eruption}),
                 text.toStdString());
    }

    void anEmoteThatTheChatUsesThroughoutIsNotRedacted()
    {
        m_chat.comments.push_back({1s, "first", "zorbHype"});
        addComments("zorbHype yes", 3);
        QCOMPARE(formatQuotes(), "@… yes ×3");
        for (int minute = 1; minute <= 4; ++minute)
            m_chat.comments.push_back({minute * 1min, "zorbHype", "fan" + std::to_string(minute)});
        QCOMPARE(formatQuotes(), "zorbHype yes ×3");
    }

    void mutedCommentsAreNotQuotedAndTheirSendersAreRedacted()
    {
        m_chat.comments.push_back({1s, "first", "troll77"});
        m_chat.events.push_back({.time = 2s, .sender = "gifter88"});
        addComments("buy followers", 9);
        addComments("troll77 and gifter88", 2);
        addComments("gifter88", 4);
        QCOMPARE(formatQuotes(MomentKind::reaction, Mutes::of({"followers"}, {"troll77"})), "@… and @… ×2");
    }

    void excludedCommentsAreNotQuotedExceptTheirGiveawaysPhrase()
    {
        for (const Exclusion reason :
             {Exclusion::moderated, Exclusion::sharedChat, Exclusion::replayed, Exclusion::botWave})
            addComments("excluded", 9, reason);
        addComments("enter me", 4, Exclusion::giveaway);
        addComments("LUL", 2);
        QCOMPARE(formatQuotes(), "LUL ×2");
        QCOMPARE(makeSelector().selectBullets(eruption, MomentKind::reaction).size(), 2U);
        QCOMPARE(formatQuotes(MomentKind::giveaway), "enter me ×4|LUL ×2");
    }

    void oneOffCommentsAreQuotedOnlyIfNothingIsRepeated()
    {
        for (const char* text : {"FUUUCK you", "你个傻逼啊", "suck my d1ck you cunts", "a classic pass in Scunthorpe"})
            addComments(text, 1);
        QCOMPARE(formatQuotes(), "a classic pass in Scunthorpe ×1");
        QCOMPARE(makeSelector().selectBullets(eruption, MomentKind::reaction).size(), 1U);
        addComments("LUL", 2);
        QCOMPARE(formatQuotes(), "LUL ×2");
    }

    void anObscenityIsQuotedOnlyIfSeveralSendersWroteIt()
    {
        m_chat.comments.assign(9, {eruption.begin, "eat shit", "troll77"});
        QCOMPARE(formatQuotes(), "");
        addComments("holy shit", 3);
        QCOMPARE(formatQuotes(), "holy shit ×3");
    }

    void theCommonestSpellingIsQuoted()
    {
        addComments("PogCHamp", 1);
        addComments("PogChamp", 4);
        addComments("PogChamp PogChamp", 2);
        QCOMPARE(formatQuotes(), "PogChamp ×7");
        QCOMPARE(quotesIn(m_chat, eruption, 5).at(0).text, "PogChamp");
    }

    void mediaPathsAreRelativeAndRevealNoHomeDirectory()
    {
        const Scratch scratch;
        const auto restoreHome = qScopeGuard([home = qgetenv("HOME")] { qputenv("HOME", home); });
        qputenv("HOME", scratch.path("ann").c_str());
        const std::string video = scratch.write("ann/videos/a b.mp4", "x");
        QCOMPARE(makeRelativeMediaPath(video, scratch.path("ann/videos/x.eaf")), "./a b.mp4");
        QCOMPARE(makeRelativeMediaPath(video, scratch.path("ann/x.eaf")), "./videos/a b.mp4");
        QCOMPARE(makeRelativeMediaPath(video, scratch.path("ann/out/x.eaf")), "../videos/a b.mp4");
        QCOMPARE(makeRelativeMediaPath(video, scratch.path("usb/x.eaf")), "./a b.mp4");
        QCOMPARE(makeRelativeMediaPath("/no-such-root/v/a.mp4", scratch.path("x.eaf")), "./a.mp4");
        QCOMPARE(makeRelativeMediaPath({}, scratch.path("x.eaf")), "");
    }
};

QTEST_GUILESS_MAIN(TestQuotes)
#include "test_quotes.moc"
