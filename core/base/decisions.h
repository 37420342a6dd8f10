#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace uproar {

/// Which bounds are tried before the exact divergence: the strategies of the paper's Figure 11.
enum class Filter { none, l1Upper, l1Lower, l1, adg, all, ados };
constexpr std::array<std::string_view, 7> filterNames{"none", "l1-upper", "l1-lower", "l1", "adg", "all", "ados"};

enum class DecidedBy { l1Upper, l1Lower, adg, exact };
constexpr std::array<std::string_view, 4> deciderNames{"l1_upper", "l1_lower", "adg", "exact"};

/// The paper's own result: whether each segment's RE_IA is above the threshold.
struct Decisions {
    std::vector<std::optional<bool>> anomalous; // empty where RE_IA is undefined
    std::array<int, deciderNames.size()> counts{}; // of the segments that have a picture
    double seconds = 0; // spent on deciding those, once they had been predicted
};

} // namespace uproar
