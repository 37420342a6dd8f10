#include "detect/action_names.h"
#include "detect/bounds.h"
#include "detect/clips.h"
#include "detect/deciding.h"
#include "tests/core/detect/chats.h"
#include "tests/support/support.h"

#include <numbers>

using namespace uproar;

namespace {

constexpr int filterCount = filterNames.size();

Curve softmaxOf(const Curve& logits)
{
    Curve shares;
    const float largest = std::ranges::max(logits);
    double sum = 0;
    for (const float logit : logits)
        sum += shares.emplace_back(std::exp(logit - largest));
    for (float& share : shares)
        share = static_cast<float>(share / sum);
    return shares;
}

/// From even to one-hot, with true zeros, and from equal to unrelated.
std::pair<Curve, Curve> randomPair(std::mt19937& random)
{
    const auto power
        = [&](float least, float most) { return std::pow(10.0F, std::uniform_real_distribution(least, most)(random)); };
    const float sharpness = power(-2, 2);
    const float noise = random() % 20 == 0 ? 0 : power(-5, 2);
    std::normal_distribution<float> normal;
    Curve first(random() % 4 == 0 ? 2 + (random() % 30) : actionSize);
    std::ranges::generate(first, [&] { return sharpness * normal(random); });
    Curve second = first;
    for (float& logit : second)
        logit += noise * normal(random);
    return {softmaxOf(first), softmaxOf(second)};
}

double trueDivergence(const Curve& first, const Curve& second)
{
    double sum = 0;
    for (std::size_t bin = 0; bin < first.size(); ++bin) {
        for (const double share : {first[bin], second[bin]})
            sum += share > 0 ? share * std::log(2 * share / (double{first[bin]} + second[bin])) / 2 : 0;
    }
    return sum;
}

} // namespace

