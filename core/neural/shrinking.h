#pragma once

#include <algorithm>
#include <cstdint>

namespace uproar {

/// Calls `work(first, count)` over `total` items, at most `limit` at a time. Each `OutOfMemory` halves `limit` for
/// good, and comes through once a single item does not fit.
template <class OutOfMemory, class Work>
void inShrinkingBatches(std::int64_t total, std::int64_t& limit, Work work)
{
    for (std::int64_t first = 0; first < total;) {
        const std::int64_t count = std::min(limit, total - first);
        try {
            work(first, count);
            first += count;
        } catch (const OutOfMemory&) {
            if (count == 1)
                throw;
            limit = count / 2;
        }
    }
}

} // namespace uproar
