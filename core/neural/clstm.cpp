#include "neural/clstm.h"

#include "neural/clstm_pass.h"

#include <cmath>
#include <numeric>

namespace uproar {

ClstmLayout::ClstmLayout(const ClstmShape& shape)
    : actionInput{0, shape.action, 4 * shape.actionHidden}
    , audienceInput{actionInput.end(), shape.audience, 4 * shape.audienceHidden}
    , recurrent{audienceInput.end(), shape.hidden(), 4 * shape.hidden()}
    , gateBias{recurrent.end(), 1, 4 * shape.hidden()}
    , actionDecoder{gateBias.end(), shape.actionHidden, shape.action}
    , actionBias{actionDecoder.end(), 1, shape.action}
    , audienceDecoder{actionBias.end(), shape.audienceHidden, shape.audience}
    , audienceBias{audienceDecoder.end(), 1, shape.audience}
{
}

std::vector<Errors> predictionErrors(const Clstm& model, const Segments& segments, std::span<const Example> examples,
                                     Matrix* actions)
{
    std::vector<Errors> errors(examples.size());
    if (actions != nullptr)
        *actions = Matrix(static_cast<int>(examples.size()), model.shape.action);
#pragma omp parallel
    {
        ClstmPass pass(model.shape);
#pragma omp for schedule(dynamic)
        for (int tile = 0; tile < tileCount(examples); ++tile) {
            const std::span<const Errors> found = pass.forward(model, segments, tileOf(examples, tile));
            std::ranges::copy(found, errors.begin() + (tile * tileSize));
            for (int index = 0; actions != nullptr && index < std::ssize(found); ++index) {
                if (!std::isnan(found[index].action))
                    std::ranges::copy(pass.predictedAction().row(index),
                                      actions->row((tile * tileSize) + index).begin());
            }
        }
    }
    return errors;
}

std::vector<float> meanState(const Clstm& model, const Segments& segments, std::span<const Example> examples)
{
    std::vector<float> mean(static_cast<std::size_t>(model.shape.hidden()));
    const auto add = [&](std::span<const float> state, int first, int units) {
        const std::span<const float> cell = state.subspan(first, units);
        const float length = std::sqrt(std::inner_product(cell.begin(), cell.end(), cell.begin(), 1e-20F));
        for (int unit = 0; unit < units; ++unit)
            mean[first + unit] += cell[unit] / length / static_cast<float>(examples.size());
    };
    ClstmPass pass(model.shape);
    for (int tile = 0; tile < tileCount(examples); ++tile) {
        const std::span<const Example> inside = tileOf(examples, tile);
        pass.forward(model, segments, inside);
        for (int index = 0; index < std::ssize(inside); ++index) {
            if (inside[index].used.action)
                add(pass.lastState(index), 0, model.shape.actionHidden);
            if (inside[index].used.audience)
                add(pass.lastState(index), model.shape.actionHidden, model.shape.audienceHidden);
        }
    }
    return mean;
}

float meanLoss(const Clstm& model, std::span<const Errors> errors, float omega)
{
    double sum = 0;
    for (const Errors& error : errors) {
        if (!std::isnan(error.action))
            sum += omega * error.action;
        if (!std::isnan(error.audience))
            sum += (1 - omega) * error.audience * error.audience / static_cast<float>(model.shape.audience);
    }
    return errors.empty() ? 0 : static_cast<float>(sum / static_cast<double>(errors.size()));
}

} // namespace uproar
