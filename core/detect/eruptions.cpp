#include "detect/eruptions.h"

#include "base/span_set.h"

#include <cmath>
#include <numeric>

namespace uproar {
namespace {

constexpr int binSeconds = 15;
constexpr int binsPerSide = 12;
constexpr int clearance = 10; // between a peak and the seconds that it is compared with
constexpr int longestHalf = 30;
/// In standard deviations. Random comments reach it less than once in ten hours.
constexpr double leastSurprise = 4.0;
constexpr double minProbableSurprise = 2.0;
constexpr double maxFalseDiscoveryRate = 0.5;

/// All lengths above are multiplied by `factor`. A real chat's rate wanders more than counting noise does, so long
/// windows are tested only below `maxRate`, in comments a second, where they hold few comments.
struct Scale {
    int factor = 1;
    double maxRate = 0;
    double minRateRatio = 0;
};
constexpr std::array<Scale, 3> scales{{{1, HUGE_VAL, 1.25}, {3, 0.3, 2}, {9, 0.12, 2}}};

/// Weights over the dispersion, which are then spread like a Poisson count.
class Counts {
public:
    explicit Counts(const Audience& audience)
        : m_audience(audience)
        , m_before(audience.weight.size() + 1)
    {
        for (std::size_t second = 0; second < audience.weight.size(); ++second)
            m_before[second + 1] = m_before[second] + (audience.weight[second] / audience.dispersion);
        findOutages();
    }

    [[nodiscard]] int seconds() const { return static_cast<int>(m_before.size()) - 1; }
    [[nodiscard]] double between(int first, int end) const
    {
        return m_before[std::clamp(end, 0, seconds())] - m_before[std::clamp(first, 0, seconds())];
    }

    [[nodiscard]] bool wasRecorded(int first, int end) const
    {
        return first >= 0 && end <= seconds()
            && overlapping(m_outages, {std::chrono::seconds(first), std::chrono::seconds(end)}).empty()
            && !m_audience.hasGapIn(first, end);
    }

private:
    /// Minutes of silence at either end, or between two lively minutes, are a trim or a logger that was not there.
    void findOutages()
    {
        constexpr int shortest = 120;
        const auto isLively = [this](int from) { return between(from, from + 60) >= 10; };
        for (int first = 0, end = 0; first < seconds(); first = end + 1) {
            for (end = first; end < seconds() && m_audience.weight[end] == 0;)
                ++end;
            if (end - first > shortest && (first == 0 || end == seconds() || (isLively(first - 60) && isLively(end))))
                m_outages.push_back({std::chrono::seconds(first), std::chrono::seconds(end)});
        }
    }

    const Audience& m_audience;
    std::vector<double> m_before;
    std::vector<TimeSpan> m_outages;
};

/// The rate in the minutes before (`direction` -1) or after the peak, with other eruptions there cut down to size.
/// Zero where the recording has too little on that side.
double sideRate(const Counts& counts, int peak, int direction, int factor = 1)
{
    const int length = factor * binSeconds;
    Curve bins;
    for (int bin = 0; bin < binsPerSide; ++bin) {
        const int first = peak + (direction * ((factor * clearance) + (bin * length))) - (direction < 0 ? length : 0);
        if (counts.wasRecorded(first, first + length))
            bins.push_back(static_cast<float>(counts.between(first, first + length)));
    }
    if (bins.empty())
        return 0;
    const float median = quantile(bins, 0.5);
    const float ceiling = median + (2 * std::sqrt(median)) + 2;
    double sum = 1; // keeps the rate of a silent stretch above zero
    for (const float bin : bins)
        sum += std::min(bin, ceiling);
    return sum / static_cast<double>(bins.size() * length);
}

/// The root of the Poisson deviance, for an excess.
double surpriseOf(double seen, double expected)
{
    return seen > expected ? std::sqrt(2 * ((seen * std::log(seen / expected)) - seen + expected)) : 0;
}

/// The largest excess over `rate` in a window around the peak.
double surpriseAt(const Counts& counts, int peak, double rate, int factor)
{
    double surprise = 0;
    for (const int half : {4 * factor, 8 * factor, 16 * factor})
        surprise
            = std::max(surprise, surpriseOf(counts.between(peak - half, peak + half + 1), rate * ((2 * half) + 1)));
    return surprise;
}

/// A backlog that arrives within a second or two, though not on one instant.
bool isPileUp(const Counts& counts, int first, int end, double rate)
{
    double busiest = 0;
    for (int second = first; second < end; ++second)
        busiest = std::max(busiest, counts.between(second, second + 2));
    return busiest - (2 * rate) > 0.7 * (counts.between(first, end) - (rate * (end - first)));
}

/// Finds eruptions in passes, each in the time that the earlier ones have left.
class EruptionSearch {
public:
    explicit EruptionSearch(const Audience& audience)
        : m_audience(audience)
        , m_counts(audience)
        , m_isTaken(audience.weight.size())
    {
    }

