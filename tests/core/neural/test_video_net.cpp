// The engines against each other. tests/app/test_backbones.py holds the tuned one against the makers' networks.

#include "neural/engine.h"
#include "neural/net_runner.h"
#include "neural/shrinking.h"
#include "tests/support/checks.h"
#include "tests/support/seeded_weights.h"

using namespace uproar;

namespace {

VideoNet seededNet(Architecture architecture)
{
    return *loadVideoNet(architecture, [](const auto& key, const auto& shape) { return seededTensor(key, shape); });
}

std::vector<NetRunner::Clip> randomClips(const VideoNet& net, int count)
{
    std::mt19937 random(7);
    std::vector<NetRunner::Clip> clips(count, NetRunner::Clip(net.values.front().size()));
    for (unsigned range = 256; NetRunner::Clip& clip : clips) {
        std::ranges::generate(clip, [&] { return random() % range; });
        range = (range * 3 / 4) + 1;
    }
    return clips;
}

std::vector<float> logitsOf(Engine& engine, const VideoNet& net, int clips)
{
    std::vector<float> input;
    for (const NetRunner::Clip& clip : randomClips(net, clips))
        std::ranges::transform(clip, std::back_inserter(input), normalised);
    std::vector<float> logits(static_cast<std::size_t>(clips) * net.values.back().channels);
    engine.run(input, logits);
    return logits;
}

/// As a share of the largest expected value.
float gapBetween(std::span<const float> actual, std::span<const float> expected)
{
    float gap = actual.size() == expected.size() ? 0 : INFINITY;
    float largest = 0;
    for (std::size_t index = 0; index < std::min(actual.size(), expected.size()); ++index) {
        gap = std::isnan(actual[index]) ? INFINITY : std::max(gap, std::abs(actual[index] - expected[index]));
        largest = std::max(largest, std::abs(expected[index]));
    }
    return gap / largest;
}

void everyPathGivesTheSameLogits(Architecture architecture, int clips)
{
    const VideoNet net = seededNet(architecture);
    const std::vector<float> expected = logitsOf(*torchEngine(net, "cpu", Precision16::off), net, clips);
    const auto gapOf = [&](const std::unique_ptr<Engine>& engine) {
        return gapBetween(logitsOf(*engine->twin(), net, clips), expected);
    };
    check(gapOf(processorEngine(net, Precision16::off, 2)) < 2e-5F);
    check(gapOf(processorEngine(net, hasBf16() ? Precision16::on : Precision16::simulatedBf16, 2)) < 2e-2F);
    if (!preferredDevice().empty()) {
        check(gapOf(torchEngine(net, preferredDevice(), Precision16::off)) < 1e-3F);
        check(gapOf(torchEngine(net, preferredDevice(), Precision16::on)) < 1e-2F);
    }
}

/// One convolution of an odd size, read out by one that covers the whole clip with weights that differ everywhere.
VideoNet smallNet(Extent input, Window kernel, int channels)
{
    const Extent middle{input.frames, input.side, channels};
    const auto weights = [](int outputs, int each) { return seededTensor("weight", {outputs, each}); };
    return {{{.kernel = kernel,
              .activation = Activation::relu,
              .weights = weights(channels, input.channels * kernel.frames * kernel.side * kernel.side),
              .bias = seededTensor("bias", {channels})},
             {.input = 1,
              .kernel = {3, 3},
              .activation = Activation::swish,
              .weights = weights(16, channels * 27),
              .bias = seededTensor("bias", {16})},
             {.kind = Layer::Kind::average, .input = 2},
             {.input = 3, .weights = weights(classCount, 16), .bias = seededTensor("bias", {classCount})}},
            {input, middle, {input.frames, input.side, 16}, {.channels = 16}, {.channels = classCount}}};
}

void fastConvolutionsHoldAtAnySize()
{
    std::mt19937 random(1);
    const auto draw = [&](int least, int most) { return std::uniform_int_distribution(least, most)(random); };
    for (int round = 0; round < 24; ++round) {
        const Window kernel = std::array<Window, 3>{{{1, 3}, {3, 1}, {5, 3}}}[round % 3];
        const int unit = round % 4 == 0 ? 1 : 4; // whole tiles, or not
        const VideoNet net
            = smallNet({unit * draw(1, 3), kernel.frames == 5 ? unit * draw(2, 4) : draw(2, 17), draw(1, 40)}, kernel,
                       draw(1, 70));
        check(gapBetween(logitsOf(*processorEngine(net, Precision16::off, 1 + (round % 2)), net, 2),
                         logitsOf(*torchEngine(net, "cpu", Precision16::off), net, 2))
              < 2e-5F);
    }
}

Matrix distributionsOf(const VideoNet& net, const Compute& compute, std::vector<Message>& warnings)
{
    NetRunner runner = *NetRunner::start(net, compute);
    Matrix rows(0, classCount);
    for (NetRunner::Clip& clip : randomClips(net, 37)) {
        runner.submit(std::move(clip));
        rows.append(runner.take()->values());
    }
    rows.append(runner.takeAll()->values());
    if (runner.warning())
        warnings.push_back(*runner.warning());
    return rows;
}

void clipsComeBackInOrderHoweverTheyAreShared()
{
    const VideoNet net = smallNet({4, 9, 3}, {1, 3}, 8);
    std::vector<Message> warnings;
    const Matrix alone = distributionsOf(net, {.lanes = 1}, warnings);
    check(alone.rows() == 37 && gapBetween(alone.row(0), alone.row(5)) > 0.01F);
    check(std::abs(std::ranges::fold_left(alone.row(36), 0.0F, std::plus()) - 1) < 1e-5F);
    check(distributionsOf(net, {.lanes = 5}, warnings) == alone);
    check(gapBetween(distributionsOf(net, {"cpu"}, warnings).values(), alone.values()) < 1e-5F); // in batches
    check(gapBetween(distributionsOf(net, {"cpu", Precision16::on}, warnings).values(), alone.values()) < 1e-2F);
    check(gapBetween(distributionsOf(net, preferredCompute(), warnings).values(), alone.values()) < 3e-2F);
    check(warnings.empty());

    check(distributionsOf(net, {"cuda:99", Precision16::on}, warnings) == alone);
    check(warnings.size() == 1 && warnings[0].text().contains("on the processor"));

    VideoNet beyondHalf = net;
    for (float& weight : beyondHalf.layers.front().weights)
        weight *= 1e5F;
    for (float& weight : beyondHalf.layers.back().weights)
        weight /= 1e5F;
    check(gapBetween(distributionsOf(beyondHalf, {"cpu", Precision16::on}, warnings).values(),
                     distributionsOf(beyondHalf, {}, warnings).values())
          < 1e-5F);
    check(warnings.size() == 2 && warnings[1].text().contains("not finite"));
}

void resultsThatAreNotFiniteFail()
{
    VideoNet net = smallNet({4, 9, 3}, {1, 3}, 8);
    net.layers.back().bias[3] = INFINITY;
    NetRunner runner = *NetRunner::start(net, {});
    runner.submit(randomClips(net, 1).front());
    check(runner.takeAll().error().message.text().contains("not finite"));
}

void runningOutOfMemoryShrinksTheBatchForGood()
{
    std::vector<std::int64_t> done;
    std::int64_t room = 5;
    std::int64_t limit = 16;
    const auto work = [&](std::int64_t first, std::int64_t count) {
        if (count > room)
            throw std::bad_alloc();
        done.insert(done.end(), {first, count});
    };
    inShrinkingBatches<std::bad_alloc>(14, limit, work);
    check(done == std::vector<std::int64_t>{0, 3, 3, 3, 6, 3, 9, 3, 12, 2} && limit == 3);
    room = 0;
    try {
        inShrinkingBatches<std::bad_alloc>(14, limit, work);
        check(false);
    } catch (const std::bad_alloc&) {
        check(limit == 1);
    }
}

} // namespace

int main()
{
    std::cout << "GPU: " << (preferredDevice().empty() ? "none" : preferredDevice())
              << "; bf16: " << (hasBf16() ? "real" : "simulated") << '\n';
    everyPathGivesTheSameLogits(Architecture::x3d, 2);
    everyPathGivesTheSameLogits(Architecture::i3d, 1);
    fastConvolutionsHoldAtAnySize();
    clipsComeBackInOrderHoweverTheyAreShared();
    resultsThatAreNotFiniteFail();
    runningOutOfMemoryShrinksTheBatchForGood();
    return reportChecks();
}
