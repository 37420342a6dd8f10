#include "tests/support/support.h"
#include "truth/agreement.h"
#include "truth/disagreements.h"
#include "truth/study.h"

#include <random>

using namespace uproar;

namespace {

using Spans = std::vector<std::pair<int, int>>;

void rate(std::vector<Mark>& marks, const std::string& assessor, int watchedUntil, const Spans& labels,
          const std::string& recording = "r")
{
    marks.push_back(
        {.recording = recording, .assessor = assessor, .kind = MarkKind::watched, .span = {0s, watchedUntil * 1s}});
    for (const auto& [begin, end] : labels)
        marks.push_back({.recording = recording, .assessor = assessor, .span = {begin * 1s, end * 1s}});
}

std::vector<Mark> fiveRaters(int thirdStopsAt = 60)
{
    std::vector<Mark> marks;
    rate(marks, "R1", 60, {{10, 20}, {40, 45}});
    rate(marks, "R2", 60, {{12, 20}, {41, 46}});
    rate(marks, "R3", thirdStopsAt, {{10, 18}});
    rate(marks, "R4", 60, {{11, 22}, {40, 44}, {52, 55}});
    rate(marks, "R5", 60, {{9, 19}, {42, 45}});
    return marks;
}

template <class Value>
QString digits(const Value& figure)
{
    return figure ? QString::number(*figure, 'f', 6) : u"undefined"_s;
}

Spans anomaliesBy(std::span<const Mark> marks, const char* rule)
{
    Spans spans;
    for (const Mark& mark : consensusMarks(marks, must(VoteRule::parse(rule)), 1s, "all")) {
        if (mark.kind == MarkKind::anomaly)
            spans.emplace_back(secondOf(mark.span.begin), secondOf(mark.span.end));
    }
    return spans;
}

} // namespace

