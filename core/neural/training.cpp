#include "neural/training.h"

#include "neural/kernels.h"

#include <cmath>
#include <limits>

namespace uproar {
namespace {

/// Targets are drawn in runs of neighbours, which share their inputs' projections.
constexpr int runLength = 32;

std::span<float> valuesOf(Clstm& model, Block block)
{
    return std::span(model.parameters).subspan(block.offset, block.size());
}

/// Leaves `sum` at zero where no target has the branch.
template <class Features>
void averageInto(std::span<float> sum, std::span<const int> targets, Features featuresOf)
{
    float count = 0;
    for (const int target : targets) {
        const std::span<const float> features = featuresOf(target);
        kernels::add(static_cast<int>(features.size()), sum.data(), features.data());
        count += features.empty() ? 0.0F : 1.0F;
    }
    for (float& value : sum)
        value /= std::max(count, 1.0F);
}

} // namespace

Clstm initialClstm(const ClstmShape& shape, const Segments& segments, std::span<const int> targets, unsigned seed)
{
    const ClstmLayout layout(shape);
    Clstm model{shape, std::vector<float>(static_cast<std::size_t>(layout.size()))};
    std::mt19937 random(seed);
    const auto randomise = [&](Block block, float gain) {
        std::uniform_real_distribution<float> draw(-gain, gain);
        for (float& value : valuesOf(model, block))
            value = draw(random) / std::sqrt(static_cast<float>(shape.hidden()));
    };
    randomise(layout.actionInput, actionWeightGain);
    randomise(layout.audienceInput, 1);
    randomise(layout.recurrent, 1);
    randomise(layout.actionDecoder, 0.3F);
    randomise(layout.audienceDecoder, 0.1F);

    averageInto(valuesOf(model, layout.audienceBias), targets, [&](int target) { return segments.audience(target); });
    averageInto(valuesOf(model, layout.actionBias), targets, [&](int target) { return segments.action(target); });
    for (float& share : valuesOf(model, layout.actionBias))
        share = std::log(share + 1e-6F);
    return model;
}

Trainer::Trainer(Clstm start, const Segments& segments, std::vector<int> targets, const TrainingOptions& options)
    : m_model(std::move(start))
    , m_segments(segments)
    , m_targets(std::move(targets))
    , m_options(options)
    , m_random(options.seed)
    , m_passes(static_cast<std::size_t>((options.batch + tileSize - 1) / tileSize), ClstmPass(m_model.shape))
    , m_gradients(static_cast<int>(m_passes.size()), static_cast<int>(m_model.parameters.size()))
    , m_moments(2, m_gradients.columns())
{
    uncouple(m_model.parameters);
    if (!options.device.empty())
        m_device = startOnDevice(options.device, m_model, segments, learningRates());
}

std::vector<float> Trainer::learningRates() const
{
    std::vector<float> rates(m_model.parameters.size(), m_options.learningRate);
    std::fill_n(rates.begin(), ClstmLayout(m_model.shape).actionInput.end(), m_options.learningRate * actionWeightGain);
    uncouple(rates);
    return rates;
}

const Clstm& Trainer::model()
{
    if (m_device && !m_device->copyTo(m_model))
        m_device.reset();
    return m_model;
}

void Trainer::uncouple(std::span<float> parameters) const
{
    const ClstmShape& shape = m_model.shape;
    const Block recurrent = ClstmLayout(shape).recurrent;
    for (int unit = 0; unit < shape.hidden() && m_options.coupling != Coupling::mutual; ++unit) {
        const std::span<float> gates
            = parameters.subspan(recurrent.offset + (unit * recurrent.columns), recurrent.columns);
        if (unit >= shape.actionHidden)
            std::ranges::fill(gates.first(4 * shape.actionHidden), 0.0F);
        else if (m_options.coupling == Coupling::none)
            std::ranges::fill(gates.last(4 * shape.audienceHidden), 0.0F);
    }
}

std::vector<Example> Trainer::drawBatch()
{
    const int count = static_cast<int>(m_targets.size());
    std::vector<Example> batch;
    while (std::ssize(batch) < m_options.batch) {
        if (m_runsLeft.empty()) {
            const int shift = static_cast<int>(m_random() % runLength); // each epoch cuts the runs elsewhere
            for (int first = 0; first < count; first += runLength)
                m_runsLeft.push_back(first + shift);
            std::ranges::shuffle(m_runsLeft, m_random);
        }
        const float draw = std::uniform_real_distribution<float>()(m_random);
        const Branches kept{draw >= m_options.maskChance, draw < 1 - m_options.maskChance};
        for (int offset = 0; offset < runLength && std::ssize(batch) < m_options.batch; ++offset) {
            const int target = m_targets[(m_runsLeft.back() + offset) % count];
            const bool hasBoth = (m_segments.branches(target) & m_options.used) == bothBranches;
            batch.push_back({target, hasBoth ? kept : m_options.used});
        }
        m_runsLeft.pop_back();
    }
    return batch;
}

float Trainer::step()
{
    return step(drawBatch());
}

float Trainer::step(std::span<const Example> batch)
{
    if (m_device) {
        if (const auto errors = m_device->step(batch, m_options.omega, m_options.loss))
            return meanLoss(m_model, *errors, m_options.omega);
        m_device.reset();
    }
    std::vector<Errors> errors(batch.size());
    const int tiles = tileCount(batch);
    ++m_steps;
#pragma omp parallel
    {
#pragma omp for
        for (int tile = 0; tile < tiles; ++tile) {
            ClstmPass& pass = m_passes[tile];
            std::ranges::copy(pass.forward(m_model, m_segments, tileOf(batch, tile)),
                              errors.begin() + (tile * tileSize));
            pass.backward(m_model, m_options.omega, 1 / static_cast<float>(batch.size()), m_gradients.row(tile),
                          m_options.loss);
        }
        update(tiles);
    }
    uncouple(m_model.parameters);
    return meanLoss(m_model, errors, m_options.omega);
}

/// Called by every thread of a team, which share the work.
void Trainer::update(int tiles)
{
    constexpr int piece = 4096;
    const auto apply = [&](int begin, int end, float rate) {
        const kernels::AdamStep step{rate, m_steps};
#pragma omp for nowait
        for (int first = begin; first < end; first += piece) {
            const int size = std::min(piece, end - first);
            float* gradient = &m_gradients.row(0)[first];
            for (int tile = 1; tile < tiles; ++tile)
                kernels::add(size, gradient, &m_gradients.row(tile)[first]);
            kernels::adam(size, &m_model.parameters[first], gradient, &m_moments.row(0)[first],
                          &m_moments.row(1)[first], step);
        }
    };
    const ClstmLayout layout(m_model.shape);
    apply(0, layout.actionInput.end(), m_options.learningRate * actionWeightGain);
    apply(layout.actionInput.end(), layout.size(), m_options.learningRate);
}

std::optional<Clstm> trainClstm(Trainer trainer, const std::function<float(const Clstm&)>& heldOutLoss,
                                const TrainingOptions& options, const std::stop_token& stop,
                                const std::function<void(Round)>& onRound)
{
    constexpr float leastGain = 0.995F;
    Clstm best = trainer.model();
    float lowest = std::numeric_limits<float>::infinity();
    for (int round = 0, idle = 0; round < options.mostRounds && idle < options.patience; ++round) {
        Round losses;
        for (int step = 0; step < options.stepsPerRound; ++step) {
            if (stop.stop_requested())
                return std::nullopt;
            losses.trainingLoss += trainer.step() / static_cast<float>(options.stepsPerRound);
        }
        losses.heldOutLoss = heldOutLoss(trainer.model());
        idle = losses.heldOutLoss < lowest * leastGain ? 0 : idle + 1;
        if (losses.heldOutLoss < lowest) {
            lowest = losses.heldOutLoss;
            best = trainer.model();
        }
        onRound(losses);
    }
    return best;
}

} // namespace uproar
