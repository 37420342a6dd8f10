#include "detect/training_set.h"

#include "detect/normal.h"

#include <array>
#include <ranges>

namespace uproar {

namespace {

constexpr int blockSeconds = 120;

} // namespace

void Targets::append(const SegmentReader& read, std::span<const int> seconds)
{
    for (const auto run : seconds | std::views::chunk_by([](int a, int b) { return b - a <= historyReach; })) {
        const int first = run.front() - historyReach;
        const Segments piece = read(first, run.back() + 1 - first);
        for (const int second : run) {
            if (piece.branches(second - first) != Branches{})
                targets.push_back(segments.size() + second - first);
        }
        segments.append(piece, 0, piece.size());
    }
}

void Targets::append(const Targets& other, std::size_t first, std::size_t count)
{
    append([&](int from, int length) { return Segments().append(other.segments, from, length); },
           std::span(other.targets).subspan(first, count));
}

std::vector<Example> Targets::examples(Branches used) const
{
    std::vector<Example> found;
    for (const int target : targets) {
        if ((segments.branches(target) & used) == used)
            found.push_back({target, used});
    }
    return found;
}

bool TrainingSet::holdsOut(int second)
{
    return second / blockSeconds % 4 == 1;
}

void TrainingSet::add(const SegmentReader& read, std::span<const int> normal, int budget)
{
    auto blocks = normal | std::views::chunk_by([](int a, int b) { return a / blockSeconds == b / blockSeconds; });
    const auto wanted = static_cast<double>(std::ranges::distance(blocks) * (blockSeconds + historyReach));
    const double share = std::min(1.0, budget / std::max(wanted, 1.0));

    std::array<double, 2> credits{1, 1}; // each side is thinned on its own, so that neither can miss out
    for (const auto& block : blocks) {
        const bool isHeldOut = holdsOut(block.front());
        double& credit = credits[isHeldOut ? 1 : 0];
        const bool isTaken = credit >= 1;
        credit += share - (isTaken ? 1 : 0);
        if (!isTaken)
            continue;

        const auto before = std::ssize(targets);
        append(read, block);
        if (isHeldOut) {
            heldOut.insert(heldOut.end(), targets.begin() + before, targets.end());
            targets.erase(targets.begin() + before, targets.end());
        }
    }
}

void TrainingSet::rebalance()
{
    const std::size_t count = targets.size() + heldOut.size();
    if (10 * heldOut.size() >= count && 2 * targets.size() >= count)
        return;
    targets.append_range(heldOut);
    std::ranges::sort(targets);
    heldOut.assign(targets.end() - static_cast<std::ptrdiff_t>(count / 4), targets.end());
    targets.resize(count - heldOut.size());
}

} // namespace uproar
