#include "detect/adapter.h"
#include "detect/audience.h"
#include "detect/fitting.h"
#include "detect/normal.h"
#include "detect/scorer.h"
#include "tests/core/detect/chats.h"
#include "tests/support/support.h"

#include <numeric>

using namespace uproar;

namespace {

/// A square that sways gently, and dashes about during `dash`.
Matrix motionOf(int seconds, TimeSpan dash, bool isMirrored = false)
{
    MotionBackbone backbone;
    std::vector<std::uint8_t> picture(std::size_t{MotionBackbone::width} * MotionBackbone::height);
    for (MediaTime time{}; time < std::chrono::seconds(seconds); time += MotionBackbone::period) {
        const int left = 30
            + static_cast<int>(dash.contains(time) ? 25 * std::sin(6 * toSeconds(time))
                                                   : 4 * std::sin(toSeconds(time)));
        std::ranges::fill(picture, 60);
        for (int y = 10; y < 30; ++y)
            std::fill_n(&picture[(y * MotionBackbone::width) + left], 15, 220);
        for (int y = 0; isMirrored && y < MotionBackbone::height; ++y)
            std::ranges::reverse(std::span(picture).subspan(y * MotionBackbone::width, MotionBackbone::width));
        backbone.add(picture);
    }
    backbone.finish();
    return backbone.take();
}

struct Stream {
    Matrix action;
    Audience audience;

    [[nodiscard]] Segments read(int first, int count) const
    {
        Segments segments;
        for (int second = first; second < std::min(first + count, audience.seconds()); ++second)
            segments.append(second < action.rows() ? action.row(second) : std::span<const float>(),
                            audience.features.row(second));
        return segments;
    }
};

Curve reIaOf(const Model& model, const Stream& stream, const std::function<int()>& pieceLength)
{
    Scorer scorer(model);
    for (int first = 0, count = 0; first < stream.audience.seconds(); first += count)
        scorer.add(stream.read(first, count = pieceLength()));
    Curve reIA;
    for (std::size_t second = 0; second < scorer.reI().size(); ++second)
        reIA.push_back(fuse(model.omega, scorer.reI()[second], scorer.reA()[second]));
    return reIA;
}

int whole()
{
    return 100'000;
}

} // namespace

class TestScoring : public QObject {
    Q_OBJECT

