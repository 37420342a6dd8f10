#include "base/span_set.h"
#include "tests/core/detect/analysed_chat.h"
#include "tests/support/support.h"

using namespace uproar;

namespace {

std::vector<TimeSpan> listReactions(const Analysis& analysis)
{
    std::vector<TimeSpan> eruptions;
    for (const Moment& moment : analysis.moments) {
        if (moment.kind == MomentKind::reaction)
            eruptions.push_back(moment.eruption);
    }
    return united(eruptions);
}

float findPeak(const Curve& curve, int first, int end)
{
    return *std::max_element(curve.begin() + first, curve.begin() + end);
}

/// Repeats the comments of the 200 seconds before `start`, compressed into `length`. Returns how many there are.
int addReplay(Chat& chat, MediaTime start, MediaTime length, bool isReversed)
{
    std::vector backlog(std::from_range, commentsIn(chat.comments, {start - 200s, start}));
    if (isReversed)
        std::ranges::reverse(backlog);
    for (const auto& [index, comment] : std::views::enumerate(backlog))
        chat.comments.push_back({start + (length * index / std::ssize(backlog)), comment.text, comment.sender});
    chat.sort();
    return static_cast<int>(backlog.size());
}

} // namespace

class TestCommentFilter : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void replayedBacklogIsExcluded_data()
    {
        QTest::addColumn<double>("rate");
        QTest::addColumn<int>("replaySeconds");
        QTest::addColumn<bool>("isReversed");
        QTest::addColumn<bool>("hasSenders");
        QTest::newRow("fast") << 2.0 << 8 << false << true;
        QTest::newRow("spread out") << 2.0 << 40 << false << true;
        QTest::newRow("newest first") << 2.0 << 8 << true << true;
        QTest::newRow("slow chat") << 0.15 << 8 << false << true;
        QTest::newRow("slow chat, spread out") << 0.15 << 30 << false << true;
        QTest::newRow("unknown senders") << 2.0 << 8 << false << false;
    }

    void replayedBacklogIsExcluded()
    {
        QFETCH(double, rate);
        QFETCH(int, replaySeconds);
        QFETCH(bool, isReversed);
        QFETCH(bool, hasSenders);
        Chat chat = ChatMaker().addRegulars(0, hour, rate).chat();
        for (Comment& comment : chat.comments)
            comment.sender = hasSenders ? comment.sender : "";
        const int replayedCount = addReplay(chat, 2000s, std::chrono::seconds(replaySeconds), isReversed);
        const Analysis analysis = analysed(chat);
        QVERIFY(analysis.moments.empty());
        QCOMPARE(analysis.excludedSpans.size(), 1U);
        QCOMPARE(analysis.excludedSpans[0].reason, Exclusion::replayed);
        QCOMPARE_GE(analysis.excludedSpans[0].commentCount, replayedCount * 9 / 10);
        QCOMPARE_LE(analysis.excludedSpans[0].commentCount, replayedCount);
        QCOMPARE_LT(findPeak(analysis.reIA, 1990, 2060), 1.5F * findPeak(analysis.reIA, 300, 1900));
    }

    void viewersWhoRepeatTheirOwnLaughterAreNoReplay()
    {
        const auto makeLaugh = [](unsigned number) {
            return std::array{"LUL", "haha", "KEKW", "lol", "omg", "wow", "xD", "Pog"}[number % 8];
        };
        ChatMaker maker;
        maker.addRegulars(0, hour, 1);
        for (const int start : {1000, 1300, 1600})
            maker.addFromGroup(start, start + 15, 20, "viewer", 40, makeLaugh);
        const Analysis analysis = analysed(maker.chat());
        QCOMPARE(listReactions(analysis).size(), 3U);
        QVERIFY(analysis.excludedSpans.empty());
    }

    void giveawayHidesNoReactionInsideOrBesideIt()
    {
        for (const char* phrase : {"点点关注抽奖", "!join"}) {
            const Chat chat = ChatMaker()
                                  .addRegulars(0, hour, 2)
                                  .addFromGroup(1500, 1740, 15, "viewer", 200, [&](unsigned) { return phrase; })
                                  .add(1620, 1632, 5, "wow")
                                  .add(1790, 1802, 5, "rigged")
                                  .chat();
            const Analysis analysis = analysed(chat);
            const std::vector<TimeSpan> reactions = listReactions(analysis);
            QCOMPARE(reactions.size(), 2U);
            QVERIFY(reactions[0].contains(1626s));
            QVERIFY(reactions[1].contains(1796s));
            QCOMPARE(analysis.moments.back().kind, MomentKind::giveaway);
            QCOMPARE(analysis.moments.back().typicalComment, phrase);
            QCOMPARE(analysis.excludedSpans.at(0).span, TimeSpan(1500s, 1740s));
            // RE_IA has settled once the phrase is recognised and has left the model's history.
            QCOMPARE_LT(findPeak(analysis.reIA, 1670, 1740), findPeak(analysis.reIA, 1500, 1540) / 3);
        }
    }

    void secondDrawWithTheSameSentenceIsExcludedFromItsStart()
    {
        const auto makePhrase = [](unsigned) { return "点点关注抽奖"; };
        const Analysis analysis = analysed(ChatMaker()
                                               .addRegulars(0, hour, 2)
                                               .addFromGroup(600, 700, 15, "viewer", 200, makePhrase)
                                               .addFromGroup(2500, 2600, 15, "viewer", 200, makePhrase)
                                               .chat());
        QCOMPARE_LT(findPeak(analysis.reIA, 2490, 2610), analysis.threshold);
    }

    void botWaveIsNoMomentAndNoCandidate()
    {
        const std::vector<std::function<std::string(unsigned)>> adverts{
            [](unsigned) { return "Buy followers and viewers at example dot com"; },
            [](unsigned number) {
                return std::to_string(number) + " cheap viewers at example dot com " + std::to_string(number / 7);
            },
            [](unsigned number) {
                return std::array{"best prices on my page", "free skins right over here",
                                  "join our secret trading group"}[number % 3];
            },
            [](unsigned number) { return "example.com/" + std::to_string(number % 1000); },
            [](unsigned number) { return "加微信" + std::to_string(number) + "领福利"; },
            [](unsigned) { return "Congratulations you won a prize at example dot com"; },
            [](unsigned) { return "cheapviewers streamboo"; },
            [](unsigned) { return "加微信领取免费福利"; }};
        for (const auto& makeAdvert : adverts) {
            const Analysis analysis = analysed(ChatMaker()
                                                   .addRegulars(0, hour, 1)
                                                   .addFromGroup(1500, 1520, 20, "bot", 5000, makeAdvert)
                                                   .add(2400, 2412, 5, "wow")
                                                   .chat());
            QCOMPARE(analysis.moments.size(), 1U);
            QVERIFY(analysis.moments[0].eruption.contains(2406s));
            QCOMPARE(analysis.excludedSpans.at(0).reason, Exclusion::botWave);
            QCOMPARE_LT(findPeak(analysis.score, 1480, 1520), 2);
        }
    }

    void giveawayWithVariantsOfItsPhraseIsNoReaction()
    {
        const std::vector<std::array<const char*, 3>> draws{{"我要福袋", "我要福袋呀", "我要福袋666"},
                                                            {"!join", "!JOIN me", "!join 17"},
                                                            {"关注主播抽手机", "点赞分享抽耳机", "我爱小米抽平板"}};
        for (const auto& phrases : draws) {
            const Analysis analysis = analysed(
                ChatMaker()
                    .addRegulars(0, hour, 1)
                    .addFromGroup(1500, 1590, 8, "viewer", 200, [&](unsigned number) { return phrases[number % 3]; })
                    .chat());
            QCOMPARE(analysis.moments.size(), 1U);
            QCOMPARE(analysis.moments[0].kind, MomentKind::giveaway);
        }
    }

    void praiseAndCongratulationsFromNewcomersAreReactions()
    {
        for (const char* text :
             {"かわいい", "おめでとうございます", "congrats on the world record", "祝主播生日快乐天天开心"})
            QCOMPARE(
                listReactions(analysed(ChatMaker().addRegulars(0, hour, 1).add(1500, 1520, 6, text).chat())).size(),
                1U);
    }

    void drawAtTheStartDoesNotHideTheNextOne()
    {
        const Analysis analysis
            = analysed(ChatMaker().addRegulars(0, hour, 0.5).add(0, 120, 8, "!join").add(900, 1020, 8, "!join").chat());
        QVERIFY(listReactions(analysis).empty());
        QCOMPARE(analysis.excludedSpans.at(0).reason, Exclusion::giveaway);
    }

    void rareSpellingDoesNotTurnAnOutburstIntoAGiveaway()
    {
        const auto makeText = [](unsigned number) { return number % 10 == 0 ? "FF" : "F"; };
        QVERIFY(
            analysed(ChatMaker().addRegulars(0, hour, 1).addFromGroup(1500, 1575, 8, "viewer", 200, makeText).chat())
                .excludedSpans.empty());
    }

    void wordingThatTheChatAlwaysHasIsNotExcluded()
    {
        const auto makeText
            = [](unsigned number) { return "an ordinary comment with the number " + std::to_string(number); };
        const Analysis analysis = analysed(ChatMaker()
                                               .addFromGroup(0, hour, 1, "viewer", 200, makeText)
                                               .addFromGroup(1500, 1515, 8, "viewer", 200, makeText)
                                               .chat());
        QCOMPARE(listReactions(analysis).size(), 1U);
        QVERIFY(analysis.excludedSpans.empty());
    }

    void shortSentenceFromRegularsIsAReaction()
    {
        for (const char* text : {"主播生日快乐", "这也太离谱了", "he actually did it chat omg", "oh...come on"}) {
            const Analysis analysis
                = analysed(ChatMaker()
                               .addRegulars(0, hour, 1)
                               .addFromGroup(1500, 1515, 8, "viewer", 200, [&](unsigned) { return text; })
                               .chat());
            QCOMPARE(listReactions(analysis).size(), 1U);
            QVERIFY(analysis.excludedSpans.empty());
        }
    }

    void commentsThatTheReaderExcludedAreNoReaction()
    {
        for (const Exclusion reason : {Exclusion::moderated, Exclusion::sharedChat}) {
            Chat chat = ChatMaker().addRegulars(0, hour, 1).add(1500, 1515, 8, "Pog").chat();
            for (Comment& comment : chat.comments)
                comment.exclusion = comment.text == "Pog" ? reason : Exclusion::none;
            const Analysis analysis = analysed(chat);
            QVERIFY(analysis.moments.empty());
            QCOMPARE(analysis.excludedSpans.at(0).reason, reason);
        }
    }

    void featuresDependOnNoLaterComment()
    {
        Chat chat = ChatMaker()
                        .addRegulars(0, 900, 2)
                        .add(300, 420, 10, "enter me")
                        .add(500, 520, 10, "Buy followers and viewers at example dot com")
                        .chat();
        addReplay(chat, 700s, 8s, false);
        const Audience whole = audienceOf(chat.comments, 900);
        for (const int cut : {310, 340, 360, 500, 701}) {
            const Audience part = audienceOf(chat.comments, cut);
            QVERIFY(std::ranges::equal(part.features.values(),
                                       std::span(whole.features.values()).first(part.features.values().size())));
        }
        markExcludedComments(chat);
        QVERIFY(std::ranges::equal(chat.comments, whole.exclusions, {}, &Comment::exclusion));
    }
};

QTEST_GUILESS_MAIN(TestCommentFilter)
#include "test_comment_filter.moc"
