#include "detect/weak_detector.h"

#include "detect/motion.h"

namespace uproar {

std::vector<float> WeakDetector::featureShares()
{
    std::vector shares(cueCount, 1.0F);
    shares.insert(shares.end(), audienceSize, 1.0F);
    shares.insert(shares.end(), actionSize, 0.25F); // or so many would drown the rest
    return shares;
}

Matrix WeakDetector::instancesAt(std::span<const int> seconds, const Evidence& evidence, const ActionRows& actionRow,
                                 Branches used)
{
    WordOdds none;
    none.fill(Curve(evidence.reI.size()));
    const Matrix cues = cuesAt(seconds, evidence, none, used);
    Matrix instances(cues.rows(), cueCount + audienceSize + actionSize);
    for (int row = 0; row < cues.rows(); ++row) {
        std::ranges::copy(cues.row(row), instances.row(row).begin());
        if (used.action)
            std::ranges::transform(actionRow(seconds[row]), instances.row(row).last(actionSize).begin(),
                                   [](float chance) { return std::sqrt(chance); });
    }
    Curve feature(static_cast<std::size_t>(evidence.audience.seconds()));
    for (int column = 0; used.audience && column < audienceSize; ++column) {
        for (int second = 0; second < std::ssize(feature); ++second)
            feature[second] = evidence.audience.features.row(second)[column] * evidence.genuine[second];
        const Curve answer = blurred(feature, 8);
        const float usual = meanWhileLive(answer, evidence.audience);
        for (int row = 0; row < cues.rows(); ++row)
            instances.row(row)[cueCount + column]
                = answer[std::min(seconds[row] + evidence.delaySeconds, evidence.audience.seconds() - 1)] - usual;
    }
    return instances;
}

Curve WeakDetector::score(Evidence evidence, const ActionRows& actionRow) const
{
    evidence.delaySeconds = delaySeconds;
    const Branches present = evidence.branches();
    const Branches used = present & knows;
    if (used == Branches{} || used.audience != present.audience)
        return {};

    constexpr int stride = 4; // the instances are smooth
    constexpr int piece = 512 * bagSize * stride;
    const int length = static_cast<int>(evidence.reI.size());
    Curve logits(evidence.reI.size(), undefined);
    for (int first = 0; first < length; first += piece) {
        std::vector<int> seconds;
        for (int second = first; second < std::min(length, first + piece) || seconds.size() % bagSize != 0;
             second += stride)
            seconds.push_back(std::min(second, length - 1));
        const std::vector<float> found = model.logitsOf(instancesAt(seconds, evidence, actionRow, used));
        for (std::size_t index = 0; index < seconds.size(); ++index)
            logits[seconds[index]] = found[index];
    }
    Curve scores = smoothed(logits, stride, stride);
    std::ranges::transform(scores, scores.begin(), [](float logit) { return 1 / (1 + std::exp(-logit)); });
    return scores;
}

float WeakDetector::blend(float score, float own) const
{
    return std::pow(score, 1 - share) * std::pow(own / usual, share);
}

} // namespace uproar
