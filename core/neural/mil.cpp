#include "base/statistics.h"
#include "neural/mil_trainer.h"
#include "neural/tensors.h"

#include <ATen/ops/full.h>
#include <c10/core/GradMode.h>

#include <omp.h>

#include <numeric>

namespace uproar {
namespace {

using Labels = std::vector<Bags::Label>;

/// A row for each of the bags.
at::Tensor logitsBy(MilNet& net, const MilModel& model, const Matrix& instances, std::span<const int> bags)
{
    const c10::NoGradGuard withoutAutograd;
    const at::Tensor logits = at::full({std::ssize(bags), bagSize}, 0.0F);
    at::Tensor batch;
    for (std::size_t first = 0; first < bags.size(); first += 60) {
        gatherBags(batch, model, instances, bags.subspan(first, std::min<std::size_t>(60, bags.size() - first)));
        logits.narrow(0, static_cast<std::int64_t>(first), batch.size(1)).copy_(net.logitsOf(batch, false).t());
    }
    return logits;
}

/// The anomalous bags come first.
double bagAucOf(const at::Tensor& logits, const Labels& labels)
{
    const at::Tensor tops = std::get<0>(logits.topk(3, 1)).mean(1);
    const auto anomalous = std::ranges::count(labels, true, &Bags::Label::isAnomalous);
    std::vector normal(tops.const_data_ptr<float>() + anomalous, tops.const_data_ptr<float>() + tops.numel());
    std::ranges::sort(normal);
    double below = 0;
    for (const float top : std::span(tops.const_data_ptr<float>(), static_cast<std::size_t>(anomalous))) {
        const auto [first, last] = std::ranges::equal_range(normal, top);
        below += static_cast<double>((first - normal.begin()) + (last - normal.begin())) / 2;
    }
    return below / static_cast<double>(anomalous * std::ssize(normal));
}

std::vector<float> parametersOf(const MilNet& net)
{
    std::vector<float> values;
    for (const at::Tensor& parameter : net.parameters)
        std::copy_n(parameter.const_data_ptr<float>(), parameter.numel(), std::back_inserter(values));
    return values;
}

/// The anomalous ones first. Those without a fold are dealt out, so that each fold has its share of both kinds.
Labels dealtOut(Labels labels, int folds, unsigned seed)
{
    std::ranges::shuffle(labels, std::mt19937(seed));
    std::ranges::stable_partition(labels, &Bags::Label::isAnomalous);
    for (int turn = 0; Bags::Label& label : labels)
        label.fold = (label.fold < 0 ? turn++ : label.fold) % folds;
    return labels;
}

struct Split {
    Labels taught;
    Labels heldOut;
};

bool hasBothKinds(const Labels& labels)
{
    return !labels.empty() && labels.front().isAnomalous && !labels.back().isAnomalous;
}

/// The first folds that can be held out.
std::vector<Split> splitsOf(const Labels& labels, const MilSettings& settings)
{
    std::vector<Split> splits;
    for (int fold = 0; fold < settings.folds && std::ssize(splits) < settings.heldOutFolds; ++fold) {
        Split split;
        for (const Bags::Label& label : labels)
            (label.fold == fold ? split.heldOut : split.taught).push_back(label);
        if (hasBothKinds(split.taught) && hasBothKinds(split.heldOut))
            splits.push_back(std::move(split));
    }
    return splits;
}

void standardise(MilModel& model, const Bags& bags, std::span<const float> shares)
{
    const auto width = static_cast<std::size_t>(bags.instances.columns());
    std::vector<double> sums(width);
    std::vector<double> squares(width);
    for (const Bags::Label& label : bags.labels) {
        for (int row = label.bag * bagSize; row < (label.bag + 1) * bagSize; ++row) {
            for (std::size_t at = 0; const double value : bags.instances.row(row)) {
                sums[at] += value;
                squares[at++] += value * value;
            }
        }
    }
    const auto count = static_cast<double>(bags.labels.size() * bagSize);
    for (std::size_t at = 0; at < width; ++at) {
        model.centre.push_back(static_cast<float>(sums[at] / count));
        const double variance = (squares[at] / count) - std::pow(sums[at] / count, 2);
        squares[at] = variance > 1e-9 * squares[at] / count ? variance : 0; // or it is only rounding
    }
    const double usual = std::reduce(squares.begin(), squares.end()) / static_cast<double>(width);
    while (model.centre.size() > 1 && squares[model.centre.size() - 1] == 0) // as a picture's do in a project of chats
        model.centre.pop_back();
    for (std::size_t at = 0; at < model.centre.size(); ++at)
        model.scale.push_back(
            squares[at] == 0
                ? 0
                : static_cast<float>(shares.empty() ? 1 / std::sqrt(usual) : shares[at] / std::sqrt(squares[at])));
}

struct Member {
    std::vector<float> parameters;
    at::Tensor logits; // of the held-out bags
    double auc = -1;
    int steps = 0;
};

/// The running mean that has ranked the held-out bags best. It stops once that lies 200 steps back.
Member trainMember(MilTrainer& trainer, const MilModel& model, const Bags& bags, const Labels& heldOut, int mostSteps,
                   const Job& job)
{
    std::vector<int> places(heldOut.size());
    std::ranges::transform(heldOut, places.begin(), &Bags::Label::bag);
    Member best;
    for (int steps = 1; steps <= std::min(mostSteps, best.steps + 200) && !job.isCancelled(); ++steps) {
        job.report(message("Training"), static_cast<double>(steps) / mostSteps);
        trainer.step();
        if (steps % 50 != 0)
            continue;
        const at::Tensor logits = logitsBy(trainer.averaged(), model, bags.instances, places);
        if (const double auc = bagAucOf(logits, heldOut); auc >= best.auc)
            best = {parametersOf(trainer.averaged()), logits, auc, steps};
    }
    return best;
}

/// A prior for each place, from how high the held-out anomalous bags are there. It is flat where anomalies have no
/// usual place. All are then shifted so that a score of one half flags one in 200 of the held-out normal instances.
std::array<float, bagSize> offsetsFor(const MilResult& result, const Labels& labels)
{
    const auto logitsAt = [&](int place, bool isAnomalous) {
        Curve logits;
        for (const Bags::Label& label : labels) {
            if (label.isAnomalous == isAnomalous)
                logits.push_back(result.heldOutLogits[(label.bag * bagSize) + place]);
        }
        return logits;
    };
    std::array<float, bagSize> offsets{};
    Curve normal;
    for (int place = 0; place < bagSize; ++place) {
        offsets[place] = mean(logitsAt(place, true));
        for (const float logit : logitsAt(place, false))
            normal.push_back(logit + offsets[place]);
    }
    std::ranges::transform(offsets, offsets.begin(),
                           [alarm = quantile(normal, 0.995)](float offset) { return offset - alarm; });
    return offsets;
}

} // namespace

int foldCountOf(MilKind kind)
{
    return MilSettings::of({kind}).folds;
}

Result<MilResult> trainMil(const Bags& bags, const MilRecipe& recipe, std::span<const float> shares, const Job& job)
{
    const MilSettings settings = MilSettings::of(recipe);
    const Labels labels = dealtOut(bags.labels, settings.folds, recipe.seed);
    const std::vector<Split> splits = splitsOf(labels, settings);
    if (splits.empty())
        return failure("There are too few bags to hold some out. It takes at least %1 anomalous and %1 normal ones",
                       settings.folds);
    MilResult result{{recipe.kind}, std::vector(static_cast<std::size_t>(bags.instances.rows()), undefined)};
    MilModel& model = result.model;
    standardise(model, bags, shares);

    std::vector<Member> members(splits.size() * settings.membersAFold);
    const auto train = [&](int place, const Job& step) {
        const Split& split = splits[place / settings.membersAFold];
        MilTrainer trainer(model, bags, split.taught, settings, place,
                           (recipe.seed * 1000) + (2 * static_cast<unsigned>(place)));
        members[place] = trainMember(trainer, model, bags, split.heldOut, settings.mostSteps, step);
    };
    const auto count = static_cast<int>(members.size());
    if (settings.isSmall) {
#pragma omp parallel for schedule(static, 1)
        for (int place = 0; place < count; ++place)
            train(place, omp_get_thread_num() == 0 ? job.stepOf(message("Training"), place, count) : Job{job.stop});
    } else {
        for (int place = 0; place < count; ++place)
            train(place, job.stepOf(message("Training"), place, count));
    }
    if (job.isCancelled())
        return cancelled();

    const at::Tensor heldOutLogits = tensorOf(result.heldOutLogits).view({-1, bagSize});
    for (auto member = members.begin(); const Split& split : splits) {
        const at::Tensor mean = at::full({std::ssize(split.heldOut), bagSize}, 0.0F);
        for (int own = 0; own < settings.membersAFold; ++own, ++member) {
            mean.add_(member->logits, 1.0 / settings.membersAFold);
            result.steps += member->steps;
            model.members.push_back(std::move(member->parameters));
        }
        for (std::int64_t row = 0; const Bags::Label& label : split.heldOut)
            heldOutLogits[label.bag].copy_(mean[row++]);
        result.heldOutAuc += bagAucOf(mean, split.heldOut) / static_cast<double>(splits.size());
    }
    result.steps /= count;
    if (recipe.kind == MilKind::context)
        model.offsets = offsetsFor(result, labels);
    if (!model.isWhole())
        return failure("The training has diverged");
    return result;
}

std::vector<float> MilModel::logitsOf(const Matrix& instances) const
{
    const c10::NoGradGuard withoutAutograd;
    std::vector<int> bags(static_cast<std::size_t>(instances.rows() / bagSize));
    std::ranges::iota(bags, 0);
    std::vector<float> logits(bags.size() * bagSize);
    tensorOf(logits).view({-1, bagSize}).copy_(tensorOf(offsets));
    for (int place = 0; std::span<const float> values : members) {
        const std::unique_ptr<MilNet> net = makeMilNet(kind, width(), place++, 0);
        for (const at::Tensor& parameter : net->parameters) {
            std::copy_n(values.begin(), parameter.numel(), parameter.data_ptr<float>());
            values = values.subspan(static_cast<std::size_t>(parameter.numel()));
        }
        tensorOf(logits).add_(logitsBy(*net, *this, instances, bags).flatten(),
                              1.0 / static_cast<double>(members.size()));
    }
    return logits;
}

bool MilModel::isWhole() const
{
    const auto isFinite = [](const std::vector<float>& values) {
        return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
    };
    if (centre.empty() || centre.size() != scale.size() || members.empty() || !isFinite(centre) || !isFinite(scale))
        return false;
    const std::size_t size = parametersOf(*makeMilNet(kind, width(), 0, 0)).size();
    return std::ranges::all_of(
        members, [&](const std::vector<float>& member) { return member.size() == size && isFinite(member); });
}

} // namespace uproar
