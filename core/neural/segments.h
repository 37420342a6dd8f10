#pragma once

#include "base/matrix.h"

#include <algorithm>
#include <cstdint>

namespace uproar {

/// The presenter's branch, fed by the video, and the audience's, fed by the chat.
struct Branches {
    bool action = false;
    bool audience = false;

    [[nodiscard]] constexpr Branches operator&(Branches other) const
    {
        return {action && other.action, audience && other.audience};
    }
    friend bool operator==(const Branches&, const Branches&) = default;
};

constexpr Branches bothBranches{true, true};

/// Features of segments that follow each other. A segment may lack either branch.
class Segments {
public:
    /// An empty span stands for an absent branch.
    void append(std::span<const float> action, std::span<const float> audience)
    {
        m_places.push_back({add(m_action, action), add(m_audience, audience)});
    }

    /// Adds `count` of the other's, from `first` on.
    Segments& append(const Segments& other, int first, int count)
    {
        for (int index = first; index < first + count; ++index)
            append(other.action(index), other.audience(index));
        return *this;
    }

    [[nodiscard]] int size() const { return static_cast<int>(m_places.size()); }
    [[nodiscard]] std::span<const float> action(int index) const { return row(m_action, m_places[index].action); }
    [[nodiscard]] std::span<const float> audience(int index) const { return row(m_audience, m_places[index].audience); }
    [[nodiscard]] Branches branches(int index) const { return {!action(index).empty(), !audience(index).empty()}; }

private:
    struct Place {
        int action;
        int audience;
    };

    static int add(Matrix& matrix, std::span<const float> values)
    {
        if (values.empty())
            return -1;
        if (matrix.columns() == 0)
            matrix = Matrix(0, static_cast<int>(values.size()));
        matrix.append(values);
        return matrix.rows() - 1;
    }

    static std::span<const float> row(const Matrix& matrix, int place)
    {
        return place < 0 ? std::span<const float>() : matrix.row(place);
    }

    Matrix m_action;
    Matrix m_audience;
    std::vector<Place> m_places;
};

} // namespace uproar
