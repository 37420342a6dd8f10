#include "detect/cues.h"

#include "detect/score.h"

#include <cassert>
#include <map>

namespace uproar {
namespace {

/// Where a curve is looked at: so many seconds after the one that is being judged, and blurred so much.
struct Lag {
    int after = 0;
    float sigma = 0;
};

constexpr std::array<Lag, 14> fineLags{{{-60, 20},
                                        {-30, 10},
                                        {-15, 5},
                                        {-6, 3},
                                        {0, 3},
                                        {6, 3},
                                        {12, 3},
                                        {18, 3},
                                        {25, 4},
                                        {34, 5},
                                        {45, 7},
                                        {60, 10},
                                        {90, 20},
                                        {0, 120}}};
constexpr std::array<Lag, 4> coarseLags{{{-20, 10}, {0, 6}, {15, 6}, {35, 10}}};
constexpr std::array<Lag, 7> pictureLags{{{-15, 5}, {-6, 3}, {-2, 2}, {2, 2}, {6, 3}, {15, 5}, {0, 30}}};

template <class Function>
Curve mapped(Curve values, Function function)
{
    std::ranges::transform(values, values.begin(), function);
    return values;
}

template <class Function>
Curve combined(Curve values, const Curve& others, Function function)
{
    std::ranges::transform(values, others, values.begin(), function);
    return values;
}

Curve rootOf(Curve values)
{
    return mapped(std::move(values), [](float value) { return std::sqrt(std::max(value, 0.0F)); });
}

class CueWriter {
public:
    CueWriter(std::span<const int> seconds, const Evidence& evidence)
        : cues(static_cast<int>(seconds.size()), cueCount)
        , m_seconds(seconds)
        , m_evidence(evidence)
    {
    }

    void addFlag(bool holds) { add(Curve{holds ? 1.0F : 0.0F}, 0, 0); }

    /// The score itself, and how it stands to its neighbourhood.
    void addShapeOf(const Curve& score)
    {
        const Curve level = mapped(score, [](float value) { return std::log(std::fmax(value, 0.0F) + 0.1F); });
        add(level);
        for (const int reach : {15, 45, 150, 450})
            add(combined(level, runningHighest(level, reach), std::minus()));
        for (const float sigma : {15.0F, 60.0F})
            add(combined(level, blurred(level, sigma), std::minus()));
    }

    void addPicture()
    {
        const float usual = std::max(mean(m_evidence.reI), 1.0F);
        const Curve reI
            = mapped(m_evidence.reI, [usual](float value) { return std::isnan(value) ? 1 : value / usual; });
        addLagged(pictureLags, [&](float sigma) { return rootOf(blurred(reI, sigma)); });
        const Curve change = held(pictureChange(m_evidence.reI));
        for (const int after : {-5, 0, 5})
            add(change, after);
    }

    void addChat(const WordOdds& odds)
    {
        using enum ChatSignals::Count;
        const auto& counts = m_evidence.audience.signals.counts;
        const Curve weight = overMean(m_evidence.audience.weight);
        for (const Curve& rate :
             {weight, overMean(withoutGiveaways(counts[all])), overMean(withoutGiveaways(counts[returning]))})
            addLagged(fineLags, [&](float sigma) { return rootOf(blurred(rate, sigma)); });
        const Curve reA = overMean(withoutGiveaways(m_evidence.reA));
        addLagged(coarseLags, [&](float sigma) { return rootOf(blurred(reA, sigma)); });

        const Curve level = rootOf(blurred(weight, 4));
        for (const auto [after, reach] : {std::array{12, 7}, {20, 15}, {-15, 15}, {60, 30}, {-60, 60}})
            add(runningHighest(level, reach), after);
        for (const auto [after, reach] : {std::array{12, 7}, {20, 15}, {-15, 15}})
            add(runningHighest(mapped(level, std::negate()), reach), after);

        for (const ChatSignals::Count kind : {brief, lengthy, conversation, rare, capitals, echo})
            addPerComment(coarseLags, counts[kind]);
        for (const Curve& sums : odds)
            addPerComment(fineLags, sums);
    }

    void skip(int count) { m_column += count; }
    [[nodiscard]] int column() const { return m_column; }

    Matrix cues;

private:
    void add(const Curve& curve, int after, float centre)
    {
        for (int row = 0; row < cues.rows(); ++row)
            cues.row(row)[m_column]
                = curve[std::clamp(m_seconds[row] + after, 0, static_cast<int>(curve.size()) - 1)] - centre;
        ++m_column;
    }

    void add(const Curve& curve, int after = 0) { add(curve, after, meanOf(curve)); }

    template <class CurveOf>
    void addLagged(std::span<const Lag> lags, CurveOf curveOf)
    {
        std::map<float, Curve> curves;
        for (const Lag lag : lags) {
            if (!curves.contains(lag.sigma))
                curves[lag.sigma] = curveOf(lag.sigma);
            add(curves[lag.sigma], lag.after);
        }
    }

    /// Where there are few comments, it tends to the recording's mean.
    void addPerComment(std::span<const Lag> lags, const Curve& sums)
    {
        const Curve own = withoutGiveaways(sums);
        const Curve comments = withoutGiveaways(m_evidence.audience.signals.counts[ChatSignals::all]);
        const float priorSum = meanOf(own) / 2;
        const float priorCount = std::max(meanOf(comments) / 2, 1e-6F);
        addLagged(lags, [&](float sigma) {
            return combined(blurred(own, sigma), blurred(comments, sigma),
                            [=](float sum, float count) { return (sum + priorSum) / (count + priorCount); });
        });
    }

    [[nodiscard]] Curve withoutGiveaways(const Curve& curve) const
    {
        return combined(curve, m_evidence.genuine, std::multiplies());
    }

    [[nodiscard]] Curve overMean(const Curve& rate) const
    {
        return mapped(rate, [usual = std::max(meanOf(rate), 1e-3F)](float value) { return value / usual; });
    }

    [[nodiscard]] float meanOf(const Curve& curve) const { return meanWhileLive(curve, m_evidence.audience); }

    std::span<const int> m_seconds;
    const Evidence& m_evidence;
    int m_column = 0;
};

} // namespace

Curve labelFreeScore(const Evidence& evidence, Branches used)
{
    if (!used.audience)
        return smoothed(evidence.reI, 2, 2);
    const Curve answer = audienceScore(evidence.reA, evidence.audience, evidence.genuine, evidence.delaySeconds);
    return used.action ? fusedScore(answer, pictureChange(evidence.reI)) : answer;
}

Matrix cuesAt(std::span<const int> seconds, const Evidence& evidence, const WordOdds& odds, Branches used)
{
    CueWriter writer(seconds, evidence);
    writer.addFlag(true);
    writer.addShapeOf(labelFreeScore(evidence, used));
    writer.addFlag(!used.audience);
    writer.addFlag(used.action);
    if (used.action)
        writer.addPicture();
    else
        writer.skip(pictureLags.size() + 3);
    if (used.audience)
        writer.addChat(odds);
    assert(!used.audience || writer.column() == cueCount);
    return std::move(writer.cues);
}

} // namespace uproar
