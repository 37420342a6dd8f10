#include "neural/device_training.h"

#include "neural/tensors.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/block_diag.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/lstm_cell.h>
#include <c10/core/GradMode.h>

namespace uproar {
namespace {

using at::Tensor;

class TorchTraining final : public DeviceTraining {
public:
    TorchTraining(const std::string& device, const Clstm& start, const Segments& segments, std::span<const float> rates)
        : m_device(device)
        , m_shape(start.shape)
        , m_layout(m_shape)
        , m_segments(segments)
        , m_action(upload(&Segments::action, m_shape.action))
        , m_audience(upload(&Segments::audience, m_shape.audience))
        , m_parameters(upload(start.parameters).requires_grad_())
        , m_rates(upload(rates))
        , m_first(m_rates.new_zeros(m_rates.sizes()))
        , m_second(m_first.clone())
    {
    }

    std::optional<std::vector<Errors>> step(std::span<const Example> batch, float omega, ActionLoss loss) override
    try {
        // A row for each example: its target, whether it uses each branch, and whether its target has each.
        std::vector<std::int64_t> plan;
        for (const auto [target, used] : batch) {
            const Branches judged = used & m_segments.branches(target);
            plan.insert(plan.end(), {target, used.action, used.audience, judged.action, judged.audience});
        }
        const Tensor rows = at::from_blob(plan.data(), {std::ssize(batch), 5}, at::kLong).to(m_device);
        const Tensor targets = rows.select(1, 0);
        const Tensor state = lastState(targets, rows.narrow(1, 1, 1), rows.narrow(1, 2, 1));

        const Tensor predicted = decoded(state.narrow(1, 0, m_shape.actionHidden), m_layout.actionDecoder).softmax(1);
        const Tensor actual = m_action.index_select(0, targets);
        const Tensor middle = (predicted + actual) / 2;
        const Tensor js = (divergence(predicted, middle) + divergence(actual, middle)) / 2;
        const Tensor squares
            = (decoded(state.narrow(1, m_shape.actionHidden, m_shape.audienceHidden), m_layout.audienceDecoder)
               - m_audience.index_select(0, targets))
                  .square()
                  .sum(1);
        Tensor action = js;
        if (loss != ActionLoss::js) // scaled as in kernels.h
            action = loss == ActionLoss::kl ? divergence(actual, predicted) / 4
                                            : (predicted - actual).square().sum(1) * (m_shape.action / 8.0);
        (action * rows.select(1, 3) * omega + squares * rows.select(1, 4) * ((1.0 - omega) / m_shape.audience))
            .mean()
            .backward();
        update();

        const Tensor both = at::cat({js.unsqueeze(1), squares.sqrt().unsqueeze(1)}, 1)
                                .detach()
                                .masked_fill(rows.narrow(1, 3, 2) == 0, NAN)
                                .cpu();
        std::vector<Errors> errors(batch.size());
        for (std::size_t index = 0; index < batch.size(); ++index)
            errors[index] = {both.const_data_ptr<float>()[2 * index], both.const_data_ptr<float>()[(2 * index) + 1]};
        return errors;
    } catch (const c10::Error&) {
        return std::nullopt;
    }

    bool copyTo(Clstm& model) const override
    try {
        const Tensor here = m_parameters.detach().cpu();
        std::copy_n(here.const_data_ptr<float>(), model.parameters.size(), model.parameters.begin());
        return true;
    } catch (const c10::Error&) {
        return false;
    }

private:
    [[nodiscard]] Tensor upload(std::span<const float> values) const
    {
        return tensorOf(values).to(m_device, at::kFloat, false, true);
    }

    /// Zeros where the branch is absent.
    [[nodiscard]] Tensor upload(std::span<const float> (Segments::*branch)(int) const, int size) const
    {
        Matrix rows(m_segments.size(), size);
        for (int index = 0; index < m_segments.size(); ++index)
            std::ranges::copy((m_segments.*branch)(index), rows.row(index).begin());
        return upload(rows.values()).view({-1, size});
    }

    [[nodiscard]] Tensor block(Block part) const
    {
        return m_parameters.narrow(0, part.offset, part.size()).view({part.rows, part.columns});
    }

    /// Each decoder's bias follows it.
    [[nodiscard]] Tensor decoded(const Tensor& state, Block decoder) const
    {
        return block({decoder.end(), 1, decoder.columns}).addmm(state, block(decoder));
    }

    static Tensor divergence(const Tensor& from, const Tensor& to)
    {
        return (from * (from.clamp_min(1e-20).log() - to.clamp_min(1e-20).log())).sum(1);
    }

    /// From one cell's gates and then the other's, to the joined cell's gates as rows.
    [[nodiscard]] Tensor joined(const Tensor& columns) const
    {
        const int action = 4 * m_shape.actionHidden;
        const auto gates = [&](int first, int count) { return columns.narrow(1, first, count).unflatten(1, {4, -1}); };
        return at::cat({gates(0, action), gates(action, 4 * m_shape.audienceHidden)}, 2).flatten(1).t();
    }

    [[nodiscard]] Tensor lastState(const Tensor& targets, const Tensor& usesAction, const Tensor& usesAudience) const
    {
        const Tensor input = joined(at::block_diag({block(m_layout.actionInput), block(m_layout.audienceInput)}));
        const Tensor recurrent = joined(block(m_layout.recurrent));
        const Tensor bias = joined(block(m_layout.gateBias)).flatten();
        const Tensor noBias = bias.new_zeros(bias.sizes());
        Tensor state = m_rates.new_zeros({targets.size(0), m_shape.hidden()});
        Tensor cell = state;
        for (int back = m_shape.reach(); back >= m_shape.lead; --back) {
            const Tensor rows = targets - back;
            const Tensor features = at::cat(
                {m_action.index_select(0, rows) * usesAction, m_audience.index_select(0, rows) * usesAudience}, 1);
            std::tie(state, cell) = at::lstm_cell(features, {state, cell}, input, recurrent, bias, noBias);
        }
        return state;
    }

    void update()
    {
        const c10::NoGradGuard withoutAutograd;
        const Tensor gradient = std::exchange(m_parameters.mutable_grad(), Tensor());
        ++m_steps;
        m_first.lerp_(gradient, 0.1);
        m_second.lerp_(gradient.square(), 0.001);
        m_parameters.addcdiv_(m_first * m_rates, (m_second / (1 - std::pow(0.999, m_steps))).sqrt_().add_(1e-8),
                              -1 / (1 - std::pow(0.9, m_steps)));
    }

    at::Device m_device;
    ClstmShape m_shape;
    ClstmLayout m_layout;
    const Segments& m_segments;
    Tensor m_action;
    Tensor m_audience;
    Tensor m_parameters;
    Tensor m_rates;
    Tensor m_first; // Adam's moments
    Tensor m_second;
    int m_steps = 0;
};

} // namespace

std::unique_ptr<DeviceTraining> startOnDevice(const std::string& device, const Clstm& start, const Segments& segments,
                                              std::span<const float> rates)
try {
    return std::make_unique<TorchTraining>(device, start, segments, rates);
} catch (const c10::Error&) {
    return nullptr;
}

} // namespace uproar
