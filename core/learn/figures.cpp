#include "learn/figures.h"

#include "base/span_set.h"

namespace uproar {
namespace {

constexpr int blockSeconds = 300;

TimeSpan widened(TimeSpan span)
{
    return {span.begin - alarmTolerance, span.end + alarmTolerance};
}

template <class Values>
auto partOf(const Values& values, TimeSpan span)
{
    const auto at
        = [&](int second) { return values.begin() + std::clamp<std::ptrdiff_t>(second, 0, std::ssize(values)); };
    return std::span(at(secondOf(span.begin)), at(secondsIn(span.end)));
}

std::vector<TimeSpan> missesOf(const Lesson& lesson, const Detection& detection)
{
    const std::vector<TimeSpan> flagged = united(detection.flagged);
    std::vector<TimeSpan> events = eventsIn(lesson.truth);
    std::erase_if(events, [&](TimeSpan event) { return !overlapping(flagged, widened(event)).empty(); });
    return events;
}

std::vector<TimeSpan> falseAlarmsOf(const Lesson& lesson, const Detection& detection)
{
    std::vector<TimeSpan> alarms = detection.flagged;
    std::erase_if(alarms, [&](TimeSpan alarm) {
        const auto around = partOf(lesson.truth, widened(alarm));
        return std::ranges::contains(around, Consensus::anomaly) || std::ranges::contains(around, Consensus::disputed)
            || 2 * std::ranges::count(around, Consensus::normal) < std::ssize(around);
    });
    return alarms;
}

/// Sums from which the four figures follow.
struct FigureSums {
    std::array<double, 4> sums{};
    std::array<double, 4> bases{};

    enum Figure { auroc, precision, recall, alarms };

    void add(Figure figure, double sum, double base)
    {
        sums[figure] += sum;
        bases[figure] += base;
    }

    void add(const FigureSums& other, double times = 1)
    {
        for (const Figure figure : {auroc, precision, recall, alarms})
            add(figure, times * other.sums[figure], times * other.bases[figure]);
    }

    [[nodiscard]] double valueOf(std::size_t figure) const
    {
        return bases[figure] > 0 ? sums[figure] / bases[figure] : undefined;
    }
};

/// One detector on one recording.
struct Outcome {
    Outcome(const Lesson& lesson, const Detection& detection)
        : seconds(scoredIn(detection.score, lesson.truth, lesson.whole(), blockSeconds))
        , blocks(static_cast<std::size_t>(lesson.stream->seconds / blockSeconds) + 1)
    {
        const auto blockOf
            = [this](TimeSpan span) -> FigureSums& { return blocks[secondOf(span.begin) / blockSeconds]; };
        for (const TimeSpan event : eventsIn(lesson.truth))
            blockOf(event).add(FigureSums::recall, 1, 1);
        for (const TimeSpan miss : missesOf(lesson, detection))
            blockOf(miss).add(FigureSums::recall, -1, 0);
        for (const TimeSpan alarm : falseAlarmsOf(lesson, detection))
            blockOf(alarm).add(FigureSums::alarms, 1, 0);
        for (const Scored& second : seconds)
            blocks[second.group].add(FigureSums::alarms, 0, 1.0 / 3600);
        for (std::size_t block = 0; block < blocks.size(); ++block) {
            if (blocks[block].bases[FigureSums::alarms] > 0)
                judged.push_back(block);
        }
        whole = tallyWith(std::vector<double>(blocks.size(), 1));
    }

    [[nodiscard]] FigureSums tallyWith(std::span<const double> weights) const
    {
        FigureSums tally;
        for (std::size_t block = 0; block < blocks.size(); ++block)
            tally.add(blocks[block], weights[block]);
        if (const Ranking ranking(seconds, weights); ranking.hasBothKinds()) {
            const double judgedHours = tally.bases[FigureSums::alarms];
            tally.add(FigureSums::auroc, judgedHours * ranking.auroc(), judgedHours);
            tally.add(FigureSums::precision, judgedHours * ranking.averagePrecision(), judgedHours);
        }
        return tally;
    }

    [[nodiscard]] FigureSums resampled(std::mt19937& random) const
    {
        std::vector<double> weights(blocks.size());
        for (std::size_t draw = 0; draw < judged.size(); ++draw)
            ++weights[judged[random() % judged.size()]];
        return tallyWith(weights);
    }

