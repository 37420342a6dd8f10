#include "detect/score.h"

#include <cmath>
#include <numeric>

namespace uproar {
namespace {

Curve withoutTrend(Curve values)
{
    const Curve trend = smoothed(values, 60, 60);
    std::ranges::transform(values, trend, values.begin(), std::minus());
    return values;
}

} // namespace

Curve held(const Curve& change)
{
    constexpr float kept = 0.94F;
    constexpr int lag = 1; // a segment sees a change up to 2.56 s after its own start
    Curve result(change.size());
    for (std::size_t second = lag; second < change.size(); ++second)
        result[second] = std::max(change[second - lag], result[second - 1] * kept);
    return result;
}

Curve audienceScore(const Curve& reA, const Audience& audience, const Curve& genuine, int delaySeconds)
{
    // RE_A is relative to the trailing rate; multiplying that back in lets the whole stream be the yardstick. A chat
    // that falls silent is surprising too, but is no reaction, so quiet seconds are discounted.
    Curve surprise(reA.size());
    for (std::size_t second = 0; second < reA.size(); ++second)
        surprise[second]
            = genuine[second] * reA[second] * audience.usual[second] * std::min(audience.excitement[second], 1.0F);
    const float meanSurprise = std::max(meanWhileLive(surprise, audience), 1e-6F);
    const float meanWeight = std::max(meanWhileLive(audience.weight, audience), 1e-6F);

    constexpr float surpriseShare = 0.3F;
    Curve evidence(reA.size());
    for (std::size_t second = 0; second < reA.size(); ++second)
        evidence[second] = (surpriseShare * surprise[second] / meanSurprise)
            + ((1 - surpriseShare) * audience.weight[second] / meanWeight);
    // Chat rises fast and dies away slowly. This kernel's mean lies at the delay.
    return smoothed(evidence, 6, 13, delaySeconds - 6);
}

Curve pictureChange(const Curve& reI)
{
    const float middle = quantile(reI, 0.4);
    const float high = std::max({quantile(reI, 0.9), 2 * middle, 1.5F});
    Curve change(reI.size());
    Curve rise(reI.size()); // over the median of the seconds before: after a cut, the new scene may stay unfamiliar
    for (int second = 0; second < std::ssize(reI); ++second) {
        if (std::isnan(reI[second]))
            continue;
        change[second] = std::clamp((reI[second] - middle) / (high - middle), 0.0F, 1.0F);
        const int first = std::max(0, second - 27);
        rise[second] = std::max(
            0.0F, reI[second] - quantile(std::span(reI).subspan(first, std::max(1, second - 2 - first)), 0.5));
    }
    const float steep = std::max(quantile(rise, 0.92), 1.0F);
    std::ranges::transform(change, rise, change.begin(),
                           [steep](float level, float step) { return (level + std::min(step / steep, 1.0F)) / 2; });
    return change;
}

float coupling(const Curve& audience, const Curve& change)
{
    constexpr int nearest = 60; // shifts by less would still line up a true answer
    constexpr int shifts = 200;
    const int seconds = static_cast<int>(audience.size());
    if (seconds < 4 * nearest)
        return 0;
    Curve roots(audience.size());
    std::ranges::transform(audience, roots.begin(), [](float value) { return std::sqrt(value); });
    const Curve answer = withoutTrend(std::move(roots));
    const Curve cause = withoutTrend(held(change));
    const auto agreement = [&](int shift) {
        const double head = std::inner_product(answer.begin() + shift, answer.end(), cause.begin(), 0.0);
        return std::inner_product(answer.begin(), answer.begin() + shift, cause.end() - shift, head);
    };

    double chance = 0;
    for (int index = 0; index < shifts; ++index)
        chance += std::pow(agreement(nearest + (index * (seconds - (2 * nearest)) / shifts)), 2) / shifts;
    const double deviations = chance > 0 ? agreement(0) / std::sqrt(chance) : 0;
    return static_cast<float>(std::clamp((deviations - 0.75) / 2.25, 0.0, 1.0));
}

Curve fusedScore(const Curve& audience, const Curve& change)
{
    const float gain = 0.15F + (1.9F * coupling(audience, change));
    Curve score = held(change);
    std::ranges::transform(audience, score, score.begin(),
                           [gain](float answer, float cause) { return answer * (1 + (gain * cause)); });
    return score;
}

Curve aligned(const Curve& error, int delaySeconds)
{
    return smoothed(error, 4.5F, 4.5F, delaySeconds);
}

} // namespace uproar
