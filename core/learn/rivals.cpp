#include "learn/rivals.h"

#include <ranges>

namespace uproar {
namespace {

constexpr int depth = 5;
constexpr int apart = 3;
constexpr int reach = (depth - 1) * apart;

float spreadOf(std::span<const float> values)
{
    const float middle = mean(values);
    double squares = 0;
    for (const float value : values)
        squares += (value - middle) * (value - middle);
    return static_cast<float>(std::sqrt(squares / static_cast<double>(values.size() + 1)) + 1e-9);
}

} // namespace

FeatureRival::FeatureRival(Kind kind, Branches used, const TrainingSet& set, unsigned seed, const Job& job)
    : m_kind(kind)
    , m_used(used)
{
    const std::vector<int> targets = usable(set.segments, set.targets);
    const std::vector<int> heldOut = usable(set.segments, set.heldOut);
    if (targets.empty() || heldOut.empty())
        return;
    std::mt19937 random(seed);
    const auto draw = [&](const std::vector<int>& from, std::size_t count) {
        std::vector<int> drawn(count);
        std::ranges::generate(drawn, [&] { return from[random() % from.size()]; });
        return stacksOf(set.segments, drawn);
    };
    m_mean.resize(featureOf(set.segments, targets.front()).size());
    for (const int target : targets)
        std::ranges::transform(m_mean, featureOf(set.segments, target), m_mean.begin(), [&](float sum, float value) {
            return sum + (value / static_cast<float>(targets.size()));
        });
    m_spread = spreadOf(draw(targets, 1024).values());

    const int size = static_cast<int>(m_mean.size());
    if (kind == Kind::ltr)
        m_networks.emplace_back(std::vector{depth * size, 256, 128, 30, 128, 256, depth * size}, seed);
    for (unsigned erased = 0; kind == Kind::vec && erased < depth; ++erased)
        m_networks.emplace_back(std::vector{(depth - 1) * size, 128, 2 * size}, seed + erased);
    constexpr int steps = 250;
    for (int step = 0; step < steps && !job.isCancelled(); ++step) {
        job.report(message("Training a rival"), static_cast<double>(step) / steps);
        const Matrix stacks = draw(targets, 128);
        for (int network = 0; network < std::ssize(m_networks); ++network) {
            const Task task = taskOf(stacks, network);
            m_networks[network].learn(task.inputs, task.targets);
        }
    }
    const std::array<Curve, 2> errors = rawErrorsOf(draw(heldOut, 2048));
    std::ranges::transform(errors, m_usualErrors.begin(), mean);
    std::ranges::transform(errors, m_errorSpreads.begin(), spreadOf);
}

std::span<const float> FeatureRival::featureOf(const Segments& segments, int index) const
{
    return m_used.action ? segments.action(index) : segments.audience(index);
}

std::vector<int> FeatureRival::usable(const Segments& segments, std::span<const int> lasts) const
{
    std::vector<int> found;
    std::ranges::copy_if(lasts, std::back_inserter(found),
                         [&](int last) { return !featureOf(segments, last).empty(); });
    return found;
}

Matrix FeatureRival::stacksOf(const Segments& segments, std::span<const int> lasts) const
{
    Matrix stacks(static_cast<int>(lasts.size()), depth * static_cast<int>(m_mean.size()));
    for (int row = 0; row < stacks.rows(); ++row) {
        for (int layer = 0; layer < depth; ++layer)
            std::ranges::transform(featureOf(segments, lasts[row] - reach + (layer * apart)), m_mean,
                                   &stacks.row(row)[layer * m_mean.size()],
                                   [this](float value, float usual) { return (value - usual) / m_spread; });
    }
    return stacks;
}

FeatureRival::Task FeatureRival::taskOf(const Matrix& stacks, int network) const
{
    if (m_kind == Kind::ltr)
        return {stacks, stacks};
    const int size = stacks.columns() / depth;
    Task task{Matrix(0, (depth - 1) * size), Matrix(stacks.rows(), 2 * size)};
    for (int row = 0; row < stacks.rows(); ++row) {
        const std::span<const float> stack = stacks.row(row);
        const std::span<const float> erased = stack.subspan(network * size, size);
        task.inputs.append(stack.first(network * size));
        task.inputs.append(stack.subspan((network + 1) * size));
        std::ranges::copy(erased, task.targets.row(row).begin());
        std::ranges::transform(erased, stack.subspan(std::abs(network - 1) * size, size), &task.targets.row(row)[size],
                               std::minus());
    }
    return task;
}

std::array<Curve, 2> FeatureRival::rawErrorsOf(const Matrix& stacks) const
{
    std::array<Curve, 2> errors;
    errors.fill(Curve(static_cast<std::size_t>(stacks.rows())));
    for (int network = 0; network < std::ssize(m_networks); ++network) {
        const Task task = taskOf(stacks, network);
        const Matrix restored = m_networks[network].restore(task.inputs);
        const int firstChange = m_kind == Kind::vec ? restored.columns() / 2 : restored.columns();
        for (int row = 0; row < restored.rows(); ++row) {
            for (int column = 0; column < restored.columns(); ++column) {
                const float miss = restored.row(row)[column] - task.targets.row(row)[column];
                errors[column < firstChange ? 0 : 1][row] += miss * miss;
            }
        }
    }
    return errors;
}

Curve FeatureRival::errorsOf(const Stream& stream) const
{
    constexpr int piece = 1024;
    Curve result(static_cast<std::size_t>(stream.seconds), undefined);
    for (int first = 0; first + reach < stream.seconds && !m_networks.empty(); first += piece) {
        const Segments segments = stream.read(first, piece + reach);
        const std::vector<int> lasts
            = usable(segments, std::views::iota(reach, segments.size()) | std::ranges::to<std::vector>());
        if (lasts.empty())
            continue;
        const std::array<Curve, 2> errors = rawErrorsOf(stacksOf(segments, lasts));
        for (std::size_t row = 0; row < lasts.size(); ++row)
            result[first + lasts[row] - (reach / 2)] = ((errors[0][row] - m_usualErrors[0]) / m_errorSpreads[0])
                + ((errors[1][row] - m_usualErrors[1]) / m_errorSpreads[1]);
    }
    return result;
}

} // namespace uproar
