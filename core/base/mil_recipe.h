#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace uproar {

constexpr int bagSize = 32;

enum class MilKind {
    context, // ours: an ensemble of perceptrons, half of which see a bag less its mean
    encoderDecoder, // Kamoona et al.
    perceptron, // Sultani et al.
    rtfm, // Tian et al.
    pointwise, // for instances that carry their own context, as a project's do
};
constexpr std::array<std::string_view, 4> milKindNames{"context", "encoder-decoder", "perceptron", "rtfm"};

enum class MilLoss {
    meanDistance, // Kamoona et al.'s Equation 9
    ranking, // their Equation 8, which is Sultani et al.'s
    topThree, // cross-entropy of the mean of the three highest logits
};
constexpr std::array<std::string_view, 3> milLossNames{"mean-distance", "ranking", "top-three"};

struct MilRecipe {
    MilKind kind = MilKind::context;
    std::optional<MilLoss> loss; // the kind's own unless told. RTFM has no other
    unsigned seed = 1;
};

} // namespace uproar
