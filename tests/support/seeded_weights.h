#pragma once

#include "neural/video_net.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace uproar {

/// Random weights of sizes that keep a network's values near 1. They depend on the key and the seed alone.
inline std::vector<float> seededTensor(const std::string& key, const TensorShape& shape, unsigned seed = 1)
{
    std::vector<float> values(std::ranges::fold_left(shape, std::int64_t{1}, std::multiplies()));
    std::seed_seq seeds(key.begin(), key.end());
    std::mt19937 random(std::mt19937(seeds)() + seed);
    const bool isGain = shape.size() == 1 && (key.ends_with("weight") || key.ends_with("var"));
    const float middle = isGain ? (key.contains("norm_c.weight") ? 0.4F : 1.0F) : 0.0F;
    const float reach
        = shape.size() == 1 ? 0.2F : std::sqrt(5.0F * static_cast<float>(shape[0]) / static_cast<float>(values.size()));
    std::ranges::generate(values,
                          [&] { return std::uniform_real_distribution(middle - reach, middle + reach)(random); });
    return values;
}

/// The same for a whole network, as a safetensors file.
inline std::string seededSafetensors(Architecture architecture, unsigned seed = 1)
{
    std::string header;
    std::string data;
    std::ignore = loadVideoNet(architecture, [&](const std::string& key, const TensorShape& shape) {
        std::vector<float> values = seededTensor(key, shape, seed);
        header += (header.empty() ? "{'" : ",'") + key + "':{'dtype':'F32','shape':[";
        for (const std::int64_t size : shape)
            header += std::to_string(size) + ',';
        header.back() = ']';
        header += ",'data_offsets':[" + std::to_string(data.size()) + ',';
        data.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
        header += std::to_string(data.size()) + "]}";
        return values;
    });
    std::ranges::replace(header, '\'', '"'); // moc cannot read them in raw strings
    const std::uint64_t length = header.size() + 1;
    return std::string(reinterpret_cast<const char*>(&length), sizeof length) + header + '}' + data;
}

} // namespace uproar