    /// Returns those of at least `minSurprise`, over all scales, in no particular order.
    [[nodiscard]] std::vector<Eruption> findAbove(double minSurprise)
    {
        std::vector<Eruption> eruptions;
        for (const Scale& scale : scales) {
            const Curve level = scale.factor == 1 ? smoothed(m_audience.weight, 4, 4)
                                                  : blurred(m_audience.weight, 4.0F * static_cast<float>(scale.factor));
            for (const int peak : findPeaks(level)) {
                if (const std::optional<Eruption> eruption = testPeak(level, peak, scale, minSurprise))
                    eruptions.push_back(*eruption);
            }
        }
        return eruptions;
    }

private:
    std::optional<Eruption> testPeak(const Curve& level, int peak, const Scale& scale, double minSurprise)
    {
        const int seconds = m_counts.seconds();
        const int maxHalf = scale.factor * longestHalf;
        // A long window must not get its surprise from a short eruption that lies in it.
        const int clearRadius = scale.factor == 1 ? 0 : 16 * scale.factor;
        if (std::ranges::contains(m_isTaken.begin() + std::max(0, peak - clearRadius),
                                  m_isTaken.begin() + std::min(seconds, peak + clearRadius + 1), true))
            return std::nullopt;
        const double rate
            = std::max(sideRate(m_counts, peak, -1, scale.factor), sideRate(m_counts, peak, 1, scale.factor));
        const double surprise = rate > 0 && rate <= scale.maxRate ? surpriseAt(m_counts, peak, rate, scale.factor) : 0;
        if (surprise < minSurprise)
            return std::nullopt;

        const double foot = std::lerp(rate * m_audience.dispersion, double{level[peak]}, 0.35);
        int first = peak;
        int end = peak + 1;
        while (first > std::max(0, peak - maxHalf) && level[first - 1] > foot && !m_isTaken[first - 1])
            --first;
        while (end < std::min(seconds, peak + maxHalf) && level[end] > foot && !m_isTaken[end])
            ++end;
        const bool isShoulder = (first > 0 && m_isTaken[first - 1]) || (end < seconds && m_isTaken[end]);
        std::fill(m_isTaken.begin() + first, m_isTaken.begin() + end, true);
        while (scale.factor > 1 && first < peak && m_audience.weight[first] == 0)
            ++first;
        while (scale.factor > 1 && end > peak + 1 && m_audience.weight[end - 1] == 0)
            --end;
        const double rateRatio = m_counts.between(first, end) / (end - first) / rate;
        // A ranker judges the smaller rises, and in a capped chat none is large.
        const bool isTooFlat = minSurprise >= leastSurprise && rateRatio < scale.minRateRatio;
        if (isShoulder || isTooFlat || isPileUp(m_counts, first, end, rate))
            return std::nullopt;
        return Eruption{
            {std::chrono::seconds(first), std::chrono::seconds(end)}, static_cast<float>(rateRatio), surprise};
    }