class TestBounds : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thePairThatBreaksEquation18IsBounded()
    {
        const Curve first{0.9F, 0.1F};
        const Curve second{0.1F, 0.9F};
        QCOMPARE_LT(std::abs(groupBound(first, second, 0) - 0.368064F), 1e-4F);
        QCOMPARE_LT(std::abs(l1Bounds(first, second).lower - 0.32F), 1e-4F);
        QCOMPARE_LT(std::abs(l1Bounds(first, second).upper - (0.8F * std::numbers::ln2_v<float>)), 1e-4F);
    }

    void noBoundIsEverViolated()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 20'000; ++round) {
            const auto [actual, predicted] = randomPair(random);
            const Bounds bounds = l1Bounds(actual, predicted);
            const float grouped = groupBound(actual, predicted, static_cast<float>(round % 21) / 20);
            for (const double exact : {trueDivergence(actual, predicted), double{jsDivergence(predicted, actual)}}) {
                QCOMPARE_LE(bounds.lower, std::max(exact, 0.0));
                QCOMPARE_GE(bounds.upper, exact);
                QCOMPARE_GE(grouped, exact);
            }
            if (round % 21 == 20)
                QCOMPARE_LT(grouped, (1.001 * trueDivergence(actual, predicted)) + 1e-5);
        }
    }

    void filteringNeverChangesADecision()
    {
        std::mt19937 random(2);
        std::array<int, deciderNames.size()> counts{};
        for (int round = 0; round < 10'000; ++round) {
            const auto [actual, predicted] = randomPair(random);
            const float exact = jsDivergence(predicted, actual);
            const auto draw = [&] { return std::uniform_real_distribution(0.0F, 1.0F)(random); };
            Criterion criterion{0.008F + (0.2F * draw()), std::array{0.0F, 1.0F, draw(), draw()}[random() % 4],
                                random() % 3 == 0 ? undefined : 3 * draw()};
            // Half of the thresholds lie on RE_IA itself, or on the number below it.
            const float reIa = fuse(criterion.omega, exact / criterion.usual, criterion.reA);
            criterion.threshold
                = std::array{reIa, std::nextafter(reIa, -1.0F), 2 * reIa * draw(), 5 * draw()}[round % 4];
            for (int filter = 0; filter < filterCount; ++filter) {
                const BoundDecision decision = decide(actual, predicted, criterion, static_cast<Filter>(filter));
                QCOMPARE(decision.isAnomalous, reIa > criterion.threshold);
                ++counts[std::to_underlying(decision.by)];
            }
        }
        QCOMPARE_GT(std::ranges::min(counts), 1000);
    }

    void aStreamsDecisionsAreThoseOfItsTimeline()
    {
        std::mt19937 random(3);
        Matrix actions(0, actionSize);
        for (int second = 0; second < 500; ++second) {
            Curve logits(actionSize);
            std::ranges::generate(logits, [&] { return std::normal_distribution(0.0F, 0.3F)(random); });
            logits[second % 100 < 95 ? 0 : second / 100] += 6;
            actions.append(softmaxOf(logits));
        }
        Stream stream(ChatMaker().add(0, 600, 2).add(300, 315, 20, "LUL").chat(), 600, {}, {});
        stream.actionRow = [&](int second) { return second < 500 ? actions.row(second) : std::span<const float>(); };

        for (const Model& model : {Model(), must(ownModelOf(stream, {}))}) {
            const Analysis analysis = must(analysisOf(stream, model, {}));
            for (int filter = 0; filter < filterCount; ++filter) {
                const Decisions decisions
                    = must(decisionsOf(stream, model, analysis.threshold, static_cast<Filter>(filter), {}));
                for (int second = 0; second < 600; ++second)
                    QCOMPARE(decisions.anomalous[second], analysis.reIA[second] > analysis.threshold);
                QVERIFY(decisions.anomalous[197].value() && !decisions.anomalous[180].value());
                QCOMPARE(std::ranges::fold_left(decisions.counts, 0, std::plus()), 500);
                QCOMPARE(decisions.counts.back() == 500, filter == 0);
            }
        }
    }

    void aReasonNamesTheActionsThatChanged()
    {
        Stream stream({}, 100, {}, {});
        const std::array<Curve, 3> shares{{{0.8F, 0.1F, 0.1F}, {0.1F, 0.1F, 0.8F}, {0.7F, 0.2F, 0.1F}}};
        stream.actionRow
            = [&](int second) { return std::span(shares[second >= 20 && second < 30 ? 1 : second / 60 * 2]); };
        std::vector<Moment> moments{{.span = {20s, 30s}}, {.span = {60s, 70s}}, {.span = {0s, 9s}}};
        nameActions(moments, stream, std::vector<std::string>{"reading", "yawning", "dancing"});
        QCOMPARE(moments[0].reason.at(0).text(), R"(the action went from "reading" to "dancing")");
        QVERIFY(moments[1].reason.empty() && moments[2].reason.empty());
    }

    void aClipHoldsTheMakersFramesOfItsSegment()
    {
        for (const auto& [architecture, step] : {std::pair(Architecture::i3d, 8), std::pair(Architecture::x3d, 5)}) {
            ClipCutter cutter(clipFormatOf(architecture));
            std::vector<std::vector<std::uint8_t>> clips; // each picture is its frame's number, at 25 a second
            for (int second = 0; second < 6; ++second) {
                for (const MediaTime offset : cutter.offsets())
                    cutter.add({{static_cast<std::uint8_t>((25 * second) + (offset / 40ms))}});
            }
            while (auto clip = cutter.next())
                clips.push_back(*clip);
            QCOMPARE(clips.size(), 4U);
            for (int frame = 0; frame < clipFormatOf(architecture).extent.frames; ++frame)
                QCOMPARE(clips[3].at(frame), 75 + (frame * step));
            cutter.finish();
            QCOMPARE_GE(cutter.next().value().back(), 145);
            QVERIFY(!cutter.next());
        }
    }
};

QTEST_GUILESS_MAIN(TestBounds)
#include "test_bounds.moc"
