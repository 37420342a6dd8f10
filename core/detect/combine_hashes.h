#pragma once

#include <cstdint>
#include <span>

namespace uproar {

/// Returns a hash of the sequence `hashes` that depends on its order.
[[nodiscard]] constexpr std::uint64_t combineHashes(std::span<const std::uint64_t> hashes)
{
    std::uint64_t combined = 0;
    for (const std::uint64_t hash : hashes)
        combined = (combined * 1'000'003) + hash;
    return combined;
}

} // namespace uproar
