#include "detect/ranker.h"

#include "detect/drift.h"
#include "detect/score.h"

namespace uproar {
namespace {

float logOdds(float chance)
{
    return std::log(chance / (1 - chance));
}

} // namespace

void WordCounts::Count::add(const Count& other, float times)
{
    uses += times * other.uses;
    for (std::size_t window = 0; window < afterLabel.size(); ++window)
        afterLabel[window] += times * other.afterLabel[window];
}

float WordCounts::noveltyOf(std::span<const ChatSignals::Use> uses, const WordCounts& leftOut) const
{
    const auto usesOf = [](const WordCounts& counts, std::uint32_t word) {
        const auto found = counts.words.find(word);
        return found == counts.words.end() ? 0 : found->second.uses;
    };
    const auto isFamiliar
        = [&](std::uint32_t word) { return usesOf(*this, word) - usesOf(leftOut, word) > fewestUses + 1e-3F; };
    constexpr std::size_t piece = 400;
    Curve shares;
    for (std::size_t first = 0; first + piece <= uses.size(); first += piece)
        shares.push_back(wordDrift(uses.subspan(first, piece), isFamiliar));
    return shares.empty() ? undefined : quantile(shares, 0.5);
}

void WordCounts::addOdds(WordOdds& odds, std::span<const ChatSignals::Use> uses, const WordCounts& leftOut) const
{
    constexpr float priorUses = 40; // a word is taken for an ordinary one until it has been seen about this often
    Count all = total;
    all.add(leftOut.total, -1);
    for (const ChatSignals::Use& use : uses) {
        const auto found = words.find(use.word);
        if (found == words.end())
            continue;
        Count count = found->second;
        if (const auto own = leftOut.words.find(use.word); own != leftOut.words.end())
            count.add(own->second, -1);
        for (std::size_t window = 0; window < odds.size(); ++window) {
            const float usual = std::clamp((all.afterLabel[window] + 1) / (all.uses + 10), 1e-3F, 0.9F);
            const float share = (count.afterLabel[window] + (priorUses * usual)) / (count.uses + priorUses);
            odds[window][use.second] += use.weight * (logOdds(std::clamp(share, 1e-4F, 0.999F)) - logOdds(usual));
        }
    }
}

float Forest::logitOf(std::span<const float> cues) const
{
    float sum = 0;
    for (int at : roots) {
        while (nodes[at].cue >= 0)
            at = cues[nodes[at].cue] <= nodes[at].value ? at + 1 : nodes[at].other;
        sum += nodes[at].value;
    }
    return sum;
}

float Ranker::linearLogitOf(std::span<const float> cues) const
{
    return std::lerp(logOdds(prevalence), linear.logitOf(cues), linearShare);
}

float Ranker::strangenessOf(const Audience& audience) const
{
    const float novelty = usualNovelty > 0 ? words.noveltyOf(audience.signals.uses, {}) : undefined;
    return std::isnan(novelty) ? 0 : std::clamp(((novelty / usualNovelty) - 1.3F) / 0.5F, 0.0F, 1.0F);
}

Curve Ranker::score(Evidence evidence) const
{
    evidence.delaySeconds = delaySeconds;
    const Branches present = evidence.branches();
    const Branches used{present.action && (present.audience ? knowsBoth : knowsVideo), present.audience && knowsChat};
    if (used == Branches{} || used.audience != present.audience)
        return {};

    WordOdds odds;
    odds.fill(Curve(evidence.reI.size()));
    words.addOdds(odds, evidence.audience.signals.uses, {});
    constexpr int stride = 2; // the cues are smooth
    std::vector<int> sampled;
    for (int second = 0; second < std::ssize(evidence.reI); second += stride)
        sampled.push_back(second);
    const Matrix cues = cuesAt(sampled, evidence, odds, used);
    Curve logits(evidence.reI.size(), undefined);
    for (int row = 0; row < cues.rows(); ++row)
        logits[sampled[row]] = linearLogitOf(cues.row(row)) + forest.logitOf(cues.row(row));

    Curve scores = smoothed(logits, 2, 2);
    std::ranges::transform(scores, scores.begin(), [this](float logit) { return scoreOf(logit); });
    if (const float strangeness = strangenessOf(evidence.audience); strangeness > 0) {
        evidence.delaySeconds = Model().delaySeconds;
        std::ranges::transform(scores, labelFreeScore(evidence, used), scores.begin(), [=](float learned, float free) {
            return std::pow(learned, 1 - strangeness) * std::pow(free, strangeness);
        });
    }
    return present.action && !used.action ? fusedScore(scores, pictureChange(evidence.reI)) : scores;
}

} // namespace uproar
