#pragma once

#include "base/matrix.h"

#include <memory>

namespace uproar {

/// A perceptron that learns to restore one matrix's rows from another's by squared error, as the feature-level LTR and
/// VEC do.
class Restorer {
public:
    /// `widths` runs from the input to the output.
    Restorer(const std::vector<int>& widths, unsigned seed);
    Restorer(Restorer&&) noexcept;
    Restorer& operator=(Restorer&&) noexcept;
    ~Restorer();

    /// One step of Adam, with weight decay.
    void learn(const Matrix& inputs, const Matrix& targets);
    [[nodiscard]] Matrix restore(const Matrix& inputs) const;

private:
    struct Network;
    std::unique_ptr<Network> m_network;
};

} // namespace uproar
