#pragma once

#include <new>
#include <span>
#include <vector>

namespace uproar {

/// Starts every block on a cache line, so that vector loads do not straddle two.
template <class T>
struct AlignedAllocator {
    using value_type = T;
    static constexpr std::align_val_t alignment{64};

    [[nodiscard]] T* allocate(std::size_t count)
    {
        return static_cast<T*>(::operator new(count * sizeof(T), alignment));
    }
    void deallocate(T* block, std::size_t /*count*/) { ::operator delete(block, alignment); }
    friend bool operator==(const AlignedAllocator&, const AlignedAllocator&) = default;
};

/// Rows of floats, one after another. A row is usually a segment.
class Matrix {
public:
    Matrix() = default;
    Matrix(int rows, int columns)
        : m_columns(columns)
    {
        resize(rows);
    }

    [[nodiscard]] int rows() const { return m_columns == 0 ? 0 : static_cast<int>(m_values.size() / offset(1)); }
    [[nodiscard]] int columns() const { return m_columns; }
    [[nodiscard]] std::span<float> values() { return m_values; }
    [[nodiscard]] std::span<const float> values() const { return m_values; }
    [[nodiscard]] std::span<float> row(int index) { return values().subspan(offset(index), offset(1)); }
    [[nodiscard]] std::span<const float> row(int index) const { return values().subspan(offset(index), offset(1)); }

    /// New rows are zero.
    void resize(int rows) { m_values.resize(offset(rows)); }
    /// Takes one or more whole rows.
    void append(std::span<const float> rows) { m_values.insert(m_values.end(), rows.begin(), rows.end()); }

    friend bool operator==(const Matrix&, const Matrix&) = default;

private:
    [[nodiscard]] std::size_t offset(int row) const { return static_cast<std::size_t>(row) * m_columns; }

    int m_columns = 0;
    std::vector<float, AlignedAllocator<float>> m_values;
};

} // namespace uproar
