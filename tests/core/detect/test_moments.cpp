#include "tests/core/detect/analysed_chat.h"
#include "tests/support/support.h"

using namespace uproar;

class TestMoments : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aReactionIsMovedBackByTheDelay()
    {
        const Analysis analysis = analysed(ChatMaker().add(0, hour, 1).add(1015, 1025, 5, "KEKW").chat());
        QCOMPARE(analysis.moments.size(), 1U);
        const Moment& moment = analysis.moments[0];
        QCOMPARE(moment.kind, MomentKind::reaction);
        QVERIFY(moment.span.contains(1003s) && moment.span.length() < 25s);
        QCOMPARE(moment.typicalComment, "KEKW");
        QCOMPARE(moment.reason.at(1).text(), "much laughter");
    }

    void aStrayLateCommentHardlyChangesTheScore()
    {
        Chat chat = ChatMaker().add(0, hour, 1).add(1015, 1025, 5, "KEKW").chat();
        const float before = analysed(chat).moments.at(0).score;
        chat.comments.push_back({10h - 1s, "late"});
        QCOMPARE_LT(analysed(chat, 10 * hour).moments.at(0).score, 1.15F * before);
    }

    void aSmallRiseCountsInABusyChat()
    {
        QCOMPARE(analysed(ChatMaker().add(0, 900, 20).add(400, 420, 10).chat(), 900).moments.size(), 1U);
    }

    void countingNoiseGivesNextToNothing()
    {
        std::size_t moments = 0;
        for (unsigned seed = 0; seed < 5; ++seed) {
            moments += analysed(ChatMaker(seed).add(0, 10 * hour, 0.08).chat(), 10 * hour).moments.size();
            moments += analysed(ChatMaker(seed).add(0, hour, 3).chat()).moments.size();
            moments += analysed(ChatMaker(seed).add(600, 1800, 4).chat()).moments.size(); // starts late, falls silent
        }
        QCOMPARE_LE(moments, 2U);
    }

    void floodsBotsAndPileUpsAreNoMoments()
    {
        Chat chat = ChatMaker()
                        .add(0, hour, 0.5)
                        .add(500, 530, 8, "look", "spammer")
                        .add(900, 910, 6, "rules", "Nightbot")
                        .chat();
        for (int count = 0; count < 80; ++count)
            chat.comments.push_back({2000s, "late " + std::to_string(count)});
        std::ranges::stable_sort(chat.comments, {}, &Comment::time);
        QVERIFY(analysed(chat).moments.empty());
    }

    void otherKindsRankBelowAnyReaction()
    {
        Chat chat = ChatMaker()
                        .add(0, hour, 1)
                        .add(700, 712, 3, "wow")
                        .add(1200, 1290, 9, "抽我抽我")
                        .add(1800, 1815, 9, "2")
                        .add(2400, 2415, 9)
                        .add(3500, 3515, 9, "bye")
                        .chat();
        chat.events.push_back({2395s, EventKind::raid});
        const Analysis analysis = analysed(chat);
        QCOMPARE(analysis.moments.at(0).kind, MomentKind::reaction);
        const auto kindAt = [&](MediaTime time) {
            const auto near = std::ranges::min(analysis.moments, {}, [&](const Moment& moment) {
                return std::chrono::abs(moment.eruption.begin - time);
            });
            return near.kind;
        };
        QCOMPARE(std::ranges::count(analysis.moments, MomentKind::reaction, &Moment::kind), 1);
        QCOMPARE(kindAt(1200s), MomentKind::giveaway);
        QCOMPARE(kindAt(1800s), MomentKind::poll);
        QCOMPARE(kindAt(2400s), MomentKind::raid);
        QCOMPARE(kindAt(3500s), MomentKind::greeting);
    }

    void aLongLaughIsNoGiveaway()
    {
        for (const char* laugh :
             {"哈哈哈哈", "jajajajaja", "ههههههه", "kkkkkk", "ахахахах", "55555", "wkwkwkwk", "mdrrr"}) {
            const Moment best = analysed(ChatMaker().add(0, hour, 1).add(1200, 1275, 6, laugh).chat()).moments.at(0);
            QCOMPARE(best.kind, MomentKind::reaction);
            QCOMPARE(best.reason.at(1).text(), "much laughter");
        }
    }

    void eightsAreApplauseInMidStreamAndGoodbyesAtTheEnd()
    {
        const Analysis analysis
            = analysed(ChatMaker().add(0, hour, 1).add(1500, 1515, 6, "888888").add(3500, 3515, 6, "8888").chat());
        QCOMPARE(analysis.moments.size(), 2U);
        QCOMPARE(analysis.moments[0].reason.at(1).text(), "much applause");
        QCOMPARE(analysis.moments[1].kind, MomentKind::greeting);
    }

    void slowChatEruptsOverMinutes()
    {
        int foundCount = 0;
        for (unsigned seed = 0; seed < 10; ++seed) {
            const Analysis analysis
                = analysed(ChatMaker(seed).add(0, 4 * hour, 0.04).add(7000, 7180, 0.18).chat(), 4 * hour);
            foundCount
                += std::ranges::any_of(analysis.moments,
                                       [](const Moment& moment) { return moment.eruption.overlaps({7000s, 7180s}); })
                ? 1
                : 0;
        }
        QCOMPARE_GE(foundCount, 9);
    }

    void fourHoursOfNoiseGiveAtMostOneMomentAndFiveCandidates()
    {
        for (unsigned seed = 0; seed < 4; ++seed) {
            for (const double rate : {0.03, 0.1, 1.0}) {
                const Analysis analysis = analysed(ChatMaker(seed).addRegulars(0, 4 * hour, rate).chat(), 4 * hour);
                QCOMPARE_LE(analysis.moments.size(), 1U);
                QCOMPARE(analysis.candidates.size(), 5U);
                QVERIFY(analysis.excludedSpans.empty());
            }
        }
    }

    void candidatesAreTheStrongestStretchesBesideTheMoments()
    {
        Chat chat = ChatMaker().add(0, hour, 0.05).add(1015, 1025, 5, "wow").chat();
        for (const int second : {2015, 2018, 2022, 2025})
            chat.comments.push_back({std::chrono::seconds(second), "oh", "viewer" + std::to_string(second)});
        chat.sort();
        const Analysis analysis = analysed(chat);
        QCOMPARE(analysis.moments.size(), 1U);
        QVERIFY(analysis.candidates.at(0).span.contains(2005s));
        QCOMPARE(analysis.candidates[0].typicalComment, "oh");
        QCOMPARE(analysis.candidates[0].reason.back().text(), "not beyond chance");
        QVERIFY(std::ranges::is_sorted(analysis.candidates, std::greater(), &Moment::score));
        for (const Moment& candidate : analysis.candidates)
            QVERIFY(!candidate.span.overlaps(analysis.moments[0].span));
    }

    void aChangeInThePictureStrengthensAReactionButIsNoneItself()
    {
        const Chat chat = ChatMaker().add(0, hour, 1).add(1015, 1025, 4, "wow").add(2015, 2025, 4, "wow").chat();
        const Analysis alone = analysed(chat);
        const Analysis both = analysed(chat, hour, {1004, 3000});
        QCOMPARE(both.moments.size(), 2U);
        QVERIFY(std::ranges::contains(both.moments, MediaTime(1004s),
                                      [](const Moment& moment) { return moment.span.begin; }));
        QCOMPARE_GT(both.score[1008], alone.score[1008]);
        QCOMPARE_LT(both.score[3004], both.score[2005]);
        QCOMPARE(both.reIA[1005], (0.5F * 9) + (0.5F * both.reA[1005]));
    }
};

QTEST_GUILESS_MAIN(TestMoments)
#include "test_moments.moc"
