#include "learn/lesson.h"

#include "base/span_set.h"
#include "detect/normal.h"

namespace uproar {

Lesson Lesson::within(std::span<const TimeSpan> spans) const
{
    Lesson part = *this;
    for (const TimeSpan rest : without({{whole()}}, spans)) {
        for (Labelling* labelling : {&part.teaching, &part.truth})
            std::fill(labelling->begin() + secondOf(rest.begin), labelling->begin() + secondsIn(rest.end),
                      Consensus::disputed);
        std::erase_if(part.somewhere, [rest](TimeSpan span) { return span.overlaps(rest); });
    }
    return part;
}

void Lesson::withholdSharedTime(const Lesson& other, int offsetSeconds)
{
    const int end = static_cast<int>(std::min(std::ssize(truth), std::ssize(other.truth) - offsetSeconds));
    for (int second = std::max(0, -offsetSeconds); second < end; ++second) {
        if (other.teaching[second + offsetSeconds] != Consensus::unwatched && teaching[second] != Consensus::unwatched)
            teaching[second] = Consensus::disputed;
        if (isKnown(other.truth[second + offsetSeconds]) && isKnown(truth[second]))
            truth[second] = Consensus::disputed;
    }
    const std::chrono::seconds offset(offsetSeconds);
    std::erase_if(somewhere, [&](TimeSpan span) {
        return std::ranges::any_of(
            other.somewhere, [&](TimeSpan known) { return known.overlaps({span.begin + offset, span.end + offset}); });
    });
}

bool hasBothKinds(std::span<const Consensus> labelling)
{
    return std::ranges::contains(labelling, Consensus::anomaly) && std::ranges::contains(labelling, Consensus::normal);
}

std::vector<Scored> scoredIn(const Curve& score, const Labelling& labelling, TimeSpan span, int groupSeconds)
{
    std::vector<Scored> seconds;
    for (int second = secondOf(span.begin); second < secondsIn(span.end); ++second) {
        if (isKnown(labelling[second]))
            seconds.push_back({second < std::ssize(score) ? score[second] : undefined,
                               labelling[second] == Consensus::anomaly, second / groupSeconds});
    }
    return ranked(std::move(seconds));
}

TrainingSet normalSetOf(std::span<const Lesson> lessons, int delaySeconds, bool flips, const Job& job)
{
    std::vector<std::vector<int>> normal;
    double total = 1;
    for (const Lesson& lesson : lessons) {
        std::vector<Judgement> judgements;
        for (const Consensus second : lesson.teaching) {
            const Judgement judged = second == Consensus::normal ? Judgement::normal : Judgement::suspect;
            judgements.push_back(second == Consensus::unwatched ? Judgement::none : judged);
        }
        normal.push_back(normalSeconds(judgements, lesson.stream->audience.excitement, delaySeconds));
        total += static_cast<double>(normal.back().size());
    }

    TrainingSet set;
    for (std::size_t index = 0; index < lessons.size() && !job.isCancelled(); ++index) {
        const Stream& stream = *lessons[index].stream;
        const bool isDoubled = flips && !stream.mirroredActionRow(0).empty();
        const int budget
            = static_cast<int>(TrainingSet::mostSegments * static_cast<double>(normal[index].size()) / total)
            / (isDoubled ? 2 : 1);
        set.add(stream.reader(), normal[index], budget);
        const auto readFlipped = [&](int first, int count) {
            Segments segments;
            for (int second = first; second < first + count; ++second)
                segments.append(stream.mirroredActionRow(second), stream.audienceRow(second));
            return segments;
        };
        if (isDoubled)
            set.add(readFlipped, normal[index], budget);
    }
    set.rebalance();
    return set;
}

Detection detectionOf(Analysis analysis)
{
    Detection detection{std::move(analysis.score), {}};
    for (const Moment& moment : analysis.moments) {
        if (moment.kind <= MomentKind::picture)
            detection.flagged.push_back(moment.span);
    }
    std::ranges::sort(detection.flagged);
    return detection;
}

} // namespace uproar
