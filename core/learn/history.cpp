#include "learn/history.h"

#include "detect/drift.h"
#include "detect/normal.h"

namespace uproar {
namespace {

struct Buffer {
    const Stream* stream = nullptr;
    std::vector<int> seconds;
};

/// Up to `most` of the buffers that an `Adapter` would fill, spread evenly.
std::vector<Buffer> buffersOf(std::span<const Lesson> lessons, Branches trained, std::size_t most)
{
    std::vector<Buffer> all;
    for (const Lesson& lesson : lessons) {
        const Stream& stream = *lesson.stream;
        if ((stream.branches() & trained) == Branches{})
            continue;
        std::vector<int> quiet;
        for (int second = historyReach; second < stream.seconds; ++second) {
            const bool isQuiet = stream.audience.seconds() == 0 || stream.audience.excitement[second] <= 1;
            if (isQuiet && lesson.teaching[second] != Consensus::disputed)
                quiet.push_back(second);
            if (quiet.size() == driftBuffer)
                all.push_back({&stream, std::exchange(quiet, {})});
        }
    }
    std::vector<Buffer> chosen(std::min(most, all.size()));
    for (std::size_t index = 0; index < chosen.size(); ++index)
        chosen[index] = all[index * all.size() / chosen.size()];
    return chosen;
}

using Tally = std::unordered_map<std::uint32_t, int>;

void count(Tally& tally, std::span<const ChatSignals::Use> uses, int each)
{
    for (const ChatSignals::Use& use : uses)
        tally[use.word] += each;
}

/// As a new recording would show it: without the buffer's own recording, if there are several others.
float wordDriftOf(const Buffer& buffer, Tally& tally, bool hasOthers)
{
    const std::span<const ChatSignals::Use> all = buffer.stream->audience.signals.uses;
    const auto uses = usesIn(all, buffer.seconds.front(), buffer.seconds.back());
    count(tally, hasOthers ? all : uses, -1);
    const float drift = wordDrift(uses, [&](std::uint32_t word) { return tally[word] > 1; });
    count(tally, hasOthers ? all : uses, 1);
    return drift;
}

void calibrate(float& trigger, Curve drifts, float least)
{
    constexpr std::size_t fewest = 8;
    std::erase_if(drifts, [](float drift) { return std::isnan(drift); });
    if (drifts.size() >= fewest)
        trigger = std::max(1.25F * quantile(drifts, 0.95), least);
}

} // namespace

void giveHistory(Model& model, std::span<const Lesson> lessons)
{
    const int fresh = model.history ? historyRuns / 4 : historyRuns;
    const std::vector<Buffer> buffers = buffersOf(lessons, model.trained, static_cast<std::size_t>(fresh));
    if (buffers.empty())
        return;
    History history;
    if (model.history) {
        history.words = model.history->words;
        history.remember(model.history->quiet, historyRuns - fresh);
    }
    Tally tally;
    for (const Lesson& lesson : lessons)
        count(tally, lesson.stream->audience.signals.uses, 1);
    for (const auto& [word, times] : tally) {
        if (times > 1)
            history.words.insert(word);
    }
    std::vector<Targets> quiet(buffers.size());
    for (std::size_t index = 0; index < buffers.size(); ++index) {
        quiet[index].append(buffers[index].stream->reader(), buffers[index].seconds);
        history.remember(quiet[index], fresh / static_cast<int>(buffers.size()));
    }

    Curve states;
    Curve words;
    for (std::size_t index = 0; index < buffers.size() && !model.history; ++index) {
        if (!quiet[index].targets.empty())
            states.push_back(
                stateDrift(model.network, branchesToTest(model, quiet[index]), history.quiet, quiet[index]));
        words.push_back(wordDriftOf(buffers[index], tally, lessons.size() > 2));
    }
    calibrate(model.driftTrigger.states, states, 0.005F);
    calibrate(model.driftTrigger.words, words, 0.05F);
    model.history = std::make_shared<const History>(std::move(history));
}

} // namespace uproar
