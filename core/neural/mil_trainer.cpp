#include "neural/mil_trainer.h"

#include "neural/causal_convolution.h"
#include "neural/kernels.h"

#include <c10/core/GradMode.h>

namespace uproar {

MilSettings MilSettings::of(const MilRecipe& recipe)
{
    MilSettings settings
        = std::array<MilSettings, 5>{{{.loss = MilLoss::ranking,
                                       .decay = 1e-3F,
                                       .mostSteps = 400,
                                       .folds = 5,
                                       .heldOutFolds = 5,
                                       .membersAFold = 2,
                                       .isSmall = true},
                                      {.rate = 3e-4F, .inputDropout = 0.5F, .mostSteps = 300, .heldOutFolds = 3},
                                      {.loss = MilLoss::ranking, .decay = 1e-3F},
                                      {.decay = 5e-3F},
                                      {.inputDropout = 0.5F,
                                       .mostSteps = 300,
                                       .folds = 3,
                                       .heldOutFolds = 3,
                                       .isSmall = true}}}[std::to_underlying(recipe.kind)];
    settings.loss = recipe.loss.value_or(settings.loss);
    return settings;
}

void gatherBags(at::Tensor& batch, const MilModel& model, const Matrix& instances, std::span<const int> bags)
{
    const int width = model.width();
    auto* const values = sized(batch, {bagSize, std::ssize(bags), width}).data_ptr<float>();
#pragma omp parallel for
    for (int time = 0; time < bagSize; ++time) {
        for (float* to = values + (time * std::ssize(bags) * width); const int bag : bags) {
            const float* from = instances.row((bag * bagSize) + time).data();
#pragma omp simd
            for (int at = 0; at < width; ++at)
                to[at] = (from[at] - model.centre[at]) * model.scale[at];
            to += width;
        }
    }
}

MilTrainer::MilTrainer(const MilModel& model, const Bags& bags, std::span<const Bags::Label> taught,
                       const MilSettings& settings, int member, unsigned seed)
    : m_model(model)
    , m_bags(bags)
    , m_settings(settings)
    , m_random(seed)
    , m_net(makeMilNet(model.kind, model.width(), member, seed + 1))
    , m_averaged(makeMilNet(model.kind, model.width(), member, seed + 1))
{
    for (const Bags::Label& label : taught)
        m_pools[label.isAnomalous ? 0 : 1].push_back(label.bag);
    for (const at::Tensor& parameter : m_net->parameters)
        m_moments.emplace_back(2, static_cast<int>(parameter.numel()));
}

void MilTrainer::step()
{
    const std::size_t pairs = std::min<std::size_t>(30, std::max(m_pools[0].size(), m_pools[1].size()));
    std::vector<int> drawn;
    for (const std::vector<int>& pool : m_pools)
        std::generate_n(std::back_inserter(drawn), pairs, [&] { return pool[m_random() % pool.size()]; });
    gatherBags(m_batch, m_model, m_bags.instances, drawn);
    dropOut(m_batch, m_settings.inputDropout, static_cast<std::uint32_t>(m_random()));
    m_net->differentiate(m_batch, m_settings.loss);

    const c10::NoGradGuard withoutAutograd;
    ++m_steps;
    for (std::size_t index = 0; index < m_moments.size(); ++index) {
        const at::Tensor& parameter = m_net->parameters[index];
        if (parameter.requires_grad()) {
            const at::Tensor gradient
                = (m_settings.decay > 0 ? parameter.grad().add(parameter, m_settings.decay) : parameter.grad())
                      .contiguous();
            Matrix& moments = m_moments[index];
            kernels::adam(moments.columns(), parameter.data_ptr<float>(), gradient.data_ptr<float>(),
                          moments.row(0).data(), moments.row(1).data(), {m_settings.rate, m_steps});
            parameter.mutable_grad().reset();
        }
        m_averaged->parameters[index].lerp_(parameter, std::max(0.025, 1.0 / m_steps));
    }
}

} // namespace uproar