    static constexpr int seconds = 700;
    static constexpr TimeSpan dash{400s, 408s};
    Chat m_chat = ChatMaker().add(0, seconds, 2).add(413, 423, 10, "LUL").chat();
    Stream m_stream{motionOf(seconds, dash), audienceOf(m_chat.comments, seconds)};
    TrainingSet m_set;
    Model m_model;

private Q_SLOTS:
    void initTestCase()
    {
        m_set.add(std::bind_front(&Stream::read, &m_stream),
                  normalSeconds(std::vector<Judgement>(seconds), m_stream.audience.excitement, 15), 10'000);
        m_model = must(fitModel(m_set, {}, {}));
        QCOMPARE(m_model.trained, bothBranches);
    }

    void actionFeaturesAreDistributions()
    {
        QCOMPARE(m_stream.action.rows(), seconds - 1);
        for (int second = 0; second < m_stream.action.rows(); ++second)
            QVERIFY(std::abs(std::reduce(m_stream.action.row(second).begin(), m_stream.action.row(second).end()) - 1)
                    < 1e-4F);
    }

    void aFlippedFeatureIsThatOfTheMirrorImage()
    {
        const Matrix mirrored = motionOf(420, dash, true);
        for (int second = 390; second < 415; ++second) {
            QCOMPARE_LT(distance(MotionBackbone::flipped(m_stream.action.row(second)), mirrored.row(second)), 1e-6F);
            QCOMPARE_GT(distance(m_stream.action.row(second), mirrored.row(second)), 1e-3F);
        }
    }

    void theModelAdaptsToAnotherAudienceAndOnlyToThat()
    {
        const auto heard = [](const std::string& word, unsigned seed) {
            return Stream{
                {}, audienceOf(ChatMaker(seed).add(0, 3000, 2, word).chat().comments, 3000, {.takesSignals = true})};
        };
        const Stream known = heard("hello there", 1);
        TrainingSet set;
        set.add(std::bind_front(&Stream::read, &known),
                normalSeconds(std::vector<Judgement>(3000), known.audience.excitement, 15), 10'000);
        Model model = must(fitModel(set, {}, {}));
        History history;
        history.remember(set, historyRuns);
        history.remember(known.audience.signals.uses);
        model.history = std::make_shared<History>(history);
        const auto adapted = [&](const Stream& stream, int piece) {
            Adapter adapter(model);
            for (int first = 0; first < stream.audience.seconds(); first += piece)
                adapter.add(stream.read(first, piece), std::span(stream.audience.excitement).subspan(first),
                            stream.audience.signals.uses);
            return adapter;
        };

        const Stream same = heard("hello there", 2);
        QCOMPARE(adapted(same, 3000).tests().size(), 5U);
        QVERIFY(adapted(same, 3000).scorer().reA() == reIaOf(model, same, whole));
        const Stream other = heard("bonjour tout le monde", 3);
        const Adapter adapter = adapted(other, 3000);
        const DriftTest first = adapter.tests().at(0);
        QVERIFY(first.outcome != DriftTest::Outcome::steady && first.drift.words == 1);
        QVERIFY(adapted(other, 7).scorer().reA() == adapter.scorer().reA());
        const Curve frozen = reIaOf(model, other, whole);
        QVERIFY(std::equal(frozen.begin(), frozen.begin() + first.second + 1, adapter.scorer().reA().begin()));
        QCOMPARE_LT(mean(std::span(adapter.scorer().reA()).last(500)), mean(std::span(frozen).last(500)));
    }

    void eachBranchPeaksAtItsAnomaly()
    {
        for (const Model& model : {m_model, Model()}) {
            Scorer scorer(model);
            scorer.add(m_stream.read(0, seconds - 1));
            const auto action = std::ranges::max_element(scorer.reI());
            const auto audience = std::ranges::max_element(scorer.reA());
            QVERIFY(TimeSpan(398s, 408s).contains(std::chrono::seconds(action - scorer.reI().begin())));
            QVERIFY(TimeSpan(413s, 423s).contains(std::chrono::seconds(audience - scorer.reA().begin())));
            QCOMPARE_GT(*action, model.action.threshold);
            QCOMPARE_GT(*audience, model.audience.threshold);
        }
    }

    void aModelOfBothBranchesServesChatAlone()
    {
        const Curve reIA = reIaOf(m_model, {Matrix(), m_stream.audience}, whole);
        QVERIFY(std::abs(quantile(reIA, 0.5) - 1) < 0.5F);
        QCOMPARE_GT(reIA[418], m_model.audience.threshold);
    }

    void scoringInPiecesIsScoringWhole()
    {
        std::mt19937 random(1);
        for (const Model& model : {m_model, Model()}) {
            const Curve expected = reIaOf(model, m_stream, whole);
            for (const unsigned longest : {1U, 10U, 200U})
                QVERIFY(reIaOf(model, m_stream, [&] { return static_cast<int>(1 + (random() % longest)); })
                        == expected);
        }
    }

    void cuttingAStreamShortChangesOnlyItsLookAhead()
    {
        const Curve expected = reIaOf(m_model, m_stream, whole);
        for (const int cut : {7, 64, 131, 417}) {
            const Stream shorter{motionOf(cut, dash),
                                 audienceOf(commentsIn(m_chat.comments, {{}, std::chrono::seconds(cut)}), cut)};
            const Curve reIA = reIaOf(m_model, shorter, whole);
            QVERIFY(std::equal(reIA.begin(), reIA.end() - audienceLookAhead, expected.begin()));
        }
    }

    void aLabelKeepsItsAnswerOutOfTargetsAndHistories()
    {
        std::vector<Judgement> judgements(300, Judgement::normal);
        std::fill(judgements.begin() + 100, judgements.begin() + 110, Judgement::suspect);
        const std::vector<int> normal = normalSeconds(judgements, Curve(300, 5), 15);
        for (const int target : normal)
            QVERIFY(target + audienceLookAhead < 100 || target - historyReach >= 110 + 15 + 10);
        QCOMPARE_GT(normal.size(), 200U);
        // Where nobody has watched, only a quiet audience makes a second normal.
        QVERIFY(normalSeconds(std::vector<Judgement>(300), Curve(300, 5), 15).empty());
    }

    void aTrainingSetStaysWithinItsBudget()
    {
        std::vector<int> normal(100'000);
        std::ranges::iota(normal, historyReach);
        TrainingSet set;
        set.add([&](int, int count) { return m_stream.read(0, count); }, normal, 5000);
        QVERIFY(set.segments.size() > 4500 && set.segments.size() < 5500);
        QCOMPARE(std::lround(static_cast<double>(set.targets.size()) / static_cast<double>(set.heldOut.size())), 3);
    }

    void fittingCanBeCancelled()
    {
        std::stop_source stop;
        QVERIFY(
            fitModel(m_set, {.onRound = [&](Round) { stop.request_stop(); }}, {stop.get_token()}).error().cancelled);
    }
};

QTEST_GUILESS_MAIN(TestScoring)
#include "test_scoring.moc"
