#include "detect/adapter.h"

#include "detect/normal.h"
#include "neural/training.h"

namespace uproar {
namespace {

float lossOn(const Clstm& network, const Targets& data, Branches used)
{
    return meanLoss(network, predictionErrors(network, data.segments, data.examples(used)), TrainingOptions().omega);
}

} // namespace

Adapter::Adapter(Model model, Adapting adapting)
    : m_start(std::move(model))
    , m_adapts(adapting == Adapting::yes && m_start.trained != Branches{})
    , m_scorer(m_start)
    , m_older(m_adapts && m_start.history ? *m_start.history : History())
    , m_history(m_older)
{
}

void Adapter::add(const Segments& segments, std::span<const float> excitement, std::span<const ChatSignals::Use> uses)
{
    int scored = 0;
    for (int index = 0; index < segments.size() && m_adapts; ++index) {
        m_uses.append_range(usesIn(uses, m_seconds, m_seconds + 1));
        collect(segments, index, excitement.empty() || excitement[index] <= 1);
        if (m_buffer.targets.size() < driftBuffer)
            continue;
        m_scorer.add(Segments().append(segments, scored, index + 1 - scored));
        scored = index + 1;
        test();
    }
    m_scorer.add(Segments().append(segments, scored, segments.size() - scored));
}

void Adapter::collect(const Segments& segments, int index, bool isQuiet)
{
    if (m_recent.size() > 8 * historyReach)
        m_recent = Segments().append(m_recent, m_recent.size() - historyReach, historyReach);
    m_recent.append(segments, index, 1);
    if (++m_seconds <= historyReach || !isQuiet || (segments.branches(index) & m_start.trained) == Branches{})
        return;
    const int missing = std::min(m_seconds - std::exchange(m_bufferedUpTo, m_seconds), historyReach + 1);
    m_buffer.segments.append(m_recent, m_recent.size() - missing, missing);
    m_buffer.targets.push_back(m_buffer.segments.size() - 1);
}

void Adapter::test()
{
    constexpr int runsPerBuffer = 4;
    constexpr std::size_t mostRemembered = historyRuns * historyRun;
    const Drift drift{stateDrift(m_scorer.network(), branchesToTest(m_start, m_buffer), m_history.quiet, m_buffer),
                      m_older.words.empty() ? undefined : wordDrift(m_uses, [this](std::uint32_t word) {
                          return m_history.words.contains(word);
                      })};
    if (std::isnan(drift.states)) { // the first buffer of its kind is its own history
        m_older.remember(m_buffer, 3 * runsPerBuffer);
        m_history.remember(m_buffer, 2 * runsPerBuffer);
    } else {
        DriftTest& result = m_tests.emplace_back(m_seconds - 1, drift);
        if (drift.states > m_start.driftTrigger.states || drift.words > m_start.driftTrigger.words)
            result.outcome = update() ? DriftTest::Outcome::updated : DriftTest::Outcome::refused;
    }
    m_history.remember(m_buffer, runsPerBuffer);
    m_history.remember(std::exchange(m_uses, {}));
    if (m_history.quiet.targets.size() > mostRemembered) {
        const Targets longer = std::exchange(m_history.quiet, {});
        m_history.quiet.append(longer, longer.targets.size() - mostRemembered, mostRemembered);
    }
    m_buffer = {};
    m_bufferedUpTo = 0;
}

bool Adapter::update()
{
    constexpr int steps = 20;
    constexpr float mostHarm = 1.05F;
    const Branches used = branchesToTest(m_start, m_buffer);
    Trainer trainer(m_scorer.network(), m_buffer.segments, m_buffer.targets, {.learningRate = 1e-3F, .used = used});
    for (int step = 0; step < steps; ++step)
        trainer.step();
    // Against the start, not the last update, so that small harms cannot add up.
    const float limit = mostHarm * lossOn(m_start.network, m_older.quiet, used);
    for (const float share : {0.5F, 0.2F}) {
        Clstm merged = m_scorer.network();
        std::ranges::transform(merged.parameters, trainer.model().parameters, merged.parameters.begin(),
                               [share](float old, float tuned) { return std::lerp(old, tuned, share); });
        if (lossOn(merged, m_older.quiet, used) <= limit) {
            m_scorer.setNetwork(std::move(merged));
            return true;
        }
    }
    return false;
}

} // namespace uproar
