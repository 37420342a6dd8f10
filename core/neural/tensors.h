#pragma once

// Private to this module.

#include "neural/products.h"

#include <ATen/core/Tensor.h>
#include <ATen/ops/from_blob.h>

namespace uproar {

/// The same memory.
inline at::Tensor tensorOf(View matrix)
{
    return at::from_blob(const_cast<float*>(matrix.data), {matrix.rows, matrix.columns},
                         {matrix.rowStride, matrix.columnStride}, at::kFloat);
}

inline at::Tensor tensorOf(std::span<const float> values)
{
    return at::from_blob(const_cast<float*>(values.data()), {std::ssize(values)}, at::kFloat);
}

} // namespace uproar
