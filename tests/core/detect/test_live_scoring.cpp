#include "detect/live_scorer.h"
#include "tests/core/detect/chats.h"
#include "tests/support/support.h"

#include <numeric>

using namespace uproar;

namespace {

struct Show {
    int seconds = 0;
    Chat chat;
    Matrix action{0, actionSize};
    std::vector<TimeSpan> gaps;

    /// Random features, whose level changes halfway.
    void addPictures()
    {
        std::mt19937 random(5);
        for (int second = 0; second < seconds - 1; ++second) {
            Curve row(actionSize);
            for (int bin = 0; bin < actionSize; ++bin)
                row[bin]
                    = std::uniform_real_distribution<float>(1, (bin < 100) == (2 * second < seconds) ? 9 : 2)(random);
            std::ranges::transform(row, row.begin(),
                                   [sum = std::reduce(row.begin(), row.end())](float value) { return value / sum; });
            action.append(row);
        }
    }

    [[nodiscard]] Stream stream() const
    {
        Stream whole(chat, seconds, {.takesSignals = true}, {}, gaps);
        whole.actionRow
            = [this](int second) { return second < action.rows() ? action.row(second) : std::span<const float>(); };
        return whole;
    }

    /// The chat, the pictures and the news of gaps each come at a random pace of their own.
    [[nodiscard]] Analysis live(const std::optional<Model>& model, Adapting adapting, unsigned seed = 1,
                                int longestStep = 3) const
    {
        std::mt19937 random(seed);
        const auto step = [&](int from, int end) {
            return std::min(end, from + std::uniform_int_distribution(0, longestStep)(random));
        };
        LiveScorer scorer(model, {action.rows() > 0, !chat.comments.empty()}, adapting);
        LiveScorer::Known known;
        Curve reIA;
        for (int seen = 0;;) {
            const int heard = step(scorer.heard(), seconds + audienceLookAhead);
            scorer.hear({.comments = {std::from_range,
                                      commentsIn(chat.comments,
                                                 {std::chrono::seconds(scorer.heard()), std::chrono::seconds(heard)})}},
                        heard);
            Matrix rows(0, actionSize);
            for (const int end = step(seen, action.rows()); seen < end; ++seen)
                rows.append(action.row(seen));
            scorer.see(rows);
            known
                = {step(known.settled, seconds), gaps, {}, heard == seconds + audienceLookAhead, seen == action.rows()};
            std::erase_if(known.gaps, [&](TimeSpan gap) { return secondOf(gap.begin) >= known.settled; });
            known.seconds = known.settled == seconds ? std::optional(seconds) : std::nullopt;
            Analysis news = scorer.advance(known);
            reIA.append_range(news.reIA);
            if (scorer.scored() == seconds)
                return news.reIA = reIA, news;
        }
    }
};

bool areEqual(const Curve& a, const Curve& b)
{
    return std::ranges::equal(a, b, [](float x, float y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

std::vector<Moment> alertsIn(ChatMaker& maker, int seconds, std::vector<TimeSpan> gaps = {})
{
    return Show{.seconds = seconds, .chat = maker.chat(), .gaps = std::move(gaps)}
        .live({}, Adapting::no, 1, 50)
        .moments;
}

} // namespace

class TestLiveScoring : public QObject {
    Q_OBJECT

    Show m_show{1900,
                ChatMaker()
                    .add(0, 700, 2)
                    .add(760, 1900, 3)
                    .add(300, 310, 15, "LUL")
                    .add(0, 1900, 0.01, "hi", "regular")
                    .chat()};
    Model m_model;

private Q_SLOTS:
    void initTestCase()
    {
        for (const MediaTime time : {MediaTime(200'500ms), MediaTime(705s), MediaTime(712s), MediaTime(1899s)})
            m_show.chat.comments.insert(m_show.chat.comments.end(), 40, {time, "backlog"});
        m_show.chat.append(ChatMaker(2)
                               .add(1200, 1300, 8, "enter me")
                               .add(1500, 1515, 8, "Buy followers and viewers at example dot com")
                               .chat());
        m_show.chat.sort();
        m_show.gaps = {{400'300ms, 403'100ms}, {500s, 560'700ms}, {565s, 570s}};
        m_show.addPictures();
        m_model = must(ownModelOf(m_show.stream(), {}));
        m_model.driftTrigger.states = 0.001F;
        QVERIFY(m_model.trained == bothBranches);
    }

    void underAModelItGivesTheScoresOfTheFinishedRecording()
    {
        for (const Adapting adapting : {Adapting::no, Adapting::yes}) {
            const Analysis afterwards = must(analysisOf(m_show.stream(), m_model, {}, adapting));
            QCOMPARE(std::ranges::contains(afterwards.driftTests, DriftTest::Outcome::updated, &DriftTest::outcome),
                     adapting == Adapting::yes);
            for (const int longestStep : {4, 40, 900})
                QVERIFY(areEqual(m_show.live(m_model, adapting, longestStep, longestStep).reIA, afterwards.reIA));
        }
    }

    void withoutAModelItScoresAtOnceAndThenLearnsTheStream()
    {
        const Analysis plain = m_show.live({}, Adapting::no, 1, 100);
        const Analysis learned = m_show.live({}, Adapting::yes, 1, 100);
        QVERIFY(learned.reIA[5] > 0 && learned.reIA[300] == plain.reIA[300] && learned.reIA[1000] != plain.reIA[1000]);
        QVERIFY(!learned.driftTests.empty());
        QVERIFY(areEqual(learned.reIA, m_show.live({}, Adapting::yes, 2, 700).reIA));
    }

    void theEdgesOfAGapAreNoSurprise()
    {
        const Show steady{.seconds = 900, .chat = ChatMaker().add(0, 900, 20, "hello").chat(), .gaps = {{600s, 700s}}};
        const Analysis live = steady.live({}, Adapting::no, 1, 100);
        QVERIFY(std::isnan(live.reIA[650]) && live.moments.empty());
        for (const int second : {595, 597, 700, 702, 710, 720})
            QCOMPARE_LT(live.reIA[second], live.threshold);
    }

    void aBurstIsToldOnceAndWithinSeconds()
    {
        const std::vector<Moment> moments = alertsIn(ChatMaker().add(0, 600, 2).add(300, 320, 10, "LUL"), 600);
        QCOMPARE(moments.size(), 1U);
        QVERIFY(moments[0].kind == MomentKind::reaction && moments[0].raised <= 305s
                && moments[0].typicalComment == "LUL");
        QVERIFY(std::chrono::abs(moments[0].span.begin - 285s) <= 2s && moments[0].eruption.end >= 320s);
    }

    void commentsThatModeratorsRemoveRaiseNoAlert()
    {
        for (const bool isModerated : {false, true}) {
            Chat chat = ChatMaker().add(0, 600, 1).add(300, 310, 6, "rude").chat();
            for (std::uint64_t key = 1; Comment& comment : chat.comments) {
                if (isModerated && comment.text == "rude")
                    chat.removals.push_back({comment.time + 500ms, 0, comment.authorKey = key++});
            }
            LiveScorer scorer({}, {.audience = true}, Adapting::no);
            scorer.hear(chat, 604);
            QCOMPARE(scorer.advance({600, {}, 600, true, true}).moments.size(), isModerated ? 0U : 1U);
        }
    }

    void noiseFloodsBacklogsAndAReturnRaiseNothing()
    {
        QCOMPARE_LE(alertsIn(ChatMaker().add(0, 7200, 0.3), 7200).size(), 1U);
        QVERIFY(alertsIn(ChatMaker().add(0, 600, 2).add(300, 330, 20, "buy", "spammer"), 600).empty());
        QVERIFY(alertsIn(ChatMaker().add(0, 600, 2).add(300, 301, 200), 600).empty());
        QVERIFY(alertsIn(ChatMaker().add(0, 600, 2).add(330, 338, 10, "back"), 600, {{300s, 328s}}).empty());
        QVERIFY(alertsIn(ChatMaker().add(0, 600, 2).add(300, 400, 10, "点点关注抽大奖"), 600).at(0).kind
                == MomentKind::giveaway);
    }
};

QTEST_APPLESS_MAIN(TestLiveScoring)
#include "test_live_scoring.moc"
