#pragma once

#include "base/matrix.h"

namespace uproar {

/// Floats that are owned elsewhere, seen as a matrix.
struct View {
    const float* data;
    int rows;
    int columns;
    int rowStride;
    int columnStride = 1;

    [[nodiscard]] View transposed() const { return {data, columns, rows, columnStride, rowStride}; }
    [[nodiscard]] View slice(int first, int count) const { return {data + first, rows, count, rowStride}; }
};

[[nodiscard]] inline View view(const Matrix& matrix, int firstRow, int rows)
{
    return {matrix.row(firstRow).data(), rows, matrix.columns(), matrix.columns()};
}

[[nodiscard]] inline View view(const Matrix& matrix)
{
    return view(matrix, 0, matrix.rows());
}

/// The right-hand side of a product, copied into narrow panels that stay in the processor's cache. A BLAS makes this
/// copy on every call; the recurrent weights serve eight products in a row.
class Panels {
public:
    void pack(View right);
    /// Overwrites `product`. Neither view may be transposed.
    void multiply(View product, View left) const;

private:
    int m_rows = 0;
    std::vector<float, AlignedAllocator<float>> m_values;
};

/// Overwrites `product` with `left` times `right`.
void multiply(View product, View left, View right);

} // namespace uproar
