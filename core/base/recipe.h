#pragma once

#include <array>
#include <string_view>

namespace uproar {

/// What the action branch is trained to lower: the paper's Table I. RE_I is the JS divergence whichever it is.
enum class ActionLoss { js, kl, l2 };

constexpr std::array<std::string_view, 3> actionLossNames{"js", "kl", "l2"};

/// What a user can choose about training.
struct Recipe {
    ActionLoss loss = ActionLoss::js;
    bool flips = false; // also trains on the pictures' mirror images
    unsigned seed = 1;

    friend bool operator==(const Recipe&, const Recipe&) = default;
};

} // namespace uproar
