#pragma once

// Private to this module. Its messages lack the file's name.

#include "base/tensor_source.h"

#include <map>

namespace uproar {

enum class NumberType { other, half, brainFloat, single, twofold };

constexpr std::size_t mostDimensions = 8;

/// Where a tensor's values lie. Nothing here has been checked against its storage yet.
struct StoredTensor {
    NumberType type = NumberType::other;
    std::string storage;
    std::int64_t offset = 0; // in values, as the strides are
    TensorShape shape;
    TensorShape strides; // none means row-major
};

struct Container {
    std::map<std::string, StoredTensor> tensors;
    /// A storage's bytes, valid until the next call. Empty if it is missing or damaged.
    std::function<std::string_view(const std::string& storage)> bytesOf;
};

// The bytes must outlive the container.
[[nodiscard]] Result<Container> readTorchZip(std::string_view bytes);
[[nodiscard]] Result<Container> readLegacyTorch(std::string_view bytes);
[[nodiscard]] Result<Container> readSafetensors(std::string_view bytes);

} // namespace uproar