    const Audience& m_audience;
    Counts m_counts;
    std::vector<bool> m_isTaken;
};

/// Returns whether the chat's words follow the stream: whether, all through it, they are more like those of 10 s later
/// than like those of five minutes later. That holds for real chat even where a site has capped its rate, and not for
/// noise. It is a sign test, so that a few bursts cannot decide it.
bool hasChangingTopics(const Audience& audience)
{
    constexpr int nearLag = 10;
    constexpr int farLag = 300;
    constexpr int stride = 5; // the length of the window over which a segment sums its words
    constexpr double minDeviations = 5;
    const auto getWords
        = [&](int second) { return audience.features.row(second).subspan(audienceCounts, wordVectorSize); };
    const auto computeCosine = [&](int first, int second) {
        const auto dot = [&](int a, int b) {
            return std::inner_product(getWords(a).begin(), getWords(a).end(), getWords(b).begin(), 0.0);
        };
        return dot(first, second) / std::sqrt(dot(first, first) * dot(second, second)); // NaN for a silent segment
    };
    double lead = 0;
    double count = 0;
    for (int second = 0; second + farLag < audience.seconds(); second += stride) {
        const double difference = computeCosine(second, second + nearLag) - computeCosine(second, second + farLag);
        if (std::abs(difference) > 1e-6) {
            lead += difference > 0 ? 1 : -1;
            ++count;
        }
    }
    return lead > minDeviations * std::sqrt(count);
}

/// Returns how many rises of at least `surprise` a Poisson chat has in `seconds`. Simulation gives a factor
/// of 40 at 0.03 comments a second, and about 90 from one a second on.
double estimateChanceRises(double surprise, int seconds)
{
    constexpr double risesPerHourAtZero = 80;
    return risesPerHourAtZero * seconds / 3600 * std::exp(-surprise * surprise / 2);
}

} // namespace

std::vector<int> findPeaks(const Curve& level)
{
    const int seconds = static_cast<int>(level.size());
    std::vector<int> peaks;
    for (int second = 0; second < seconds; ++second) {
        if (level[second] > (second > 0 ? level[second - 1] : 0)
            && level[second] >= level[std::min(second + 1, seconds - 1)])
            peaks.push_back(second);
    }
    std::ranges::stable_sort(peaks, std::greater(), [&](int peak) { return level[peak]; });
    return peaks;
}

Eruptions findEruptions(const Audience& audience)
{
    EruptionSearch search(audience);
    Eruptions eruptions{.significant = search.findAbove(leastSurprise)};
    std::vector<Eruption>& probable = eruptions.probable;
    const bool followsStream = hasChangingTopics(audience);
    if (followsStream || eruptions.significant.size() > 1) // one alone can be noise
        probable = search.findAbove(minProbableSurprise);
    // The step-up procedure of Benjamini and Hochberg (1995), with the significant ones ranked first.
    std::ranges::sort(probable, std::greater(), &Eruption::surprise);
    while (!followsStream && !probable.empty()
           && estimateChanceRises(probable.back().surprise, audience.seconds())
               > maxFalseDiscoveryRate * static_cast<double>(eruptions.significant.size() + probable.size() - 1))
        probable.pop_back();
    std::ranges::sort(eruptions.significant, {}, &Eruption::span);
    std::ranges::sort(probable, {}, &Eruption::span);
    return eruptions;
}

std::optional<Eruption> eruptionAtEnd(const Audience& audience)
{
    constexpr int longest = 12;
    constexpr double leastRise = 2.2; // without the minutes after it, a smaller one cannot be told from a busier chat
    const Counts counts(audience);
    const int end = counts.seconds();
    const double rate = sideRate(counts, end, -1);
    std::optional<Eruption> eruption;
    double most = leastSurprise;
    for (int first = end - 3; first >= end - longest && rate > 0; --first) {
        const double seen = counts.between(first, end);
        const double expected = rate * (end - first);
        if (const double surprise = surpriseOf(seen, expected);
            surprise >= most && seen >= leastRise * expected && !isPileUp(counts, first, end, rate)) {
            most = surprise;
            eruption = {{std::chrono::seconds(first), std::chrono::seconds(end)}, static_cast<float>(seen / expected)};
        }
    }
    return eruption;
}

Curve measureRateRatios(const Audience& audience, std::span<const TimeSpan> spans)
{
    constexpr double minPileCount = 8;
    const Counts counts(audience);
    Curve ratios;
    for (const TimeSpan span : spans) {
        const int first = secondOf(span.begin);
        const int end = secondsIn(span.end);
        const double rate = std::max(sideRate(counts, first, -1), sideRate(counts, end, 1));
        const double count = counts.between(first, end);
        const double expected = rate * (end - first);
        const bool isPile = count - expected >= minPileCount && surpriseOf(count, expected) >= minProbableSurprise
            && isPileUp(counts, first, end, rate);
        ratios.push_back(isPile ? undefined : static_cast<float>(rate > 0 ? count / expected : 1));
    }
    return ratios;
}

} // namespace uproar
