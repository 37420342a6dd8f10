// bench_gpu i3d|x3d half|fp32: a video network on the GPU with seeded weights, from bytes to distributions.

#include "neural/net_runner.h"
#include "tests/support/seeded_weights.h"

#include <chrono>
#include <iostream>
#include <utility>

using namespace uproar;

int main(int argc, char** argv)
{
    if (argc != 3)
        return 2;
    const VideoNet net = *loadVideoNet(std::string_view(argv[1]) == "i3d" ? Architecture::i3d : Architecture::x3d,
                                       [](const auto& key, const auto& shape) { return seededTensor(key, shape); });
    const NetRunner::Clip clip(net.values.front().size(), 200);
    auto last = std::chrono::steady_clock::now();
    NetRunner runner
        = *NetRunner::start(net, {"cuda", std::string_view(argv[2]) == "half" ? Precision16::on : Precision16::off});
    constexpr int clips = 256;
    std::vector<double> times;
    for (int round = 0; round < 6; ++round) {
        for (int count = 0; count < clips; ++count)
            runner.submit(clip);
        if (!runner.takeAll() || runner.warning())
            return 1;
        const auto start = std::exchange(last, std::chrono::steady_clock::now());
        times.push_back(std::chrono::duration<double, std::milli>(last - start).count());
    }
    std::sort(times.begin() + 1, times.end());
    std::cout << R"({"ms_per_segment": )" << times[3] / clips << R"(, "ms_to_start": )" << times[0] - times[3] << "}\n";
}