class TestAgreement : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void cohenMatchesTheGrantExample() { QCOMPARE(digits(PairTable{{{{20, 5}, {10, 15}}}}.cohen()), u"0.400000"); }

    /// Fourteen raters, ten items and five categories, published as 0.2099.
    void fleissMatchesThePublishedValue()
    {
        Tally tally;
        for (const std::vector<int>& counts : std::vector<std::vector<int>>{{0, 0, 0, 0, 14},
                                                                            {0, 2, 6, 4, 2},
                                                                            {0, 0, 3, 5, 6},
                                                                            {0, 3, 9, 2, 0},
                                                                            {2, 2, 8, 1, 1},
                                                                            {7, 7, 0, 0, 0},
                                                                            {3, 2, 6, 3, 0},
                                                                            {2, 5, 3, 2, 2},
                                                                            {6, 5, 2, 1, 0},
                                                                            {0, 2, 2, 3, 7}}) {
            std::vector<int> values;
            for (int value = 0; value < 5; ++value)
                values.insert(values.end(), counts[value], value);
            tally.add(values);
        }
        QCOMPARE(digits(std::optional(tally.observed())), u"0.378022");
        QCOMPARE(digits(tally.fleiss()), u"0.209931");
    }

    /// From Krippendorff, "Computing Krippendorff's Alpha-Reliability" (2011).
    void alphaMatchesThePublishedValue()
    {
        const std::array<std::string_view, 4> raters{"123321412...", "1233224125.3", ".3332342251.", "12332441251."};
        Tally tally;
        for (std::size_t item = 0; item < 12; ++item) {
            std::array<int, 4> values{};
            std::ranges::transform(raters, values.begin(),
                                   [&](std::string_view row) { return row[item] == '.' ? -1 : row[item] - '1'; });
            tally.add(values);
        }
        QCOMPARE(*tally.alpha(), 113.0 / 152);
    }

    void spansGiveTheWorkedFigures()
    {
        const Agreement agreement = must(agreementOf(fiveRaters(), {}));
        QCOMPARE(digits(agreement.headline.fleiss), u"0.644481");
        QCOMPARE(digits(agreement.headline.alpha), u"0.645667");
        QCOMPARE(digits(agreement.pairs.at(0).kappa), u"0.813953");
        QCOMPARE(anomaliesBy(fiveRaters(), "3"), (Spans{{10, 20}, {41, 45}}));
        QCOMPARE(digits(must(agreementOf(fiveRaters(30), {})).headline.alpha), u"0.696738");
    }

    void aGlanceMakesNobodyARater()
    {
        std::vector<Mark> marks = fiveRaters();
        rate(marks, "the lead", 2, {});
        QCOMPARE(digits(must(agreementOf(withoutGlances(marks), {})).headline.fleiss), u"0.644481");
    }

    void rareEventsDoNotPassForAgreement()
    {
        std::vector<Mark> marks;
        rate(marks, "a", 14'400, {{60, 120}});
        rate(marks, "b", 14'400, {{600, 660}});
        const Agreement agreement = must(agreementOf(marks, {}));
        QCOMPARE(digits(agreement.pairs.at(0).kappa), u"-0.004184");
        QCOMPARE(QString::number(agreement.headline.observed, 'f', 4), u"0.9917");
    }

    void whatIsUndefinedSaysWhy()
    {
        const auto reason
            = [](const std::vector<Mark>& marks) { return must(agreementOf(marks, {})).headline.alpha.error().text(); };
        std::vector<Mark> marks;
        QVERIFY(reason(marks).contains("at least two"));
        rate(marks, "a", 60, {}, "one");
        rate(marks, "b", 60, {}, "two");
        QVERIFY(reason(marks).contains("no time has been watched by two"));
        rate(marks, "a", 60, {}, "two");
        QVERIFY(reason(marks).contains("nothing was marked"));
        rate(marks, "a", 60, {{0, 60}}, "two");
        rate(marks, "b", 60, {{0, 60}}, "two");
        QVERIFY(reason(marks).contains("all of the shared time"));
        QVERIFY(must(agreementOf(fiveRaters(), {})).interval.error().text().contains("10 blocks"));
    }

    void eventsPairOnceAndOnlyWhereBothWatched()
    {
        std::vector<Mark> marks;
        rate(marks, "a", 300, {{10, 11}, {13, 14}, {100, 101}, {250, 251}});
        rate(marks, "b", 200, {{12, 30}, {106, 107}});
        const EventMatch events = must(agreementOf(marks, {})).events;
        QCOMPARE(std::pair(events.matched, events.unmatched), std::pair(1, 3));
        QCOMPARE(must(agreementOf(marks, {.tolerance = 6s})).events.matched, 2);
    }

    void someoneWhoMarksTheEruptionShowsAsLateAndTheModelChangesNothing()
    {
        std::vector<Mark> marks;
        for (const auto& [name, late] : {std::pair("a", 0), {"b", 1}, {"c", -1}, {"d", 15}})
            rate(marks, name, 900, {{100 + late, 105 + late}, {300 + late, 305 + late}, {700 + late, 705 + late}});
        const Agreement agreement = must(agreementOf(marks, {}, {{"r", {{{0s, 900s}}, {{98s, 105s}}}}}));
        QCOMPARE(*agreement.rater("d").offset, 15.0);
        QCOMPARE(*agreement.rater("a").offset, -1.0);
        QCOMPARE(*agreement.rater({}).offset, -2.5);
        QCOMPARE(agreement.pairs.size(), 10U);
        const Agreement people = must(agreementOf(marks, {}));
        QCOMPARE(*agreement.headline.alpha, *people.headline.alpha);
        QCOMPARE(*agreement.rater("a").meanKappa, *people.rater("a").meanKappa);
    }

    /// Synthetic studies of three hours, against the alpha of a very long one.
    void theIntervalCoversTheTrueValueAboutAsOftenAsItSays()
    {
        std::mt19937 random(1);
        const auto study = [&](int hours) {
            std::vector<Mark> marks;
            std::array<Spans, 3> labels;
            for (int time = 5; time < (hours * 3600) - 30; time += 25 + static_cast<int>(random() % 200)) {
                for (Spans& own : labels) {
                    if (random() % 4 != 0)
                        own.emplace_back(time + (random() % 3), time + 5 + (random() % 12));
                }
            }
            for (int rater = 0; rater < 3; ++rater)
                rate(marks, std::to_string(rater), hours * 3600, labels[rater]);
            return must(agreementOf(marks, {}));
        };
        const double truth = *study(1000).headline.alpha;
        int covered = 0;
        for (int count = 0; count < 200; ++count) {
            const Interval interval = *study(3).interval;
            covered += int{interval.low <= truth && truth <= interval.high};
        }
        qInfo("covered in %d of 200", covered);
        QVERIFY(covered >= 178 && covered <= 198);
    }

    void eachVoteRuleCountsThoseWhoWatched()
    {
        QCOMPARE(anomaliesBy(fiveRaters(), "all"), (Spans{{12, 18}}));
        QCOMPARE(anomaliesBy(fiveRaters(30), "all"), (Spans{{12, 18}, {42, 44}}));
        QCOMPARE(anomaliesBy(fiveRaters(), "any"), (Spans{{9, 22}, {40, 46}, {52, 55}}));
        QCOMPARE(vote(std::array{opinion::anomaly, opinion::anomaly, opinion::unwatched}, must(VoteRule::parse("3"))),
                 Consensus::disputed);
        QVERIFY(!VoteRule::parse("0") && !VoteRule::parse("most") && !VoteRule::parse(""));
    }

    void aRulingSettlesADisagreementAndLeavesAgreementAlone()
    {
        std::vector<Mark> marks = fiveRaters();
        const std::vector<Disagreement> open = disagreementsIn(marks, 5s);
        QCOMPARE(open.size(), 2U); // around the first event, only the edges differ, and by little
        QCOMPARE(open[0].core, TimeSpan(40s, 45s));
        QCOMPARE(open[0].passed, std::vector<std::string>{"R3"});
        QCOMPARE(open[1].marked, std::vector<std::string>{"R4"});
        QCOMPARE(disagreementsIn(marks, 2s).size(), 3U);

        marks.push_back({.recording = "r", .kind = MarkKind::watched, .span = open[0].span, .isRuling = true});
        marks.push_back({.recording = "r", .span = open[1].span, .isRuling = true});
        QCOMPARE(disagreementsIn(marks, 5s).at(0).ruling, Disagreement::Ruling::normal);
        QCOMPARE(anomaliesBy(marks, "majority"), (Spans{{10, 20}, {52, 55}}));
        QCOMPARE(consensusTrack(marks, {}, 25s).at(1),
                 (Run{{25s, 50s}, std::to_underlying(Consensus::normal)})); // however large the bin
        QCOMPARE(digits(must(agreementOf(marks, {})).headline.alpha), u"0.645667");
    }
};

QTEST_GUILESS_MAIN(TestAgreement)
#include "test_agreement.moc"
