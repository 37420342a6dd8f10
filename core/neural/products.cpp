#include "neural/products.h"

#include "neural/tensors.h"

#include <ATen/native/CPUBlas.h>
#include <ATen/ops/mm.h>
#include <c10/core/InferenceMode.h>

#include <cstring>

namespace uproar {
namespace {

constexpr int panelWidth = 16;

} // namespace

void Panels::pack(View right)
{
    m_rows = right.rows;
    m_values.resize(static_cast<std::size_t>(right.rows) * (right.columns + panelWidth));
    float* packed = m_values.data();
    for (int first = 0; first < right.columns; first += panelWidth) {
        const int width = std::min(panelWidth, right.columns - first);
        for (int row = 0; row < right.rows; ++row, packed += panelWidth) {
            const float* source = right.data + (row * right.rowStride) + (first * right.columnStride);
            if (right.columnStride == 1 && width == panelWidth) {
                std::memcpy(packed, source, panelWidth * sizeof(float));
                continue;
            }
#pragma GCC unroll 16
            for (int column = 0; column < width; ++column)
                packed[column] = source[column * right.columnStride];
        }
    }
}

void Panels::multiply(View product, View left) const
{
    for (int first = 0; first < product.columns; first += panelWidth)
        at::native::cpublas::brgemm(left.rows, std::min(panelWidth, product.columns - first), m_rows, left.rowStride,
                                    panelWidth, product.rowStride, false, left.data, &m_values[first * m_rows],
                                    const_cast<float*>(product.data) + first);
}

void multiply(View product, View left, View right)
{
    const c10::InferenceMode withoutAutograd;
    at::Tensor result = tensorOf(product);
    at::mm_out(result, tensorOf(left), tensorOf(right));
}

} // namespace uproar
