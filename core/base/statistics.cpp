#include "base/statistics.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

namespace uproar {
namespace {

std::vector<float> definedIn(std::span<const float> values)
{
    std::vector<float> defined(values.begin(), values.end());
    std::erase_if(defined, [](float value) { return std::isnan(value); });
    return defined;
}

} // namespace

float mean(std::span<const float> values)
{
    const std::vector<float> defined = definedIn(values);
    if (defined.empty())
        return 0;
    return static_cast<float>(std::accumulate(defined.begin(), defined.end(), 0.0)
                              / static_cast<double>(defined.size()));
}

float quantile(std::span<const float> values, double share)
{
    std::vector<float> defined = definedIn(values);
    if (defined.empty())
        return 0;
    const auto chosen = defined.begin() + std::lround(share * static_cast<double>(defined.size() - 1));
    std::ranges::nth_element(defined, chosen);
    return *chosen;
}

Curve smoothed(std::span<const float> values, float sigmaBefore, float sigmaAfter, int ahead)
{
    const int before = static_cast<int>(3.5F * sigmaBefore);
    const int after = static_cast<int>(3.5F * sigmaAfter);
    std::vector<float> kernel;
    for (int offset = -before; offset <= after; ++offset) {
        const float distance = static_cast<float>(offset) / (offset < 0 ? sigmaBefore : sigmaAfter);
        kernel.push_back(std::exp(-0.5F * distance * distance));
    }

    const int count = static_cast<int>(values.size());
    Curve result(values.size(), undefined);
    for (int at = 0; at < count; ++at) {
        const int centre = std::clamp(at + ahead, 0, count - 1);
        float sum = 0;
        float weight = 0;
        for (int other = std::max(0, centre - before); other <= std::min(count - 1, centre + after); ++other) {
            if (std::isnan(values[other]))
                continue;
            sum += kernel[other - centre + before] * values[other];
            weight += kernel[other - centre + before];
        }
        if (weight > 0)
            result[at] = sum / weight;
    }
    return result;
}

Curve blurred(std::span<const float> values, float sigma)
{
    // Three moving averages of this reach have a variance of reach * (reach + 1).
    const int reach = static_cast<int>(sigma);
    const int count = static_cast<int>(values.size());
    Curve result(values.begin(), values.end());
    std::vector<double> before(values.size() + 1);
    for (int pass = 0; pass < 3; ++pass) {
        std::inclusive_scan(result.begin(), result.end(), before.begin() + 1, std::plus(), 0.0);
        for (int at = 0; at < count; ++at) {
            const int first = std::max(0, at - reach);
            const int end = std::min(count, at + reach + 1);
            result[at] = static_cast<float>((before[end] - before[first]) / (end - first));
        }
    }
    return result;
}

Curve runningHighest(std::span<const float> values, int reach)
{
    const int count = static_cast<int>(values.size());
    Curve result(values.size());
    std::deque<int> falling;
    for (int at = 0, next = 0; at < count; ++at) {
        for (; next < std::min(count, at + reach + 1); ++next) {
            while (!falling.empty() && values[falling.back()] <= values[next])
                falling.pop_back();
            falling.push_back(next);
        }
        if (falling.front() < at - reach)
            falling.pop_front();
        result[at] = values[falling.front()];
    }
    return result;
}

} // namespace uproar
