#pragma once

#include <limits>
#include <span>
#include <vector>

namespace uproar {

/// One value a second, with `undefined` where there is none.
using Curve = std::vector<float>;

constexpr float undefined = std::numeric_limits<float>::quiet_NaN();

/// These two pass over undefined values, and give 0 where nothing is left.
[[nodiscard]] float mean(std::span<const float> values);
[[nodiscard]] float quantile(std::span<const float> values, double share);

/// Element t is a weighted mean around t + `ahead`: a Gaussian with one width for the past and one for the future.
/// Undefined values and those beyond the ends carry no weight.
[[nodiscard]] Curve smoothed(std::span<const float> values, float sigmaBefore, float sigmaAfter, int ahead = 0);

/// Nearly the same with one width, in a time that does not depend on it. Every value must be defined.
[[nodiscard]] Curve blurred(std::span<const float> values, float sigma);

/// Element t is the highest value within `reach` of t.
[[nodiscard]] Curve runningHighest(std::span<const float> values, int reach);

} // namespace uproar
