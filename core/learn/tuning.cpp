#include "learn/tuning.h"

#include "detect/score.h"

namespace uproar {
namespace {

Labelling validationOf(Labelling truth)
{
    for (int second = 0; second < std::ssize(truth); ++second) {
        if (truth[second] == Consensus::normal && !TrainingSet::holdsOut(second))
            truth[second] = Consensus::unwatched;
    }
    return truth;
}

/// A mean of AUROCs in which each recording counts by its events.
struct Merit {
    double sum = 0;
    double events = 0;

    void add(const Curve& score, const Labelling& labelling)
    {
        const Ranking ranking(scoredIn(score, labelling, {{}, std::chrono::seconds(labelling.size())}));
        if (!ranking.hasBothKinds())
            return;
        const auto count = static_cast<double>(eventsIn(labelling).size());
        sum += count * ranking.auroc();
        events += count;
    }
};

/// The index of the best, unless it beats `usual` by less than chance might with so few events.
std::size_t clearlyBest(std::span<const Merit> merits, std::size_t usual)
{
    const auto best = std::ranges::max_element(merits, {}, &Merit::sum);
    const bool isClear
        = best->events >= fewestToChoose && best->sum - merits[usual].sum > 0.04 * std::sqrt(best->events);
    return isClear ? static_cast<std::size_t>(best - merits.begin()) : usual;
}

float chooseOmega(const Model& model, std::span<const Heard> lessons)
{
    std::array<Merit, omegaSteps + 1> merits{};
    for (const auto& [lesson, reI, reA] : lessons) {
        if (lesson->stream->branches() != bothBranches)
            continue;
        const Labelling validation = validationOf(lesson->truth);
        const Curve action = aligned(reI, 0);
        const Curve audience = aligned(reA, model.delaySeconds);
        for (int step = 0; step <= omegaSteps; ++step)
            merits[step].add(fuse(static_cast<float>(step) / omegaSteps, action, audience), validation);
    }
    const auto usual = static_cast<std::size_t>(std::lround(model.omega * omegaSteps));
    return static_cast<float>(clearlyBest(merits, usual)) / omegaSteps;
}

/// What the thresholds must be multiplied by for the best F1. RE_IA answers a label at once where there is a picture,
/// and after the delay where there is chat, so a label counts as found at its higher answer.
float thresholdFactor(const Model& model, std::span<const Heard> lessons)
{
    std::vector<Scored> seconds;
    std::size_t events = 0;
    for (const auto& [lesson, reI, reA] : lessons) {
        const Labelling validation = validationOf(lesson->truth);
        const Curve reIA = fuse(model.omega, reI, reA);
        const Branches present = lesson->stream->branches();
        const float threshold = model.thresholdFor(present);
        for (std::size_t second = 0; second + model.delaySeconds < reIA.size(); ++second) {
            const float peak = std::fmax(present.action ? reIA[second] : undefined,
                                         present.audience ? reIA[second + model.delaySeconds] : undefined);
            if (const bool isAnomaly = validation[second] == Consensus::anomaly;
                isKnown(validation[second]) && peak >= 0)
                seconds.push_back({peak / threshold, isAnomaly, int{isAnomaly}});
        }
        events += eventsIn(validation).size();
    }
    constexpr std::array weights{4.0, 1.0}; // a normal second stands for the three that are not held out too
    const Ranking ranking(ranked(std::move(seconds)), weights);
    return events >= fewestToChoose && ranking.hasBothKinds() ? std::clamp(ranking.bestThreshold(), 0.3F, 5.0F) : 1;
}

} // namespace

int chooseDelay(std::span<const Lesson> lessons, int usual)
{
    constexpr int step = 3;
    constexpr int longest = 60;
    std::vector<int> delays{usual};
    for (int delay = 0; delay <= longest; delay += step)
        delays.push_back(delay);
    std::vector<Merit> merits(delays.size());
    for (const Lesson& lesson : lessons) {
        const Audience& audience = lesson.stream->audience;
        if (audience.seconds() == 0 || !hasBothKinds(lesson.truth))
            continue;
        Curve rate = blurred(audience.weight, 5);
        rate.resize(rate.size() + std::max(usual, longest), rate.back());
        for (std::size_t index = 0; index < delays.size(); ++index)
            merits[index].add({rate.begin() + delays[index], rate.end()}, lesson.truth);
    }
    return delays[clearlyBest(merits, 0)];
}

void tuneReIa(Model& model, std::span<const Heard> lessons)
{
    model.omega = chooseOmega(model, lessons);
    const float factor = thresholdFactor(model, lessons);
    model.action.threshold *= factor;
    model.audience.threshold *= factor;
}

} // namespace uproar
