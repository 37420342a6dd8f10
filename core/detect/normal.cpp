#include "detect/normal.h"

#include <algorithm>

namespace uproar {

std::vector<int> normalSeconds(std::span<const Judgement> judgements, std::span<const float> excitement,
                               int delaySeconds)
{
    constexpr int marginBefore = 5; // covers the look-ahead of both branches
    constexpr int marginAfter = 15;
    const int seconds = static_cast<int>(judgements.size());
    // The chat is still quiet while the presenter does what it is about to erupt at.
    const auto isQuiet = [&](int second) {
        return excitement.empty()
            || (excitement[second] <= 1 && excitement[std::min(second + delaySeconds, seconds - 1)] <= 2);
    };
    std::vector<int> normal;
    int clearFrom = historyReach;
    for (int second = -marginBefore; second < seconds; ++second) {
        if (const int ahead = second + marginBefore; ahead < seconds && judgements[ahead] == Judgement::suspect)
            clearFrom = std::max(clearFrom, ahead + delaySeconds + marginAfter + historyReach + 1);
        if (second >= clearFrom && (judgements[second] == Judgement::normal || isQuiet(second)))
            normal.push_back(second);
    }
    return normal;
}

} // namespace uproar
