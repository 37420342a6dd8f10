#pragma once

#include "base/recipe.h"
#include "neural/clstm.h"
#include "neural/products.h"

#include <array>

namespace uproar {

[[nodiscard]] inline int tileCount(std::span<const Example> examples)
{
    return static_cast<int>((examples.size() + tileSize - 1) / tileSize);
}

[[nodiscard]] inline std::span<const Example> tileOf(std::span<const Example> examples, int tile)
{
    const std::span<const Example> rest = examples.subspan(static_cast<std::size_t>(tile) * tileSize);
    return rest.first(std::min<std::size_t>(rest.size(), tileSize));
}

/// One thread's forward and backward pass over a tile of examples, with the memory that both need.
/// Examples with nearby, rising targets share most of their history, and each shared segment is projected once.
class ClstmPass {
public:
    explicit ClstmPass(const ClstmShape& shape);

    /// The result lasts until the next call.
    std::span<const Errors> forward(const Clstm& model, const Segments& segments, std::span<const Example> examples);
    /// Row n is the last `forward`'s prediction for example n: Equation 12.
    [[nodiscard]] const Matrix& predictedAction() const { return m_branches[0].predicted; }
    [[nodiscard]] const Matrix& predictedAudience() const { return m_branches[1].predicted; }
    /// The state [h; g] from which they were decoded.
    [[nodiscard]] std::span<const float> lastState(int example) const
    {
        return m_hidden.row(((m_shape.steps - 1) * m_count) + example);
    }

    /// Overwrites `gradient` with that of Equation 13, summed over the last `forward`'s examples and times `scale`.
    /// It uses up the forward pass's results.
    void backward(const Clstm& model, float omega, float scale, std::span<float> gradient,
                  ActionLoss loss = ActionLoss::js);

private:
    struct Branch {
        Block input;
        Block decoder;
        Block decoderBias;
        int firstUnit = 0; // its place in the joined state
        int units = 0;
        bool isFed = false; // whether any history in the tile has it
        Matrix inputs;
        Matrix predicted;
        std::vector<std::span<const float>> targets; // empty where there is no error
    };

    void gather(const Segments& segments, std::span<const Example> examples);
    void project(const float* parameters);
    void recur(const float* parameters);
    void decode(const float* parameters);
    void decodeBackward(const float* parameters, float omega, float scale, float* gradient, ActionLoss loss);
    void recurBackward(const float* parameters, float* gradient);

    ClstmShape m_shape;
    ClstmLayout m_layout;
    std::array<Branch, 2> m_branches; // action, audience
    int m_count = 0;
    std::vector<int> m_firstInput; // for each example, its history's first row in `inputs`
    std::vector<Errors> m_errors;
    Matrix m_projected; // for each row of `inputs`; the backward pass keeps its gradient here
    // A row for each step and example. Cells have a step of zeros in front.
    Matrix m_gates;
    Matrix m_cells;
    Matrix m_squashedCells;
    Matrix m_hidden;
    Matrix m_hiddenGradient;
    Matrix m_cellGradient;
    Panels m_recurrent;
};

} // namespace uproar
