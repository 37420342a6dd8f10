#pragma once

#include "base/moment.h"

namespace uproar {

/// An analysis as a cache entry, and back. The cache vouches for the bytes, and its key for their layout.
[[nodiscard]] std::string bytesOf(const Analysis& analysis);
[[nodiscard]] Analysis analysisFrom(const std::string& bytes);

} // namespace uproar
