#include "detect/drift.h"

#include <numeric>

namespace uproar {

void History::remember(const Targets& from, int runs)
{
    const std::size_t count = from.targets.size();
    const std::size_t taken = std::min(static_cast<std::size_t>(runs), count / historyRun);
    for (std::size_t run = 0; run < taken; ++run)
        quiet.append(from, (((2 * run) + 1) * count / (2 * taken)) - (historyRun / 2), historyRun);
}

void History::remember(std::span<const ChatSignals::Use> uses)
{
    constexpr std::size_t mostWords = 200'000;
    std::unordered_set<std::uint32_t> once;
    for (const ChatSignals::Use& use : uses) {
        if (words.size() < mostWords && !once.insert(use.word).second)
            words.insert(use.word);
    }
}

Branches branchesToTest(const Model& model, const Targets& incoming)
{
    return model.trained & incoming.segments.branches(incoming.targets.back());
}

float stateDrift(const Clstm& network, Branches used, const Targets& history, const Targets& incoming)
{
    const std::vector<Example> known = history.examples(used);
    if (known.empty() || used == Branches{})
        return undefined;
    const std::vector<float> before = meanState(network, history.segments, known);
    const std::vector<float> now = meanState(network, incoming.segments, incoming.examples(used));
    const auto dot = [](const std::vector<float>& a, const std::vector<float>& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    return static_cast<float>(1 - (dot(before, now) / std::sqrt((dot(before, before) * dot(now, now)) + 1e-20)));
}

float wordDrift(std::span<const ChatSignals::Use> uses, const std::function<bool(std::uint32_t)>& isFamiliar)
{
    constexpr std::size_t fewest = 100;
    if (uses.size() < fewest)
        return undefined;
    return 1
        - (static_cast<float>(std::ranges::count_if(uses, isFamiliar, &ChatSignals::Use::word))
           / static_cast<float>(uses.size()));
}

std::span<const ChatSignals::Use> usesIn(std::span<const ChatSignals::Use> uses, int first, int end)
{
    return {std::ranges::lower_bound(uses, first, {}, &ChatSignals::Use::second),
            std::ranges::lower_bound(uses, end, {}, &ChatSignals::Use::second)};
}

} // namespace uproar
