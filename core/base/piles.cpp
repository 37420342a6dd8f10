#include "base/piles.h"

#include <array>

using namespace std::chrono_literals;

namespace uproar {

std::vector<std::span<const Comment>> pilesIn(std::span<const Comment> sorted)
{
    constexpr std::size_t fewest = 8;
    const auto countIn
        = [&](MediaTime begin, MediaTime length) { return commentsIn(sorted, {begin, begin + length}).size(); };
    std::vector<std::span<const Comment>> piles;
    for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
        const MediaTime time = sorted[first].time;
        while (end < sorted.size() && sorted[end].time == time)
            ++end;
        if (end - first < fewest)
            continue;
        const std::array seconds{countIn(time - 2s, 1s), countIn(time - 1s, 1s), countIn(time + 1us, 1s),
                                 countIn(time + 1s + 1us, 1s)};
        const std::size_t busiest
            = std::max({std::size_t{1}, std::ranges::max(seconds), first > 0 ? countIn(sorted[first - 1].time, 1us) : 0,
                        end < sorted.size() ? countIn(sorted[end].time, 1us) : 0});
        const std::size_t usual
            = std::max<std::size_t>(1, std::ranges::fold_left(seconds, 0U, std::plus()) / seconds.size());
        if (end - first >= (2 * busiest) + fewest)
            piles.push_back(sorted.subspan(first, end - first - usual));
    }
    return piles;
}

} // namespace uproar
