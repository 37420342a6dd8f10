#pragma once

#include "neural/segments.h"

namespace uproar {

struct ClstmShape {
    int action = 0; // feature sizes
    int audience = 0;
    int actionHidden = 0;
    int audienceHidden = 0;
    int steps = 9; // segments in a history
    int lead = 1; // how far the predicted segment lies after the history's last

    [[nodiscard]] constexpr int hidden() const { return actionHidden + audienceHidden; }
    /// A target needs this many segments before it.
    [[nodiscard]] constexpr int reach() const { return steps + lead - 1; }
    friend bool operator==(const ClstmShape&, const ClstmShape&) = default;
};

/// A row-major matrix inside the flat parameters. Inputs index its rows.
struct Block {
    int offset = 0;
    int rows = 0;
    int columns = 0;

    [[nodiscard]] constexpr int size() const { return rows * columns; }
    [[nodiscard]] constexpr int end() const { return offset + size(); }
};

/// The two coupled cells are one LSTM over the state [h; g] whose input weights are block-diagonal. Gate columns run
/// input, forget, candidate, output for the action cell, then the same for the audience cell.
/// Project files hold parameters in this order.
struct ClstmLayout {
    explicit ClstmLayout(const ClstmShape& shape);

    Block actionInput;
    Block audienceInput;
    Block recurrent;
    Block gateBias;
    Block actionDecoder;
    Block actionBias;
    Block audienceDecoder;
    Block audienceBias;

    [[nodiscard]] int size() const { return audienceBias.end(); }
};

/// The coupled LSTM with its decoders: Equations 1 to 12 of the AOVLIS paper.
struct Clstm {
    ClstmShape shape;
    std::vector<float> parameters;
};

/// A segment to predict. A branch that is not `used` is fed zeros and has no error.
struct Example {
    int target = 0; // at least `reach()`
    Branches used = bothBranches;
};

/// Equations 14 and 15. NaN for a branch that is absent or unused.
struct Errors {
    float action = 0;
    float audience = 0;
};

/// Examples are computed in tiles of this many. An example's result depends, to the last bit, only on its own segments
/// and on its place among the tile's targets.
constexpr int tileSize = 64;

/// `actions` gets a row for each example: the prediction, where it has an action error.
[[nodiscard]] std::vector<Errors> predictionErrors(const Clstm& model, const Segments& segments,
                                                   std::span<const Example> examples, Matrix* actions = nullptr);

/// The mean of the examples' last hidden states, each cell's scaled to unit length. An unused cell gives zeros.
[[nodiscard]] std::vector<float> meanState(const Clstm& model, const Segments& segments,
                                           std::span<const Example> examples);

/// Equation 13, as the mean over the examples.
[[nodiscard]] float meanLoss(const Clstm& model, std::span<const Errors> errors, float omega);

/// Equation 14 for two distributions, in nats.
[[nodiscard]] float jsDivergence(std::span<const float> first, std::span<const float> second);

/// Equation 15.
[[nodiscard]] float distance(std::span<const float> first, std::span<const float> second);

} // namespace uproar
