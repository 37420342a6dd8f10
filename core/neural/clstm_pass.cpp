#include "neural/clstm_pass.h"

#include "neural/kernels.h"

#include <limits>
#include <utility>

namespace uproar {
namespace {

View view(const float* parameters, Block block)
{
    return {parameters + block.offset, block.rows, block.columns, block.columns};
}

void sumRows(const Matrix& matrix, float* sum)
{
    std::fill_n(sum, matrix.columns(), 0.0F);
    for (int row = 0; row < matrix.rows(); ++row)
        kernels::add(matrix.columns(), sum, matrix.row(row).data());
}

void zero(std::span<float> values)
{
    std::ranges::fill(values, 0.0F);
}

std::array<std::span<const float>, 2> featuresOf(const Segments& segments, int index, Branches used)
{
    const std::span<const float> none;
    return {used.action ? segments.action(index) : none, used.audience ? segments.audience(index) : none};
}

} // namespace

ClstmPass::ClstmPass(const ClstmShape& shape)
    : m_shape(shape)
    , m_layout(shape)
    , m_branches{{{m_layout.actionInput, m_layout.actionDecoder, m_layout.actionBias, 0, shape.actionHidden},
                  {m_layout.audienceInput, m_layout.audienceDecoder, m_layout.audienceBias, shape.actionHidden,
                   shape.audienceHidden}}}
    , m_projected(0, 4 * shape.hidden())
    , m_gates(shape.steps * tileSize, 4 * shape.hidden())
    , m_cells((shape.steps + 1) * tileSize, shape.hidden())
    , m_squashedCells(shape.steps * tileSize, shape.hidden())
    , m_hidden(shape.steps * tileSize, shape.hidden())
    , m_hiddenGradient(tileSize, shape.hidden())
    , m_cellGradient(tileSize, shape.hidden())
{
    for (Branch& branch : m_branches) {
        branch.inputs = Matrix(0, branch.input.rows);
        branch.predicted = Matrix(0, branch.input.rows);
    }
}

std::span<const Errors> ClstmPass::forward(const Clstm& model, const Segments& segments,
                                           std::span<const Example> examples)
{
    gather(segments, examples);
    project(model.parameters.data());
    recur(model.parameters.data());
    decode(model.parameters.data());
    return m_errors;
}

void ClstmPass::gather(const Segments& segments, std::span<const Example> examples)
{
    m_count = static_cast<int>(examples.size());
    m_firstInput.clear();
    for (Branch& branch : m_branches) {
        branch.isFed = false;
        branch.inputs.resize(0);
        branch.targets.clear();
    }

    int rows = 0;
    const Example* previous = nullptr;
    for (const Example& example : examples) {
        const bool follows
            = previous != nullptr && previous->used == example.used && previous->target <= example.target;
        const int fresh = follows ? std::min(m_shape.steps, example.target - previous->target) : m_shape.steps;
        const int historyEnd = example.target - m_shape.lead + 1;
        for (int index = historyEnd - fresh; index < historyEnd; ++index, ++rows) {
            const auto features = featuresOf(segments, index, example.used);
            for (std::size_t side = 0; side < m_branches.size(); ++side) {
                m_branches[side].inputs.append(features[side]);
                m_branches[side].inputs.resize(rows + 1);
                m_branches[side].isFed = m_branches[side].isFed || !features[side].empty();
            }
        }
        m_firstInput.push_back(rows - m_shape.steps);
        const auto targets = featuresOf(segments, example.target, example.used);
        for (std::size_t side = 0; side < m_branches.size(); ++side)
            m_branches[side].targets.push_back(targets[side]);
        previous = &example;
    }
    m_projected.resize(rows);
}

void ClstmPass::project(const float* parameters)
{
    if (!m_branches[0].isFed || !m_branches[1].isFed)
        zero(m_projected.values());
    for (const Branch& branch : m_branches) {
        if (branch.isFed)
            multiply(view(m_projected).slice(4 * branch.firstUnit, 4 * branch.units), view(branch.inputs),
                     view(parameters, branch.input));
    }
    for (int row = 0; row < m_projected.rows(); ++row)
        kernels::add(m_projected.columns(), m_projected.row(row).data(), parameters + m_layout.gateBias.offset);
}

void ClstmPass::recur(const float* parameters)
{
    zero(m_gates.values().first(static_cast<std::size_t>(m_count) * m_gates.columns())); // the first state is zero
    zero(m_cells.values().first(static_cast<std::size_t>(m_count) * m_cells.columns()));
    m_recurrent.pack(view(parameters, m_layout.recurrent));
    for (int step = 0; step < m_shape.steps; ++step) {
        const int first = step * m_count;
        if (step > 0)
            m_recurrent.multiply(view(m_gates, first, m_count), view(m_hidden, first - m_count, m_count));
        for (int example = 0; example < m_count; ++example) {
            const int row = first + example;
            for (const Branch& branch : m_branches) {
                const int unit = branch.firstUnit;
                kernels::cellForward(branch.units, &m_gates.row(row)[4 * unit],
                                     &m_projected.row(m_firstInput[example] + step)[4 * unit], &m_cells.row(row)[unit],
                                     &m_cells.row(row + m_count)[unit], &m_squashedCells.row(row)[unit],
                                     &m_hidden.row(row)[unit]);
            }
        }
    }
}

void ClstmPass::decode(const float* parameters)
{
    const View last = view(m_hidden, (m_shape.steps - 1) * m_count, m_count);
    for (Branch& branch : m_branches) {
        branch.predicted.resize(m_count);
        multiply(view(branch.predicted), last.slice(branch.firstUnit, branch.units), view(parameters, branch.decoder));
        for (int example = 0; example < m_count; ++example)
            kernels::add(branch.predicted.columns(), branch.predicted.row(example).data(),
                         parameters + branch.decoderBias.offset);
    }

    constexpr float none = std::numeric_limits<float>::quiet_NaN();
    m_errors.assign(static_cast<std::size_t>(m_count), {none, none});
    auto& [action, audience] = m_branches;
    for (int example = 0; example < m_count; ++example) {
        if (!action.targets[example].empty()) {
            kernels::softmax(m_shape.action, action.predicted.row(example).data());
            m_errors[example].action = jsDivergence(action.predicted.row(example), action.targets[example]);
        }
        if (!audience.targets[example].empty())
            m_errors[example].audience = distance(audience.predicted.row(example), audience.targets[example]);
    }
}

void ClstmPass::backward(const Clstm& model, float omega, float scale, std::span<float> gradient, ActionLoss loss)
{
    decodeBackward(model.parameters.data(), omega, scale, gradient.data(), loss);
    recurBackward(model.parameters.data(), gradient.data());
    sumRows(m_projected, &gradient[m_layout.gateBias.offset]);
    for (const Branch& branch : m_branches) {
        if (branch.isFed)
            multiply(view(gradient.data(), branch.input), view(branch.inputs).transposed(),
                     view(m_projected).slice(4 * branch.firstUnit, 4 * branch.units));
        else
            zero(gradient.subspan(branch.input.offset, branch.input.size()));
    }
}

void ClstmPass::decodeBackward(const float* parameters, float omega, float scale, float* gradient, ActionLoss loss)
{
    constexpr std::array actionGradients{kernels::jsGradient, kernels::klGradient, kernels::l2Gradient};
    auto& [action, audience] = m_branches;
    const float squaredErrorScale = 2 * scale * (1 - omega) / static_cast<float>(m_shape.audience);
    for (int example = 0; example < m_count; ++example) {
        if (action.targets[example].empty())
            zero(action.predicted.row(example));
        else
            actionGradients[std::to_underlying(loss)](m_shape.action, action.predicted.row(example).data(),
                                                      action.targets[example].data(), scale * omega);
        const std::span<float> predicted = audience.predicted.row(example);
        const std::span<const float> target = audience.targets[example];
        for (std::size_t at = 0; at < predicted.size(); ++at)
            predicted[at] = target.empty() ? 0 : squaredErrorScale * (predicted[at] - target[at]);
    }

    const View last = view(m_hidden, (m_shape.steps - 1) * m_count, m_count);
    for (const Branch& branch : m_branches) {
        multiply(view(gradient, branch.decoder), last.slice(branch.firstUnit, branch.units).transposed(),
                 view(branch.predicted));
        sumRows(branch.predicted, gradient + branch.decoderBias.offset);
        multiply(view(m_hiddenGradient, 0, m_count).slice(branch.firstUnit, branch.units), view(branch.predicted),
                 view(parameters, branch.decoder).transposed());
    }
}

void ClstmPass::recurBackward(const float* parameters, float* gradient)
{
    zero(m_projected.values());
    zero(m_cellGradient.values());
    m_recurrent.pack(view(parameters, m_layout.recurrent).transposed());
    for (int step = m_shape.steps - 1; step >= 0; --step) {
        const int first = step * m_count;
        for (int example = 0; example < m_count; ++example) {
            const int row = first + example;
            for (const Branch& branch : m_branches) {
                const int unit = branch.firstUnit;
                kernels::cellBackward(branch.units, &m_gates.row(row)[4 * unit], &m_cells.row(row)[unit],
                                      &m_squashedCells.row(row)[unit], &m_hiddenGradient.row(example)[unit],
                                      &m_cellGradient.row(example)[unit],
                                      &m_projected.row(m_firstInput[example] + step)[4 * unit]);
            }
        }
        if (step > 0)
            m_recurrent.multiply(view(m_hiddenGradient, 0, m_count), view(m_gates, first, m_count));
    }
    // One product serves all the steps: each state against the next step's gate gradients.
    const int rows = (m_shape.steps - 1) * m_count;
    multiply(view(gradient, m_layout.recurrent), view(m_hidden, 0, rows).transposed(), view(m_gates, m_count, rows));
}

} // namespace uproar
