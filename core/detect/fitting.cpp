#include "detect/fitting.h"

#include "detect/audience.h"
#include "detect/normal.h"
#include "neural/compute.h"

#include <cstdlib>

namespace uproar {
namespace {

Branches branchesOfAtLeast(int least, const Segments& segments, std::span<const int> targets)
{
    const auto count = [&](bool Branches::* branch) {
        return std::ranges::count_if(targets, [&](int target) { return segments.branches(target).*branch; });
    };
    return {count(&Branches::action) >= least, count(&Branches::audience) >= least};
}

/// About `most` of the held-out segments, in evenly spread tiles.
std::vector<Errors> heldOutErrors(const Clstm& network, const TrainingSet& set, Branches used, std::size_t most)
{
    const std::size_t stride = (set.heldOut.size() / most) + 1;
    std::vector<Example> examples;
    for (std::size_t index = 0; index < set.heldOut.size(); ++index) {
        if (index / tileSize % stride == 0)
            examples.push_back({set.heldOut[index], used});
    }
    return predictionErrors(network, set.segments, examples);
}

ErrorScale scaleOf(std::span<const Errors> errors, float Errors::* branch, float lowest)
{
    Curve values(errors.size());
    std::ranges::transform(errors, values.begin(), [branch](const Errors& error) { return error.*branch; });
    // Quantiles, because a few cuts and gestures that nobody reacted to are among the normal segments.
    const float usual = std::max(quantile(values, 0.5), lowest);
    // Normal segments are the calmer ones, so ordinary liveliness lies well above their own 90th percentile.
    constexpr float headroom = 2.5F;
    return {usual, std::max(headroom * quantile(values, 0.9) / usual, ErrorScale().threshold)};
}

ClstmShape shapeFor(Branches branches)
{
    constexpr int unusedHidden = 8; // a cell without input learns nothing, and would only cost time
    return {.action = actionSize,
            .audience = audienceSize,
            .actionHidden = branches.action ? 128 : unusedHidden,
            .audienceHidden = branches.audience ? 64 : unusedHidden,
            .steps = historySteps,
            .lead = predictionLead};
}

/// No GPU has been measured to be faster than the fused code, so one is used only if UPROAR_DEVICE names it.
std::string selectTrainingDevice()
{
    const char* requested = std::getenv("UPROAR_DEVICE");
    const std::string device = preferredDevice();
    return requested != nullptr && device == requested ? device : std::string();
}

TrainingOptions optionsFor(const TrainingSet& set, const Fitting& fitting, Branches used)
{
    TrainingOptions options{
        .used = used, .seed = fitting.recipe.seed, .loss = fitting.recipe.loss, .coupling = fitting.coupling};
    if (fitting.effort == Fitting::Effort::quick) // it is over before a GPU has started
        return options;
    options.device = selectTrainingDevice();
    const bool isThorough = fitting.effort == Fitting::Effort::thorough;
    options.learningRate = isThorough ? 1.5e-3F : 3e-3F;
    options.stepsPerRound = std::clamp(static_cast<int>(set.targets.size()) / options.batch, 20, 100);
    options.mostRounds = isThorough ? 30 : 6;
    options.patience = isThorough ? 4 : 2;
    if (fitting.start != nullptr) {
        options.learningRate = 5e-4F;
        options.mostRounds = isThorough ? 3 : 1;
    }
    return options;
}

} // namespace

Branches trainableBranches(const TrainingSet& set, Fitting::Effort effort)
{
    const auto having = [&](int targets, int heldOut) {
        return branchesOfAtLeast(targets, set.segments, set.targets)
            & branchesOfAtLeast(heldOut, set.segments, set.heldOut);
    };
    const Branches plenty = having(80, 20);
    return plenty != Branches{} || effort == Fitting::Effort::quick ? plenty : having(24, 8);
}

Result<Model> fitModel(const TrainingSet& set, const Fitting& fitting, const Job& job)
{
    Model model = fitting.start != nullptr ? *fitting.start : Model{.trained = trainableBranches(set, fitting.effort)};
    const Branches used = model.trained & trainableBranches(set, fitting.effort);
    if (used == Branches{})
        return model;

    const TrainingOptions options = optionsFor(set, fitting, used);
    Clstm start = fitting.start != nullptr ? model.network
                                           : initialClstm(shapeFor(used), set.segments, set.targets, options.seed);

    const Message stage = message("Learning what is normal");
    double rounds = 0;
    job.report(stage, 0);
    std::optional<Clstm> network = trainClstm(
        Trainer(std::move(start), set.segments, set.targets, options),
        [&](const Clstm& candidate) {
            const auto most = static_cast<std::size_t>(options.stepsPerRound) * tileSize;
            return meanLoss(candidate, heldOutErrors(candidate, set, used, most), options.omega);
        },
        options, job.stop,
        [&](Round round) {
            job.report(stage, ++rounds / options.mostRounds);
            if (fitting.onRound)
                fitting.onRound(round);
        });
    if (!network)
        return cancelled();

    model.network = std::move(*network);
    const std::vector<Errors> errors = heldOutErrors(model.network, set, used, 8192);
    if (used.action)
        model.action = scaleOf(errors, &Errors::action, lowestActionScale);
    if (used.audience)
        model.audience = scaleOf(errors, &Errors::audience, lowestAudienceScale);
    return model;
}

float heldOutLoss(const Model& model, const TrainingSet& set)
{
    if (model.trained == Branches{})
        return 0;
    return meanLoss(model.network, heldOutErrors(model.network, set, model.trained, TrainingSet::mostSegments),
                    TrainingOptions().omega);
}

} // namespace uproar
