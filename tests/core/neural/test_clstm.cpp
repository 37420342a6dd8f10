// The fused CLSTM against Equations 1 to 15 of the paper, written out plainly in double precision and differentiated
// by LibTorch's autograd.

#include "neural/compute.h"
#include "neural/logistic.h"
#include "neural/training.h"
#include "tests/support/checks.h"

#include <ATen/TensorOperators.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>

#include <cmath>

#include <numbers>
#include <numeric>

using namespace uproar;
using at::Tensor;

namespace {

Tensor tensorOf(std::span<const float> values, int sizeIfAbsent = 0)
{
    if (values.empty())
        return at::zeros({sizeIfAbsent}, at::kDouble);
    return at::tensor(at::ArrayRef<float>(values.data(), values.size())).to(at::kDouble);
}

bool isClose(const Tensor& actual, const Tensor& expected, double share = 1e-4)
{
    return (actual - expected).abs().max().item<double>() <= (share * expected.abs().max().item<double>()) + 1e-9;
}

Segments randomSegments(const ClstmShape& shape, int count, std::mt19937& random)
{
    std::normal_distribution<float> normal;
    Segments segments;
    for (int index = 0; index < count; ++index) {
        std::vector<float> action(static_cast<std::size_t>(shape.action));
        std::vector<float> audience(static_cast<std::size_t>(shape.audience));
        std::ranges::generate(action, [&] { return std::exp(2 * normal(random)); });
        std::ranges::generate(audience, [&] { return normal(random); });
        action[random() % action.size()] = 0;
        const float sum = std::accumulate(action.begin(), action.end(), 0.0F);
        for (float& share : action)
            share /= sum;
        segments.append(index % 17 == 16 ? std::vector<float>() : action, audience);
    }
    return segments;
}

Clstm randomModel(const ClstmShape& shape, std::mt19937& random)
{
    Clstm model{shape, std::vector<float>(static_cast<std::size_t>(ClstmLayout(shape).size()))};
    std::normal_distribution<float> normal(0, 1.5F / std::sqrt(static_cast<float>(shape.hidden())));
    std::ranges::generate(model.parameters, [&] { return normal(random); });
    return model;
}

struct Prediction {
    Tensor action;
    Tensor audience;
};

Prediction paperPrediction(const Tensor& parameters, const ClstmShape& shape, const Segments& segments, Example example)
{
    const ClstmLayout layout(shape);
    const auto block = [&](Block part) { return parameters.narrow(0, part.offset, part.size()).view({part.rows, -1}); };
    // W [h, g, x] + b for gate `number` of the cell whose columns begin at `first`.
    const auto gate = [&](const Tensor& joined, Block input, int first, int number) {
        const int units = input.columns / 4;
        const Tensor weights = at::cat({block(layout.recurrent).narrow(1, first + (number * units), units),
                                        block(input).narrow(1, number * units, units)});
        return weights.t().mv(joined) + block(layout.gateBias)[0].narrow(0, first + (number * units), units);
    };
    const auto cell = [&](const Tensor& joined, Tensor& state, Block input, int first) {
        const Tensor inputGate = gate(joined, input, first, 0).sigmoid(); // Equations 1 and 6
        const Tensor forgetGate = gate(joined, input, first, 1).sigmoid(); // 2 and 7
        const Tensor candidate = gate(joined, input, first, 2).tanh(); // 3 and 8
        const Tensor outputGate = gate(joined, input, first, 3).sigmoid(); // 4 and 9
        state = inputGate * candidate + forgetGate * state;
        return outputGate * state.tanh();
    };

    Tensor h = tensorOf({}, shape.actionHidden);
    Tensor g = tensorOf({}, shape.audienceHidden);
    Tensor actionState = h;
    Tensor audienceState = g;
    for (int t = example.target - shape.reach(); t <= example.target - shape.lead; ++t) {
        const Tensor f = tensorOf(segments.action(t), shape.action) * (example.used.action ? 1 : 0);
        const Tensor a = tensorOf(segments.audience(t), shape.audience) * (example.used.audience ? 1 : 0);
        const Tensor nextH = cell(at::cat({h, g, f}), actionState, layout.actionInput, 0); // 5
        g = cell(at::cat({h, g, a}), audienceState, layout.audienceInput, 4 * shape.actionHidden); // 10
        h = nextH;
    }
    return {(block(layout.actionDecoder).t().mv(h) + block(layout.actionBias)[0]).softmax(0), // 12a
            block(layout.audienceDecoder).t().mv(g) + block(layout.audienceBias)[0]}; // 12b
}

Tensor paperJs(const Tensor& predicted, const Tensor& actual)
{
    const Tensor m = (predicted + actual) / 2;
    return ((predicted * (predicted / m).log()).sum() + (actual * (actual.clamp_min(1e-300) / m).log()).sum())
        / 2; // 14
}

Tensor actionLossOf(ActionLoss loss, const Tensor& predicted, const Tensor& actual)
{
    if (loss == ActionLoss::kl)
        return (actual * (actual.clamp_min(1e-300) / predicted).log()).sum() / 4;
    return loss == ActionLoss::l2 ? (predicted - actual).square().sum() * actual.numel() / 8
                                  : paperJs(predicted, actual);
}

Tensor paperLoss(const Tensor& parameters, const ClstmShape& shape, const Segments& segments,
                 std::span<const Example> examples, double omega, ActionLoss loss = ActionLoss::js)
{
    Tensor sum = at::zeros({}, at::kDouble);
    for (const Example& example : examples) {
        const Prediction predicted = paperPrediction(parameters, shape, segments, example);
        if ((example.used & segments.branches(example.target)).action)
            sum = sum + omega * actionLossOf(loss, predicted.action, tensorOf(segments.action(example.target)));
        if (example.used.audience)
            sum = sum
                + (1 - omega) * (predicted.audience - tensorOf(segments.audience(example.target))).square().mean();
    }
    return sum / static_cast<double>(examples.size()); // 13
}

void outputAndGradientsMatchThePaper(const ClstmShape& shape, unsigned seed, ActionLoss kind)
{
    std::mt19937 random(seed);
    const Segments segments = randomSegments(shape, 80, random);
    const Clstm model = randomModel(shape, random);
    // Neighbours, a gap, a repeat, a step back, a target without video, and both masks.
    const std::vector<Example> examples{{20}, {21}, {24}, {24}, {50}, {33}, {34, {true, false}}, {35, {false, true}},
                                        {79}};
    const Tensor parameters = tensorOf(model.parameters).requires_grad_();

    ClstmPass pass(shape);
    const std::span<const Errors> errors = pass.forward(model, segments, examples);
    for (int index = 0; index < std::ssize(examples); ++index) {
        const Example example = examples[index];
        const Prediction expected = paperPrediction(parameters, shape, segments, example);
        check(isClose(tensorOf(pass.predictedAudience().row(index)), expected.audience));
        if (example.used.audience)
            check(isClose(tensorOf({&errors[index].audience, 1}),
                          (expected.audience - tensorOf(segments.audience(example.target))).norm())); // 15
        if ((example.used & segments.branches(example.target)).action) {
            check(isClose(tensorOf(pass.predictedAction().row(index)), expected.action));
            check(isClose(tensorOf({&errors[index].action, 1}),
                          paperJs(expected.action, tensorOf(segments.action(example.target)))));
        } else {
            check(std::isnan(errors[index].action));
        }
    }

    const Tensor loss = paperLoss(parameters, shape, segments, examples, 0.8);
    check(std::abs(meanLoss(model, errors, 0.8F) - loss.item<double>()) < 1e-5);
    paperLoss(parameters, shape, segments, examples, 0.8, kind).backward();
    std::vector<float> gradient(model.parameters.size(), 123);
    pass.backward(model, 0.8F, 1 / static_cast<float>(examples.size()), gradient, kind);
    const ClstmLayout layout(shape);
    for (const Block part : {layout.actionInput, layout.audienceInput, layout.recurrent, layout.gateBias,
                             layout.actionDecoder, layout.actionBias, layout.audienceDecoder, layout.audienceBias})
        check(isClose(tensorOf(gradient).narrow(0, part.offset, part.size()),
                      parameters.grad().narrow(0, part.offset, part.size())));
}

void stepsOverSeveralTilesAreAdam()
{
    const ClstmShape shape{6, 3, 4, 2, 3};
    std::mt19937 random(5);
    const Segments segments = randomSegments(shape, 80, random);
    const Clstm start = randomModel(shape, random);
    std::vector<Example> batch;
    for (int target = 3; target < 80; ++target)
        batch.push_back({target});
    const TrainingOptions options;
    Trainer trainer(start, segments, {}, options);

    Tensor parameters = tensorOf(start.parameters);
    Tensor rates = parameters * 0 + options.learningRate;
    rates.narrow(0, 0, ClstmLayout(shape).actionInput.size()).mul_(actionWeightGain);
    Tensor first = parameters * 0;
    Tensor second = parameters * 0;
    for (int step = 1; step <= 3; ++step) {
        trainer.step(batch);
        paperLoss(parameters.requires_grad_(), shape, segments, batch, options.omega).backward();
        first = 0.9 * first + 0.1 * parameters.grad();
        second = 0.999 * second + 0.001 * parameters.grad().square();
        parameters = parameters.detach()
            - rates * first / (1 - std::pow(0.9, step)) / ((second / (1 - std::pow(0.999, step))).sqrt() + 1e-8);
    }
    check(isClose(tensorOf(trainer.model().parameters) - tensorOf(start.parameters),
                  parameters - tensorOf(start.parameters), 1e-3));
}

void aDeviceTakesTheSameStepsAsTheFusedCode(const std::string& device)
{
    const ClstmShape shape{12, 5, 6, 3, 4, 2};
    for (unsigned seed = 0; seed < 3; ++seed) {
        std::mt19937 random(seed);
        const Segments segments = randomSegments(shape, 200, random);
        const Clstm start = randomModel(shape, random);
        std::vector<int> targets(190);
        std::ranges::iota(targets, shape.reach());
        TrainingOptions options{.omega = 0.7F,
                                .maskChance = 0.3F,
                                .loss = static_cast<ActionLoss>(seed),
                                .coupling = static_cast<Coupling>(seed)};
        Trainer fused(start, segments, targets, options);
        const Tensor before = tensorOf(fused.model().parameters);
        options.device = device;
        Trainer onDevice(start, segments, targets, options);
        for (int step = 0; step < 5; ++step)
            check(std::abs(onDevice.step() - fused.step()) < 1e-5F);
        check(
            isClose(tensorOf(onDevice.model().parameters) - before, tensorOf(fused.model().parameters) - before, 2e-3));
        check(onDevice.isOnDevice() == (device != "cuda:99"));
    }
}

/// The audience repeats what the presenter did three segments before, which only the coupling can carry across.
void trainingLearnsOneBranchFromTheOtherAndRepeats()
{
    const ClstmShape shape{2, 1, 16, 8};
    std::mt19937 random(3);
    Segments segments;
    std::vector<float> acted(3);
    for (int index = 0; index < 1500; ++index) {
        acted.push_back(static_cast<float>(random() % 2));
        segments.append(std::array{acted.back(), 1 - acted.back()}, std::array{acted[index]});
    }
    std::vector<int> targets(1200);
    std::ranges::iota(targets, shape.reach());
    std::vector<Example> heldOut;
    for (int target = 1300; target < 1500; ++target)
        heldOut.push_back({target});
    const auto loss
        = [&](const Clstm& model) { return meanLoss(model, predictionErrors(model, segments, heldOut), 0); };
    const TrainingOptions options{.learningRate = 1e-2F, .maskChance = 0, .stepsPerRound = 60};
    const Clstm start = initialClstm(shape, segments, targets, 1);
    const auto trainer = [&] { return Trainer(start, segments, targets, options); };

    const std::optional<Clstm> trained = trainClstm(trainer(), loss, options, {}, [](Round) {});
    check(loss(start) > 0.2F);
    check(loss(*trained) < 0.01F);
    check(trainClstm(trainer(), loss, options, {}, [](Round) {})->parameters == trained->parameters);

    for (const Coupling coupling : {Coupling::presenterToAudience, Coupling::none}) {
        TrainingOptions masked = options;
        masked.coupling = coupling;
        const Clstm rival = *trainClstm(Trainer(start, segments, targets, masked), loss, masked, {}, [](Round) {});
        check((loss(rival) < 0.01F) == (coupling == Coupling::presenterToAudience));
        const auto actionError
            = [&](Branches used) { return predictionErrors(rival, segments, {{{1400, used}}})[0].action; };
        check(actionError(bothBranches) == actionError({.action = true}));
    }

    std::stop_source stop;
    check(!trainClstm(trainer(), loss, options, stop.get_token(), [&](Round) { stop.request_stop(); }));
}

/// With one binary input, the weights are the log-odds of the table's two rows.
void logisticRegressionMatchesTheClosedFormInOneGoOrTwo()
{
    Matrix rows(0, 2);
    std::vector<float> outcomes;
    for (int row = 0; row < 1000; ++row) {
        rows.append(std::array{1.0F, static_cast<float>(row % 2)});
        outcomes.push_back(row / 2 % 10 < (row % 2 == 0 ? 2 : 7) ? 1 : 0);
    }
    Logistic vague{{5, -5}, Matrix(2, 2)};
    vague.precision.row(0)[0] = vague.precision.row(1)[1] = 1e-4F;
    const Logistic once = fitLogistic(vague, rows, outcomes);
    const Logistic twice = fitLogistic(once, rows, outcomes);
    for (const Logistic& fitted : {once, twice})
        check(
            isClose(tensorOf(fitted.weights), tensorOf(std::array{std::log(2.0F / 8), std::log(7.0F / 3 * 4)}), 1e-3));
    check(std::abs(twice.precision.row(1)[1] - (2 * 500 * 0.7F * 0.3F)) < 1);
}

void divergenceMatchesKnownValues()
{
    check(std::abs(jsDivergence(std::array{0.9F, 0.1F}, std::array{0.1F, 0.9F}) - 0.368064F) < 1e-5F);
    check(
        std::abs(jsDivergence(std::array{1.0F, 0.0F, 0.0F}, std::array{0.0F, 1.0F, 0.0F}) - std::numbers::ln2_v<float>)
        < 1e-5F);
}

} // namespace

int main()
{
    outputAndGradientsMatchThePaper({400, 39, 128, 64, 9, 1}, 1, ActionLoss::js);
    for (unsigned seed = 2; seed < 6; ++seed) {
        const int odd = static_cast<int>(seed);
        outputAndGradientsMatchThePaper({5 + odd, odd, 3 * odd, odd + 1, 9, 2 * odd - 1}, seed,
                                        static_cast<ActionLoss>(seed % 3));
    }
    stepsOverSeveralTilesAreAdam();
    for (const std::string device : {"cpu", "cuda:99"})
        aDeviceTakesTheSameStepsAsTheFusedCode(device);
    if (!preferredDevice().empty())
        aDeviceTakesTheSameStepsAsTheFusedCode(preferredDevice());
    trainingLearnsOneBranchFromTheOtherAndRepeats();
    logisticRegressionMatchesTheClosedFormInOneGoOrTwo();
    divergenceMatchesKnownValues();
    return reportChecks();
}
