#pragma once

#include "base/mil_recipe.h"
#include "base/statistics.h"
#include "workflow/backbone.h"

namespace uproar {

// mil_study.cpp

/// How a network that has learned from the training bags does on the test bags. A figure that the index gives no ground
/// for is NaN.
struct MilStudy {
    static constexpr float threshold = 0.5F;

    std::vector<Curve> scores; // of each test bag's instances
    double auc = undefined; // over frames
    double anomalousAuc = undefined; // in anomalous videos alone
    double bagAuc = undefined; // by each bag's highest score
    double falseAlarms = undefined; // the share of the normal videos' frames above the threshold
    double recall = undefined; // of the anomalous frames
    std::vector<double> roc;
    double heldOutAuc = 0; // of the training bags that chose when to stop
    int steps = 0;
    std::vector<Message> warnings;
};

[[nodiscard]] Result<MilStudy> studyBags(const std::string& features, const std::string& index, const MilRecipe& recipe,
                                         const Job& job);

// video_bags.cpp

struct BagRequest {
    std::string folder;
    std::string output; // a folder, for features.npy and index.csv
    std::string index; // whose rows name the videos. Otherwise all are taken, and their paths give the rest
    std::optional<Backbone::Kind> backbone; // that of the weights, or else `motion`
    bool isC3d = false;
    std::string weights;
    bool overwrites = false;
};

struct MadeBags {
    int bags = 0;
    int anomalous = 0;
    int test = 0;
    int features = 0;
    std::vector<std::string> files;
    std::vector<Message> warnings;
};

/// Each video's bag is kept in the output folder until all are done, so an interrupted run goes on where it stopped.
[[nodiscard]] Result<MadeBags> makeBags(const BagRequest& request, const Job& job);

} // namespace uproar
