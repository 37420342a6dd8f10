#include "tests/support/support.h"
#include "truth/consensus.h"

using namespace uproar;

namespace {

/// A letter a second: ? unwatched, n normal, A anomaly, d disputed.
std::string spelled(const std::vector<Mark>& marks)
{
    std::string letters;
    for (const Consensus second : consensusOf(marks, 8))
        letters += std::string_view("?nAd")[std::to_underlying(second)];
    return letters;
}

Mark mark(const char* assessor, MarkKind kind, MediaTime begin, MediaTime end)
{
    return {.assessor = assessor, .kind = kind, .span = {begin, end}};
}

} // namespace

class TestConsensus : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void theMajorityOfThoseWhoWatchedDecides()
    {
        using enum MarkKind;
        std::vector marks{mark("a", watched, 0s, 6s), mark("a", anomaly, 1s, 5s), mark("a", anomaly, 2s, 3s)};
        QCOMPARE(spelled(marks), "nAAAAn??");
        marks.push_back(mark("b", watched, 2s, 6s));
        QCOMPARE(spelled(marks), "nAdddn??");
        marks.push_back(mark("c", anomaly, 3s, 4s));
        marks.push_back(mark("c", watched, 4s, 100s));
        QCOMPARE(spelled(marks), "nAdAnnnn");
    }

    void aLabelMarksEverySecondItTouches()
    {
        QCOMPARE(spelled({mark("a", MarkKind::watched, 600ms, 6600ms), mark("a", MarkKind::anomaly, 2900ms, 3100ms)}),
                 "?nAAnnn?");
    }

    void aWeakLabelMakesNothingNormal()
    {
        QCOMPARE(spelled({mark("a", MarkKind::watched, 0s, 4s), mark("a", MarkKind::somewhere, 2s, 6s)}), "nndddd??");
    }

    void aWeakLabelGivesWayToAnExactOneButNotToOneWatcher()
    {
        using enum MarkKind;
        QCOMPARE(spelled({mark("a", watched, 0s, 6s), mark("a", anomaly, 2s, 3s), mark("a", somewhere, 0s, 8s)}),
                 "nnAnnn??");
        std::vector marks{mark("a", watched, 0s, 8s), mark("a", somewhere, 2s, 6s), mark("b", watched, 0s, 8s)};
        QCOMPARE(spelled(marks), "nnddddnn");
        marks.push_back(mark("b", anomaly, 3s, 4s));
        QCOMPARE(spelled(marks), "nnnAnnnn");
    }
};

QTEST_GUILESS_MAIN(TestConsensus)
#include "test_consensus.moc"
