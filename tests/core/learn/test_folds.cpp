#include "learn/figures.h"
#include "learn/trial.h"
#include "tests/support/support.h"

using namespace uproar;

namespace {

/// All watched, with an event of 10 s in each five minutes.
Lesson lessonOf(const std::string& name, int events, const std::string& channel = {})
{
    Labelling truth(300 * static_cast<std::size_t>(std::max(events, 1)), Consensus::normal);
    for (int event = 0; event < events; ++event)
        std::fill_n(truth.begin() + (300 * event) + 100, 10, Consensus::anomaly);
    return {name, channel, std::make_shared<Stream>(Chat(), static_cast<int>(truth.size()), Listening(), Job()), truth,
            truth};
}

Detection noisy(const Lesson& lesson, float signal, std::mt19937& random)
{
    Detection detection;
    for (const Consensus second : lesson.truth)
        detection.score.push_back(std::normal_distribution<float>(second == Consensus::anomaly ? signal : 0)(random));
    return detection;
}

} // namespace

class TestFolds : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void noFoldIsTaughtWhatItTests()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round) {
            std::vector<Lesson> lessons(1 + (random() % 7));
            for (int index = 0; Lesson& lesson : lessons)
                lesson
                    = lessonOf(std::to_string(index++), static_cast<int>(random() % 5), std::string(random() % 3, 'c'));
            const bool byChannel = round % 2 == 0;
            std::map<std::string, MediaTime> tested;
            for (const Fold& fold : foldsOf(lessons, {}, 2 + static_cast<int>(random() % 4), byChannel)) {
                QVERIFY(std::ranges::any_of(fold.taught, hasBothKinds, &Lesson::teaching));
                for (const auto& [lesson, span] : fold.tested) {
                    tested[lesson.recording] += span.length();
                    for (const Lesson& taught : fold.taught) {
                        QVERIFY(!byChannel || span != lesson.whole() || lesson.channel.empty()
                                || taught.channel != lesson.channel);
                        if (taught.recording == lesson.recording)
                            QVERIFY(scoredIn({}, taught.teaching, span).empty()
                                    && scoredIn({}, taught.truth, span).empty());
                    }
                }
            }
            for (const Lesson& lesson : lessons)
                QVERIFY(tested.empty() || !hasBothKinds(lesson.truth)
                        || tested[lesson.recording] == lesson.whole().length());
        }
    }

    void anEqualModelSeldomPassesAndABetterOneDoes()
    {
        std::mt19937 random(1);
        for (const int count : {1, 3, 10}) {
            int lucky = 0;
            int found = 0;
            for (int round = 0; round < 100; ++round) {
                std::vector<Lesson> lessons;
                std::array<Detections, 3> sides;
                for (int index = 0; index < count; ++index) {
                    const Lesson& lesson = lessons.emplace_back(lessonOf(std::to_string(index), 10));
                    for (std::size_t side = 0; side < sides.size(); ++side)
                        sides[side][lesson.recording] = noisy(lesson, side == 2 ? 2 : 1, random);
                }
                lucky += int{compare(lessons, sides[0], sides[1]).isBetter()};
                found += int{compare(lessons, sides[0], sides[2]).isBetter()};
            }
            QCOMPARE_LE(lucky, 10);
            QCOMPARE_GE(found, 95);
        }
    }

    void copiesOfABroadcastStayInOneFold()
    {
        std::vector<Lesson> judges{lessonOf("a", 3), lessonOf("a again", 3), lessonOf("b", 3), lessonOf("c", 3)};
        std::vector<Lesson> others{lessonOf("b again", 3)};
        judges[1].original = "a";
        others[0].original = "b";
        const std::vector<Fold> folds = foldsOf(judges, others, 5);
        QCOMPARE(folds.size(), 3U);
        for (const Fold& fold : folds) {
            for (const Fold::Part& part : fold.tested)
                QVERIFY(!std::ranges::contains(fold.taught, part.lesson.getBroadcastId(), &Lesson::getBroadcastId));
        }
    }

    void twelveJudgedSecondsBarelyCount()
    {
        std::mt19937 random(1);
        std::vector<Lesson> lessons;
        Detections before;
        Detections after;
        for (int index = 0; index < 9; ++index) {
            const Lesson& lesson = lessons.emplace_back(lessonOf(std::to_string(index), 10));
            before[lesson.recording] = noisy(lesson, 1, random);
            after[lesson.recording] = noisy(lesson, 2, random);
        }
        const Trial expectedTrial = compare(lessons, before, after);
        const DetectorFigures expectedFigures = figuresOf({}, lessons, after);

        const Lesson& glance = lessons.emplace_back(lessonOf("glance", 1).within({{{96s, 108s}}}));
        before["glance"] = noisy(glance, 9, random);
        after["glance"] = noisy(glance, -9, random);
        const Trial trial = compare(lessons, before, after);
        QCOMPARE(trial.pairs, expectedTrial.pairs);
        QCOMPARE(trial.chance, expectedTrial.chance);
        QCOMPARE_LT(std::abs(trial.before - expectedTrial.before), 0.001);
        const DetectorFigures figures = figuresOf({}, lessons, after);
        QCOMPARE_LT(std::abs(figures.auroc.value - expectedFigures.auroc.value), 0.001);
        QCOMPARE_LT(std::abs(figures.roc[50] - expectedFigures.roc[50]), 0.001);
    }

    void theIntervalHoldsTheTrueAuroc()
    {
        std::mt19937 random(2);
        const double truth = std::erfc(-0.5) / 2; // of two normal distributions that lie one deviation apart
        for (const int count : {1, 12}) {
            int held = 0;
            for (int round = 0; round < 60; ++round) {
                std::vector<Lesson> lessons;
                Detections detections;
                for (int index = 0; index < count; ++index) {
                    const Lesson& lesson = lessons.emplace_back(lessonOf(std::to_string(index), 12 / count));
                    detections[lesson.recording] = noisy(lesson, 1, random);
                }
                const Estimate auroc = figuresOf({}, lessons, detections).auroc;
                held += int{auroc.low < truth && truth < auroc.high};
            }
            QCOMPARE_GE(held, 50);
        }
    }

    void alarmsInUnwatchedTimeAreNotFalse()
    {
        Lesson lesson = lessonOf("r", 4);
        std::fill(lesson.truth.begin() + 900, lesson.truth.end(), Consensus::unwatched);
        const Detections detections{
            {"r", {Curve(1200, 1), {{112s, 120s}, {200s, 210s}, {405s, 420s}, {1100s, 1110s}}}}};
        const DetectorFigures figures = figuresOf({}, {&lesson, 1}, detections);
        QCOMPARE(figures.eventRecall.value, 2.0 / 3);
        QCOMPARE(std::lround(figures.falseAlarms.value), 4); // one in a quarter of an hour
        Evaluation evaluation;
        findMistakes(evaluation, {&lesson, 1}, detections);
        QCOMPARE(evaluation.misses.at(0).span, TimeSpan(700s, 710s));
        QCOMPARE(evaluation.falseAlarms.size(), 1U);
    }
};

QTEST_GUILESS_MAIN(TestFolds)
#include "test_folds.moc"
