#include "detect/candidates.h"

#include <cmath>

namespace uproar {

using namespace std::chrono_literals;

namespace {

constexpr std::size_t maxCandidateCount = 5;
constexpr std::size_t maxExaminedPeaks = 50;
constexpr int minCandidateHalfSeconds = 4;
constexpr int maxCandidateHalfSeconds = 15;
constexpr int minCandidateSenders = 2;

/// Returns the span around `peak` in which `score` is nearer to the peak's value than to `baseline`.
TimeSpan findPeakSpan(const Curve& score, int peak, float baseline)
{
    const auto findRadius = [&](int direction, int room) {
        int radius = std::min(minCandidateHalfSeconds, room);
        while (radius < std::min(maxCandidateHalfSeconds, room)
               && 2 * score[peak + (direction * radius)] > score[peak] + baseline)
            ++radius;
        return radius;
    };
    return {std::chrono::seconds(peak - findRadius(-1, peak)),
            std::chrono::seconds(peak + 1 + findRadius(1, static_cast<int>(score.size()) - 1 - peak))};
}

/// Returns moments with a span, an eruption and a score, for peaks that touch no moment, no gap and no higher peak.
std::vector<Moment> findFreePeaks(const Analysis& analysis, const Audience& audience, std::chrono::seconds delay)
{
    std::vector<TimeSpan> taken = audience.gaps;
    for (const Moment& moment : analysis.moments) {
        if (moment.kind != MomentKind::giveaway) // whose comments are not in the score
            taken.push_back({std::min(moment.span.begin, moment.eruption.begin - delay),
                             std::max(moment.span.end, moment.eruption.end)});
    }
    const float baseline = quantile(analysis.score, 0.5);
    std::vector<Moment> moments;
    for (const int peak : findPeaks(analysis.score)) {
        const TimeSpan span = findPeakSpan(analysis.score, peak, baseline);
        const TimeSpan padded{span.begin - std::chrono::seconds(segmentReach),
                              span.end + std::chrono::seconds(segmentReach)};
        const TimeSpan eruption{span.begin + delay,
                                std::min<MediaTime>(span.end + delay, std::chrono::seconds(analysis.score.size()))};
        if (eruption.length() <= 0s
            || std::ranges::any_of(taken, [&](TimeSpan other) { return other.overlaps(padded); }))
            continue;
        taken.push_back(span);
        moments.push_back({span, eruption, analysis.score[peak]});
        if (moments.size() == maxExaminedPeaks)
            break;
    }
    return moments;
}

} // namespace

std::vector<Moment> findCandidates(const Analysis& analysis, const Chat& chat, const Audience& audience,
                                   int delaySeconds)
{
    const bool hasChat = audience.seconds() > 0;
    std::vector<Moment> peaks = findFreePeaks(analysis, audience, std::chrono::seconds(hasChat ? delaySeconds : 0));
    const Curve rateRatios
        = measureRateRatios(audience, std::vector(std::from_range, peaks | std::views::transform(&Moment::eruption)));
    std::vector<Moment> candidates;
    for (auto [candidate, rateRatio] : std::views::zip(peaks, rateRatios)) {
        if (hasChat) {
            const Content content = readContent(chat, audience, candidate.eruption);
            if (std::isnan(rateRatio) || rateRatio < 1 || content.senders < minCandidateSenders
                || kindOf(chat, candidate.eruption, content) != MomentKind::reaction)
                continue;
            candidate.reason = buildReason(rateRatio, MomentKind::reaction, content.feeling);
            candidate.typicalComment = content.typicalComment;
        } else {
            candidate.kind = MomentKind::picture;
        }
        candidate.reason.push_back(message("not beyond chance"));
        candidates.push_back(std::move(candidate));
        if (candidates.size() == maxCandidateCount)
            break;
    }
    return candidates;
}

} // namespace uproar
