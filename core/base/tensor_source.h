#pragma once

#include "base/message.h"

#include <cstdint>
#include <functional>

namespace uproar {

using TensorShape = std::vector<std::int64_t>;

/// Gives a named tensor's values, row-major. Fails, naming the key, if it is missing or has another shape.
using TensorSource = std::function<Result<std::vector<float>>(const std::string& key, const TensorShape& shape)>;

} // namespace uproar
