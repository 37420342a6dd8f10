// The multiple-instance networks: against LibTorch's own convolution and autograd, and on synthetic bags.

#include "neural/mil.h"
#include "neural/mil_net.h"
#include "tests/support/checks.h"

#include <ATen/Context.h>
#include <ATen/TensorOperators.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/conv1d.h>
#include <ATen/ops/leaky_relu.h>
#include <ATen/ops/max_pool1d.h>
#include <ATen/ops/randn.h>
#include <ATen/ops/tensor.h>

using namespace uproar;
using at::Tensor;

namespace {

Tensor plainEncoderDecoder(const Tensor& bags, const std::vector<Tensor>& parameters)
{
    Tensor values = bags.permute({1, 2, 0});
    Tensor first;
    for (std::size_t stage = 0; stage < 4; ++stage) {
        if (stage >= 2)
            values = values.repeat_interleave(2, 2);
        values = at::leaky_relu(at::conv1d(at::constant_pad_nd(values, {3, 0}),
                                           parameters[2 * stage].permute({2, 1, 0}), parameters[(2 * stage) + 1]));
        first = stage == 0 ? values : first;
        values = values / (values.abs().amax(1, true) + 1e-5);

        if (stage < 2)
            values = at::max_pool1d(at::cat({values.slice(2, 0, 1), values.slice(2, 0, -1)}, 2), 2);
    }
    return (values.permute({2, 0, 1}).matmul(parameters[8]) + parameters[9]
            + first.permute({2, 0, 1}).matmul(parameters[10]))
        .squeeze(2);
}

float gapBetween(const Tensor& actual, const Tensor& expected)
{
    return ((actual - expected).norm() / expected.norm()).item<float>();
}

void theEncoderDecoderAndItsGradientsAreThoseOfAutograd()
{
    const std::unique_ptr<MilNet> net = makeEncoderDecoder(11, 1);
    net->dropout = 0;
    const Tensor bags = at::randn({bagSize, 6, 11});
    std::vector<Tensor> copies;
    for (const Tensor& parameter : net->parameters) {
        parameter.detach().add_(0.01 * at::randn(parameter.sizes()));
        copies.push_back(parameter.detach().to(at::kDouble).requires_grad_());
    }
    const Tensor expected = plainEncoderDecoder(bags.to(at::kDouble), copies);
    check(gapBetween(net->logitsOf(bags, false), expected) < 1e-5F);
    check(gapBetween(net->logitsOf(bags, true), expected) < 1e-4F);
    lossOf(expected, MilLoss::topThree).backward();
    net->differentiate(bags, MilLoss::topThree);
    for (std::size_t index = 0; index < copies.size(); ++index) // rounding may tip a maximum to its neighbour
        check(gapBetween(net->parameters[index].grad(), copies[index].grad()) < 0.02F);
}

void noOutputOfTheEncoderDecoderDependsOnALaterInstance()
{
    const std::unique_ptr<MilNet> net = makeEncoderDecoder(8, 2);
    const Tensor bags = at::randn({bagSize, 3, 8});
    const Tensor before = net->logitsOf(bags, false);
    for (int first = 0; first < bagSize; ++first) {
        const Tensor changed = bags.clone();
        changed.slice(0, first).normal_(0, 1000);
        const Tensor after = net->logitsOf(changed, false);
        check(after.slice(0, 0, first).equal(before.slice(0, 0, first)));
        check(!after[first].equal(before[first]));
    }
}

void theLossesAreThePapersEquations()
{
    const Tensor logits = at::tensor({0.2, 0.1, 0.9, 0.4, 0.4, 0.1}).view({3, 2}).logit();
    check(std::abs(lossOf(logits, MilLoss::ranking).item<double>() - (1 - 0.9 + 0.4 + (8e-5 * (0.49 + 0.25 + 1.5))))
          < 1e-9);
    check(std::abs(lossOf(logits, MilLoss::meanDistance).item<double>() - (1 - (0.5 - 0.2) + (8e-5 * 1.5))) < 1e-9);
}

void dropoutKeepsTheMean()
{
    const Tensor values = at::randn({100'000}).fill_(1);
    dropOut(values, 0.6F, 7);
    check(std::abs(values.mean().item<float>() - 1) < 0.02F
          && std::abs(values.eq(0).sum().item<float>() - 60'000) < 600);
}

/// Every other bag has a run of four shifted instances.
void thePlaceIsFoundFromTheBagsLabels()
{
    constexpr int width = 8;
    Bags bags{Matrix(120 * bagSize, width)};
    std::mt19937 random(3);
    std::ranges::generate(bags.instances.values(), [&] { return std::normal_distribution<float>()(random); });
    const auto isPlanted = [](int row) { return row / bagSize % 2 == 0 && row % bagSize / 4 == row / bagSize / 2 % 8; };
    for (int row = 0; row < bags.instances.rows(); ++row) {
        for (float& value : bags.instances.row(row))
            value += isPlanted(row) ? 2.0F : 0.0F;
    }
    for (int bag = 0; bag < 100; ++bag)
        bags.labels.push_back({bag, bag % 2 == 0});
    const Result<MilResult> trained = trainMil(bags, {MilKind::pointwise}, {}, {});
    check(trained && trained->heldOutAuc > 0.95);
    const std::vector<float> logits = trained->model.logitsOf(bags.instances);
    for (int bag = 100; bag < 120; bag += 2) {
        const std::span own = std::span(logits).subspan(static_cast<std::size_t>(bag) * bagSize, bagSize);
        check(isPlanted((bag * bagSize) + static_cast<int>(std::ranges::max_element(own) - own.begin())));
    }
    bags.labels.resize(2);
    check(!trainMil(bags, {}, {}, {}));
}

} // namespace

int main()
{
    at::manual_seed(1);
    theEncoderDecoderAndItsGradientsAreThoseOfAutograd();
    noOutputOfTheEncoderDecoderDependsOnALaterInstance();
    theLossesAreThePapersEquations();
    dropoutKeepsTheMean();
    thePlaceIsFoundFromTheBagsLabels();
    return reportChecks();
}
