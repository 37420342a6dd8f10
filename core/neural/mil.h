#pragma once

#include "base/job.h"
#include "base/matrix.h"
#include "base/mil_recipe.h"

namespace uproar {

/// Bags that hold an anomaly somewhere, and bags that hold none.
struct Bags {
    struct Label {
        int bag = 0; // its place among the instances
        bool isAnomalous = false;
        int fold = -1; // bags of one source share one. Any, if it is negative
    };

    Matrix instances; // `bagSize` rows for each bag. Bags without a label are not looked at
    std::vector<Label> labels;
};

/// One or more networks whose logits are averaged.
struct MilModel {
    MilKind kind = MilKind::context;
    std::vector<float> centre; // of each feature, but for those at the end that never varied
    std::vector<float> scale;
    std::vector<std::vector<float>> members; // their parameters
    std::array<float, bagSize> offsets{}; // of the logits, by their place in a bag

    [[nodiscard]] int width() const { return static_cast<int>(centre.size()); }
    /// For each row of some whole bags.
    [[nodiscard]] std::vector<float> logitsOf(const Matrix& instances) const;
    /// Whether its parts fit each other, and are finite.
    [[nodiscard]] bool isWhole() const;
};

struct MilResult {
    MilModel model;
    /// For each row of the instances, from members that have not learned from it. NaN where there is none.
    std::vector<float> heldOutLogits;
    double heldOutAuc = 0; // of bags, by their three highest instances
    int steps = 0; // that were kept, on average
};

/// Each member learns from all folds but one, which tells it when to stop. With `shares`, each feature is standardised
/// and then multiplied by its share. Otherwise all have one scale.
[[nodiscard]] Result<MilResult> trainMil(const Bags& bags, const MilRecipe& recipe, std::span<const float> shares,
                                         const Job& job);

/// How many folds a kind's training has.
[[nodiscard]] int foldCountOf(MilKind kind);

} // namespace uproar
