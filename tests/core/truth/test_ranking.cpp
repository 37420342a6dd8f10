#include "tests/support/support.h"
#include "truth/consensus.h"
#include "truth/ranking.h"

#include <random>

using namespace uproar;

class TestRanking : public QObject {
    Q_OBJECT
private Q_SLOTS:
    /// The example in scikit-learn's manual.
    void figuresMatchPublishedOnes()
    {
        const Ranking ranking(ranked({{0.1F, false}, {0.4F, false}, {0.35F, true}, {0.8F, true}}));
        QCOMPARE(ranking.auroc(), 0.75);
        QCOMPARE(ranking.averagePrecision(), 5.0 / 6);
        QCOMPARE(ranking.bestThreshold(), 0.35F);
        QCOMPARE(ranking.rocCurve(2), (std::vector{0.5, 1.0, 1.0}));
        QCOMPARE(ranking.precisionCurve(2), (std::vector{1.0, 1.0, 2.0 / 3}));
    }

    void aurocIsTheShareOfPairsInOrderAndAWeightIsACopy()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 50; ++round) {
            std::vector<Scored> seconds{{NAN, true}, {3, false}};
            for (int index = 0; index < 40; ++index)
                seconds.push_back({static_cast<float>(random() % 8), random() % 3 == 0, index % 3});
            const std::array weights{1.0, 0.0, 2.0};
            std::vector<Scored> copies;
            for (const Scored& second : ranked(seconds))
                copies.insert(copies.end(), static_cast<std::size_t>(weights[second.group]), second);
            double inOrder = 0;
            double pairs = 0;
            for (const Scored& a : copies) {
                for (const Scored& b : copies) {
                    pairs += int{a.isAnomaly && !b.isAnomaly};
                    inOrder
                        += a.isAnomaly && !b.isAnomaly ? (int{a.score > b.score} + int{a.score >= b.score}) / 2.0 : 0;
                }
            }
            QCOMPARE(Ranking(ranked(seconds), weights).auroc(), inOrder / pairs);
            QCOMPARE(Ranking(ranked(seconds), weights).averagePrecision(), Ranking(copies).averagePrecision());
        }
    }

    /// Darwin's maize, for which Fisher counted 863 of the 32,768 patterns of signs.
    void thePairedTestMatchesFishers()
    {
        QCOMPARE(pairedTest(std::vector<double>{49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48}),
                 863.0 / 32768);
        QCOMPARE(pairedTest(std::vector<double>(30, 0)), 1.0);
        QCOMPARE(pairedTest({}), 1.0);
        QCOMPARE_LT(pairedTest(std::vector<double>(30, 0.01)), 0.001);
    }

    void assistedMarksTeachWhateverTheVoteRule()
    {
        const std::vector<Mark> marks{{"1", "r", "Ann", MarkKind::watched, {0s, 4s}},
                                      {"2", "r", "Bo", MarkKind::anomaly, {6s, 8s}, {}, {}, false}};
        using enum Consensus;
        QCOMPARE(teachingOf(marks, 9, {VoteRule::Kind::atLeast, 2}),
                 (Labelling{normal, normal, normal, normal, unwatched, unwatched, anomaly, anomaly, unwatched}));
    }
};

QTEST_GUILESS_MAIN(TestRanking)
#include "test_ranking.moc"