    std::vector<Scored> seconds;
    std::vector<FigureSums> blocks;
    std::vector<std::size_t> judged; // the blocks of which something is known
    FigureSums whole;
};

std::array<Estimate, 4> estimatesOf(std::span<const Outcome> outcomes)
{
    FigureSums all;
    std::size_t blocks = 0;
    for (const Outcome& outcome : outcomes) {
        all.add(outcome.whole);
        blocks += outcome.judged.size();
    }
    const bool isByRecording = outcomes.size() >= fewestToResample;
    std::mt19937 random(1);
    std::array<Curve, 4> draws;
    for (int draw = 0; draw < (isByRecording ? 2000 : 300) && blocks >= fewestToResample; ++draw) {
        FigureSums tally;
        for (const Outcome& outcome : outcomes)
            tally.add(isByRecording ? outcomes[random() % outcomes.size()].whole : outcome.resampled(random));
        for (std::size_t figure = 0; figure < draws.size(); ++figure)
            draws[figure].push_back(static_cast<float>(tally.valueOf(figure)));
    }
    std::array<Estimate, 4> estimates;
    for (std::size_t figure = 0; figure < draws.size(); ++figure) {
        estimates[figure].value = all.valueOf(figure);
        if (!draws[figure].empty() && all.bases[figure] > 0)
            estimates[figure] = {all.valueOf(figure), quantile(draws[figure], 0.025), quantile(draws[figure], 0.975)};
    }
    return estimates;
}

} // namespace

DetectorFigures figuresOf(std::string name, std::span<const Lesson> judges, const Detections& detections)
{
    std::vector<Outcome> outcomes;
    std::vector<double> roc(curveSteps + 1);
    std::vector<double> precision(curveSteps + 1);
    double totalSeconds = 0;
    for (const Lesson& lesson : judges) {
        const Ranking ranking(outcomes.emplace_back(lesson, detections.at(lesson.recording)).seconds);
        if (!ranking.hasBothKinds())
            continue;
        const double judgedSeconds = countJudgedSeconds(lesson.truth);
        totalSeconds += judgedSeconds;
        const auto intoMean
            = [&](double mean, double value) { return std::lerp(mean, value, judgedSeconds / totalSeconds); };
        std::ranges::transform(roc, ranking.rocCurve(curveSteps), roc.begin(), intoMean);
        std::ranges::transform(precision, ranking.precisionCurve(curveSteps), precision.begin(), intoMean);
    }
    const auto [auroc, averagePrecision, recall, alarms] = estimatesOf(outcomes);
    return {std::move(name), auroc, averagePrecision, recall, alarms, roc, precision};
}

void findMistakes(Evaluation& evaluation, std::span<const Lesson> judges, const Detections& detections)
{
    for (const Lesson& lesson : judges) {
        const Detection& detection = detections.at(lesson.recording);
        const auto mistakeAt = [&](TimeSpan span) {
            return Mistake{lesson.recording, span, quantile(partOf(detection.score, span), 1)};
        };
        std::ranges::transform(missesOf(lesson, detection), std::back_inserter(evaluation.misses), mistakeAt);
        std::ranges::transform(falseAlarmsOf(lesson, detection), std::back_inserter(evaluation.falseAlarms), mistakeAt);
    }
    constexpr std::size_t mostListed = 20;
    std::ranges::stable_sort(evaluation.misses, std::less(), &Mistake::score);
    std::ranges::stable_sort(evaluation.falseAlarms, std::greater(), &Mistake::score);
    for (std::vector<Mistake>* list : {&evaluation.misses, &evaluation.falseAlarms})
        list->resize(std::min(list->size(), mostListed));
}

std::vector<TimeSpan> peaksOf(const Curve& score, const Detection& like)
{
    std::vector<TimeSpan> peaks;
    if (like.flagged.empty())
        return peaks;
    const int length = std::max(1, secondsIn(coveredTime(like.flagged) / std::ssize(like.flagged)));
    const int seconds = static_cast<int>(score.size());
    std::vector<Scored> candidates(score.size());
    for (int second = 0; second < seconds; ++second)
        candidates[second] = {.score = score[second], .group = second};
    std::vector<bool> taken(score.size());
    for (const Scored& candidate : ranked(std::move(candidates))) {
        const int peak = candidate.group;
        if (taken[peak] || std::isnan(score[peak]) || peaks.size() == like.flagged.size())
            continue;
        std::fill(taken.begin() + std::max(0, peak - (2 * length)),
                  taken.begin() + std::min(seconds, peak + (2 * length)), true);
        const int first = std::max(0, peak - (length / 2));
        peaks.push_back({std::chrono::seconds(first), std::chrono::seconds(std::min(seconds, first + length))});
    }
    return peaks;
}

} // namespace uproar
