#include "detect/bounds.h"

#include "detect/model.h"
#include "neural/vectorised.h"

#include <bit>
#include <numbers>
#include <numeric>

namespace uproar {
namespace {

constexpr int groupCount = 20;
constexpr float ln2 = std::numbers::ln2_v<float>;

// The exact divergence is rounded too, so a bound must clear it by more than either can be off.
float raised(float bound)
{
    return (bound * 1.0001F) + 2e-6F;
}

float lowered(float bound)
{
    return std::max((bound * 0.9999F) - 2e-6F, 0.0F);
}

/// Group 0 holds the shares from a half up, and each further one those half as large.
int groupOf(float share)
{
    return std::clamp(126 - static_cast<int>((std::bit_cast<std::uint32_t>(share) >> 23) & 0xFF), 0, groupCount - 1);
}

float termOf(float first, float second)
{
    const float middle = (first + second) / 2;
    const auto part = [middle](float share) { return share > 1e-30F ? share * std::log(share / middle) : 0; };
    return (part(first) + part(second)) / 2;
}

UPROAR_VECTORISED float l1Distance(std::span<const float> first, std::span<const float> second)
{
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t bin = 0; bin < first.size(); ++bin)
        sum += std::abs(first[bin] - second[bin]);
    return sum;
}

/// Equation 23: the gap at the largest actual share.
UPROAR_VECTORISED float triggerOf(std::span<const float> actual, std::span<const float> predicted)
{
    std::int32_t largest = 0; // its leading bits, and then its bin
    const auto bins = static_cast<std::int32_t>(actual.size());
#pragma omp simd reduction(max : largest)
    for (std::int32_t bin = 0; bin < bins; ++bin)
        largest = std::max(largest, (std::bit_cast<std::int32_t>(actual[bin]) & ~0x1FF) | bin);
    return std::abs(actual[largest & 0x1FF] - predicted[largest & 0x1FF]);
}

/// The L1 distance is at least twice the trigger. Between the two limits, neither of its bounds is likely to decide.
bool isL1Worthwhile(float trigger, const Criterion& criterion)
{
    // In triggers, and generous: a segment that is wrongly passed on costs twenty times as much as the distance.
    constexpr float largestL1 = 16;
    return !criterion.isExceededBy(trigger * ln2) || criterion.isExceededBy(std::pow(largestL1 * trigger, 2.0F) / 8);
}

} // namespace

Bounds l1Bounds(std::span<const float> actual, std::span<const float> predicted)
{
    const float distance = l1Distance(actual, predicted);
    return {lowered(distance * distance / 8), raised(distance * ln2 / 2)};
}

float groupBound(std::span<const float> actual, std::span<const float> predicted, float exactShare)
{
    struct Group {
        int bins = 0;
        Bounds actual{1, 0};
        Bounds predicted{1, 0};
    };
    std::array<Group, groupCount> groups;
    for (std::size_t bin = 0; bin < actual.size(); ++bin) {
        const auto widen
            = [](Bounds& range, float share) { range = {std::min(range.lower, share), std::max(range.upper, share)}; };
        Group& group = groups[groupOf(actual[bin])];
        ++group.bins;
        widen(group.actual, actual[bin]);
        widen(group.predicted, predicted[bin]);
    }
    std::array<int, groupCount> order{};
    std::ranges::iota(order, 0);
    std::ranges::sort(order, {}, [&](int group) { return groups[group].bins; });
    const auto empty = static_cast<int>(std::ranges::count(groups, 0, &Group::bins));
    const int exactGroups = empty + static_cast<int>(std::ceil(exactShare * static_cast<float>(groupCount - empty)));

    float bound = 0;
    std::uint32_t exact = 0;
    for (int rank = 0; rank < groupCount; ++rank) {
        const auto& [bins, actuals, predictions] = groups[order[rank]];
        // A bin's term grows as its two shares move apart, so the far corners of the group's box hold its largest.
        if (rank >= exactGroups)
            bound += static_cast<float>(bins)
                * std::max(termOf(actuals.lower, predictions.upper), termOf(actuals.upper, predictions.lower));
        else
            exact |= 1U << order[rank];
    }
    for (std::size_t bin = 0; bin < actual.size(); ++bin) {
        if (((exact >> groupOf(actual[bin])) & 1U) != 0)
            bound += termOf(actual[bin], predicted[bin]);
    }
    return raised(bound);
}

bool Criterion::isExceededBy(float divergence) const
{
    return fuse(omega, divergence / usual, reA) > threshold;
}

BoundDecision decide(std::span<const float> actual, std::span<const float> predicted, const Criterion& criterion,
                     Filter filter)
{
    using enum Filter;
    if (filter == ados ? isL1Worthwhile(triggerOf(actual, predicted), criterion) : filter != none && filter != adg) {
        const Bounds bounds = l1Bounds(actual, predicted);
        if (filter != l1Lower && !criterion.isExceededBy(bounds.upper))
            return {false, DecidedBy::l1Upper};
        if (filter != l1Upper && criterion.isExceededBy(bounds.lower))
            return {true, DecidedBy::l1Lower};
    }
    if (filter >= adg && !criterion.isExceededBy(groupBound(actual, predicted)))
        return {false, DecidedBy::adg};
    return {criterion.isExceededBy(jsDivergence(predicted, actual)), DecidedBy::exact};
}

} // namespace uproar
