#include "base/span_set.h"
#include "base/statistics.h"
#include "tests/support/support.h"

#include <random>

using namespace uproar;

class TestBase : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void argumentsAreNotFilledInAgain() { QCOMPARE(message("%1 and %2, 5%", "%2", 7).text(), "%2 and 7, 5%"); }

    void anExcerptIsOneLineOfWholeCharacters()
    {
        QCOMPARE(excerpt("a\nb"), "a b");
        const QString cut = QString::fromStdString(excerpt("a" + QString(40, u'哈').toStdString()));
        QCOMPARE(cut, u'a' + QString(16, u'哈') + u'…');
    }

    void timesReadLikeAClock()
    {
        QCOMPARE(clockText(187s), "3:07");
        QCOMPARE(clockText(100h + 7s), "100:00:07");
        QCOMPARE(clockText(-1250ms, Precision::milliseconds), "-0:01.250");
    }

    void unitedSpansCoverTheSameSeconds()
    {
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round) {
            std::vector<TimeSpan> spans;
            std::array<bool, 60> covered{};
            for (int count = 0; count < 6; ++count) {
                const auto first = random() % 50;
                const auto length = random() % 10;
                spans.push_back({std::chrono::seconds(first), std::chrono::seconds(first + length)});
                std::fill_n(covered.begin() + first, length, true);
            }
            QCOMPARE(coveredTime(spans), std::chrono::seconds(std::ranges::count(covered, true)));
        }
    }

    void smoothingKeepsALevelAndMovesAPeakBack()
    {
        Curve level(50, 2);
        level[10] = undefined;
        for (const float value : smoothed(level, 3, 5, 7))
            QCOMPARE(value, 2.0F);
        Curve spike(200);
        spike[100] = 1;
        const Curve moved = smoothed(spike, 4, 4, 15);
        QCOMPARE(std::ranges::max_element(moved) - moved.begin(), 85);
        QCOMPARE(quantile(Curve{3, undefined, 1, 2}, 0.5), 2.0F);
    }
};

QTEST_GUILESS_MAIN(TestBase)
#include "test_base.moc"
