// bench_training [DEVICE]: CLSTM training on random features, with the sizes, batch and timing of `peer.py train`: the
// best of three epochs.

#include "neural/training.h"

#include <chrono>
#include <cmath>
#include <iostream>
#include <numeric>

using namespace uproar;

int main(int argc, char** argv)
{
    const ClstmShape shape{.action = 400, .audience = 128, .actionHidden = 128, .audienceHidden = 64};
    constexpr int count = 7200;
    std::mt19937 random(1);
    std::vector<float> action(shape.action);
    std::vector<float> audience(shape.audience);
    Segments segments;
    for (int index = 0; index < count; ++index) {
        std::ranges::generate(action, [&] { return std::exp(std::normal_distribution<float>(0, 3)(random)); });
        std::ranges::generate(audience, [&] { return std::uniform_real_distribution<float>()(random); });
        const float sum = std::accumulate(action.begin(), action.end(), 0.0F);
        for (float& share : action)
            share /= sum;
        segments.append(action, audience);
    }
    std::vector<int> targets(count - shape.reach());
    std::ranges::iota(targets, shape.reach());

    const TrainingOptions options{
        .learningRate = 1e-3F, .omega = 0.8F, .maskChance = 0, .device = argc > 1 ? argv[1] : ""};
    Trainer trainer(initialClstm(shape, segments, targets, 1), segments, targets, options);
    const int steps = static_cast<int>(targets.size()) / options.batch;
    double best = 0;
    for (int epoch = 0; epoch < 3; ++epoch) {
        const auto start = std::chrono::steady_clock::now();
        for (int step = 0; step < steps; ++step)
            trainer.step();
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        best = std::max(best, steps * options.batch / taken.count());
    }
    if (argc > 1 && !trainer.isOnDevice())
        return 1;
    std::cout << R"({"sequences_per_second": )" << best << "}\n";
}
