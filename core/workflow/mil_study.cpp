#include "base/span_set.h"
#include "exchange/bag_files.h"
#include "learn/results.h"
#include "neural/mil.h"
#include "truth/ranking.h"
#include "workflow/bags.h"

namespace uproar {
namespace {

/// Frames, counted in groups that have one score and one label.
class FrameTally {
public:
    void add(float score, bool isAnomaly, double frames)
    {
        m_groups.push_back({score, isAnomaly, static_cast<int>(m_frames.size())});
        m_frames.push_back(frames);
    }

    /// Frame f of F, from 0, lies in the instance 32 f / F. A video whose length is unknown counts as a frame an
    /// instance.
    void add(const BagEntry& entry, const Curve& scores)
    {
        std::vector<TimeSpan> anomalous; // a tick stands for a frame
        anomalous.reserve(entry.intervals.size());
        for (const auto& [first, last] : entry.intervals)
            anomalous.push_back({MediaTime(first - 1), MediaTime(last)});
        anomalous = united(std::move(anomalous));
        const std::int64_t frames = entry.frames > 0 ? entry.frames : bagSize;
        const auto edge = [frames](int instance) { return MediaTime(((instance * frames) + bagSize - 1) / bagSize); };
        for (int instance = 0; instance < bagSize; ++instance) {
            const TimeSpan own{edge(instance), edge(instance + 1)};
            const MediaTime marked = own.length() > MediaTime{} ? coveredTime(within(anomalous, {{own}})) : MediaTime{};
            add(scores[instance], true, static_cast<double>(marked.count()));
            add(scores[instance], false, static_cast<double>((own.length() - marked).count()));
        }
    }

    [[nodiscard]] Ranking ranking() const { return Ranking(ranked(m_groups), m_frames); }
    [[nodiscard]] double auc() const { return ranking().hasBothKinds() ? ranking().auroc() : undefined; }

    /// Among the anomalous frames, or the others.
    [[nodiscard]] double shareFlagged(bool isAnomaly) const
    {
        double all = 0;
        double flagged = 0;
        for (const Scored& group : m_groups) {
            all += group.isAnomaly == isAnomaly ? m_frames[group.group] : 0;
            flagged += group.isAnomaly == isAnomaly && group.score > MilStudy::threshold ? m_frames[group.group] : 0;
        }
        return flagged / all;
    }

private:
    std::vector<Scored> m_groups;
    std::vector<double> m_frames;
};

void judge(MilStudy& study, std::span<const BagEntry> tested)
{
    FrameTally all;
    std::array<FrameTally, 2> byKind; // of normal videos, and of anomalous ones
    FrameTally bags;
    int unplaced = 0;
    for (const auto& [entry, scores] : std::views::zip(tested, study.scores)) {
        if (!entry.isAnomalous)
            continue;
        bags.add(std::ranges::max(scores), *entry.isAnomalous, 1);
        if (*entry.isAnomalous && entry.intervals.empty()) {
            ++unplaced;
            continue;
        }
        all.add(entry, scores);
        byKind[*entry.isAnomalous ? 1 : 0].add(entry, scores);
    }
    study.bagAuc = bags.auc();
    study.auc = all.auc();
    study.anomalousAuc = byKind[1].auc();
    study.falseAlarms = byKind[0].shareFlagged(false);
    study.recall = all.shareFlagged(true);
    if (std::isnan(study.auc))
        return;
    study.roc = all.ranking().rocCurve(curveSteps);
    if (unplaced > 0)
        study.warnings.push_back(
            message("Anomalous test videos without intervals, which the figures on frames leave out: %1", unplaced));
    if (std::ranges::any_of(tested,
                            [](const BagEntry& entry) { return entry.isAnomalous == false && entry.frames == 0; }))
        study.warnings.push_back(
            message("A normal test video whose frames are not given counts as %1 frames long", bagSize));
}

} // namespace

Result<MilStudy> studyBags(const std::string& features, const std::string& index, const MilRecipe& recipe,
                           const Job& job)
{
    if (recipe.kind == MilKind::rtfm && recipe.loss)
        return failure("RTFM has its own loss");
    UPROAR_TRY(entries, readBagIndex(index));
    UPROAR_TRY(instances, readBags(features, job));
    if (instances.rows() / bagSize != std::ssize(entries))
        return failure("%1 has %2 bags, but %3 has %4 rows", features, instances.rows() / bagSize, index,
                       entries.size());

    Matrix tested(0, instances.columns());
    Bags bags{std::move(instances)};
    for (int bag = 0; bag < std::ssize(entries); ++bag) {
        if (!entries[bag].isTest)
            bags.labels.push_back({bag, *entries[bag].isAnomalous});
        for (int row = 0; entries[bag].isTest && row < bagSize; ++row)
            tested.append(bags.instances.row((bag * bagSize) + row));
    }
    Result<MilResult> trained = trainMil(bags, recipe, {}, job);
    if (!trained)
        return job.isCancelled() ? cancelled() : failure("%1: %2", index, trained.error().message);

    MilStudy study{.heldOutAuc = trained->heldOutAuc, .steps = trained->steps};
    Curve scores = trained->model.logitsOf(tested);
    std::ranges::transform(scores, scores.begin(), [](float logit) { return 1 / (1 + std::exp(-logit)); });
    study.scores = scores | std::views::chunk(bagSize) | std::ranges::to<std::vector<Curve>>();
    std::erase_if(entries, std::not_fn(&BagEntry::isTest));
    judge(study, entries);
    return study;
}

} // namespace uproar
