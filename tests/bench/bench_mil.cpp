// Training steps of the encoder-decoder on random bags of 256 features: the best of five runs of ten. Prints JSON.

#include "neural/mil_trainer.h"

#include <chrono>
#include <iostream>

using namespace uproar;

int main()
{
    constexpr int width = 256;
    constexpr int count = 600;
    Bags bags{Matrix(count * bagSize, width)};
    std::mt19937 random(1);
    std::ranges::generate(bags.instances.values(), [&] { return std::normal_distribution<float>()(random); });
    for (int bag = 0; bag < count; ++bag)
        bags.labels.push_back({bag, bag % 2 == 0});
    const MilModel model{MilKind::encoderDecoder, std::vector<float>(width), std::vector<float>(width, 1)};
    MilTrainer trainer(model, bags, bags.labels, MilSettings::of({model.kind, MilLoss::meanDistance}), 0, 1);
    double best = 1e9;
    for (int run = 0; run < 5; ++run) {
        const auto start = std::chrono::steady_clock::now();
        for (int step = 0; step < 10; ++step)
            trainer.step();
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / 10);
    }
    std::cout << R"({"seconds": )" << best << "}\n";
}
