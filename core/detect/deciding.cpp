#include "detect/deciding.h"

#include "detect/bounds.h"
#include "detect/scorer.h"

namespace uproar {

Result<Decisions> decisionsOf(const Stream& stream, const Model& model, float threshold, Filter filter, const Job& job)
{
    Scorer scorer(model);
    Decisions decisions{.anomalous = std::vector<std::optional<bool>>(static_cast<std::size_t>(stream.seconds))};
    for (int first = 0; first < stream.seconds; first += 2 * tileSize) {
        job.report(message("Deciding"), static_cast<double>(first) / stream.seconds);
        if (job.isCancelled())
            return cancelled();
        const Segments segments = stream.read(first, 2 * tileSize);
        Scorer::Expectations expected;
        scorer.add(segments, &expected);

        const auto start = std::chrono::steady_clock::now();
        for (int index = 0; index < segments.size(); ++index) {
            const float reA = scorer.reA()[first + index];
            if (segments.branches(index).action) {
                const BoundDecision decision = decide(segments.action(index), expected.actions.row(index),
                                                      {expected.usual[index], model.omega, reA, threshold}, filter);
                decisions.anomalous[first + index] = decision.isAnomalous;
                ++decisions.counts[std::to_underlying(decision.by)];
            } else if (!std::isnan(reA)) {
                decisions.anomalous[first + index] = reA > threshold;
            }
        }
        decisions.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    return decisions;
}

} // namespace uproar
