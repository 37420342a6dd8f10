#include "learn/folds.h"

#include "base/span_set.h"

namespace uproar {
namespace {

std::vector<Fold> blockFolds(const Lesson& lesson, std::span<const Lesson> others, int count)
{
    constexpr std::chrono::seconds margin{60}; // the chat's answer to a label must not cross into another fold
    const std::vector<TimeSpan> blocks = blocksOf(lesson.truth, count);
    std::vector<Fold> folds;
    for (const TimeSpan block : blocks.size() > 1 ? blocks : std::vector<TimeSpan>()) {
        Fold& fold = folds.emplace_back(foldOf(others, {}));
        std::erase_if(fold.taught,
                      [&](const Lesson& other) { return other.getBroadcastId() == lesson.getBroadcastId(); });
        fold.taught.push_back(
            lesson.within(without({{lesson.whole()}}, {{{block.begin - margin, block.end + margin}}})));
        fold.tested.push_back({lesson, block});
    }
    return folds;
}

} // namespace

std::vector<TimeSpan> blocksOf(const Labelling& truth, int count)
{
    const std::vector<TimeSpan> events = eventsIn(truth);
    const std::size_t blocks = std::min(static_cast<std::size_t>(count), events.size());
    std::vector<TimeSpan> spans{{}};
    for (std::size_t block = 1; block < blocks; ++block) {
        const std::size_t next = block * events.size() / blocks;
        spans.back().end = std::chrono::seconds(secondOf((events[next - 1].end + events[next].begin) / 2));
        spans.push_back({spans.back().end, {}});
    }
    spans.back().end = std::chrono::seconds(truth.size());
    return spans;
}

Fold foldOf(std::span<const Lesson> taught, std::span<const Lesson> tested)
{
    Fold fold{{taught.begin(), taught.end()}, {}};
    for (const Lesson& lesson : tested)
        fold.tested.push_back({lesson, lesson.whole()});
    return fold;
}

std::vector<Fold> foldsOf(std::span<const Lesson> judges, std::span<const Lesson> others, int count, bool byChannel)
{
    const auto groupOf = [byChannel](const Lesson& lesson) {
        return byChannel && !lesson.channel.empty() ? "channel " + lesson.channel : lesson.getBroadcastId();
    };
    std::vector<Lesson> ordered(judges.begin(), judges.end());
    const auto eventless = std::ranges::stable_partition(ordered, hasBothKinds, &Lesson::truth);
    const auto isCopyOfFirst
        = [&](const Lesson& lesson) { return lesson.getBroadcastId() == ordered.front().getBroadcastId(); };
    if (eventless.begin() != ordered.begin() && std::all_of(ordered.begin(), eventless.begin(), isCopyOfFirst)) {
        std::vector<Lesson> rest(eventless.begin(), eventless.end());
        rest.append_range(others);
        return blockFolds(ordered.front(), rest, count);
    }

    std::map<std::string, std::size_t> turns; // the groups with anomalies come first, so that every fold gets one
    std::size_t eventful = 0;
    for (const Lesson& lesson : ordered) {
        turns.try_emplace(groupOf(lesson), turns.size());
        eventful = hasBothKinds(lesson.truth) ? turns.size() : eventful;
    }
    std::vector<Fold> folds(eventful > 1 ? std::min(static_cast<std::size_t>(count), eventful) : 0, foldOf(others, {}));
    for (const Lesson& lesson : ordered) {
        for (std::size_t index = 0; index < folds.size(); ++index) {
            if (turns[groupOf(lesson)] % folds.size() == index)
                folds[index].tested.push_back({lesson, lesson.whole()});
            else
                folds[index].taught.push_back(lesson);
        }
    }
    for (Fold& fold : folds) {
        std::erase_if(fold.taught, [&](const Lesson& taught) {
            return std::ranges::any_of(fold.tested, [&](const Fold::Part& part) {
                return part.lesson.getBroadcastId() == taught.getBroadcastId();
            });
        });
    }
    return folds;
}

void addPart(Detections& detections, const Fold::Part& part, const Detection& detection)
{
    Detection& whole = detections[part.lesson.recording];
    whole.score.resize(detection.score.size(), undefined);
    const int first = secondOf(part.span.begin);
    std::copy_n(detection.score.begin() + first, secondsIn(part.span.end) - first, whole.score.begin() + first);
    std::ranges::copy_if(detection.flagged, std::back_inserter(whole.flagged),
                         [&](TimeSpan span) { return part.span.contains(span.begin); });
}

} // namespace uproar
