#include "detect/moments.h"

#include "base/span_set.h"
#include "detect/ranker.h"
#include "detect/score.h"

namespace uproar {

using namespace std::chrono_literals;
using std::chrono::seconds;

namespace {

float peakIn(const Curve& curve, TimeSpan span)
{
    return *std::max_element(curve.begin() + secondOf(span.begin), curve.begin() + secondsIn(span.end));
}

/// Moves the moment's start to the sharpest rise of RE_I that could have set the chat off, if there is a clear one.
void startAtPictureChange(Moment& moment, const Curve& change, int delaySeconds)
{
    constexpr int riseSeconds = 3;
    const int eruption = secondOf(moment.eruption.begin);
    int onset = -1;
    float sharpest = 0.5F;
    for (int second = std::max(riseSeconds, eruption - delaySeconds - 10); second < eruption; ++second) {
        if (const float rise = change[second] - change[second - riseSeconds]; rise > sharpest) {
            sharpest = rise;
            onset = second;
        }
    }
    if (onset < 0)
        return;
    moment.span = {seconds(onset), std::min<MediaTime>(seconds(onset) + moment.span.length(), moment.eruption.end)};
    moment.reason.push_back(message("just after the picture changed"));
}

/// Where the curve is above the threshold, with gaps of up to 5 s closed.
std::vector<TimeSpan> spansAbove(const Curve& curve, float threshold)
{
    std::vector<TimeSpan> spans;
    for (int second = 0; second < std::ssize(curve); ++second) {
        if (!(curve[second] > threshold))
            continue;
        if (spans.empty() || seconds(second) - spans.back().end > 5s)
            spans.push_back({seconds(second), {}});
        spans.back().end = seconds(second + 1);
    }
    return spans;
}

/// Without chat nobody can be seen to react, so the moments are the picture's own surprises.
std::vector<Moment> pictureMoments(const Curve& reI, std::span<const TimeSpan> spans)
{
    std::vector<Moment> moments;
    for (const TimeSpan span : spans) {
        if (!std::isnan(reI[secondOf(span.begin)]))
            moments.push_back(pictureMoment(span, peakIn(reI, span)));
    }
    return moments;
}

std::vector<Moment> chatMoments(std::vector<Moment> moments, const Evidence& evidence)
{
    const Curve change = pictureChange(evidence.reI);
    for (Moment& moment : moments) {
        const MediaTime begin = std::max<MediaTime>(moment.eruption.begin - seconds(evidence.delaySeconds), {});
        moment.span = {begin, begin + moment.eruption.length()};
        if (moment.kind == MomentKind::reaction)
            startAtPictureChange(moment, change, evidence.delaySeconds);
    }
    return moments;
}

/// Gives reactions the ranker's edges, drops those that the labels speak against, and adds stretches that they speak
/// for.
void followLabels(Analysis& analysis, const Evidence& evidence, float threshold,
                  std::span<const Moment> probableReactions)
{
    std::vector<TimeSpan> spans = spansAbove(analysis.score, threshold);
    std::erase_if(spans, [](TimeSpan span) { return span.length() < 3s; });
    TimeSpan given;
    for (Moment& moment : analysis.moments) {
        // Not a span that began long ago, which belongs to an earlier eruption.
        const auto near = overlapping(spans, {moment.span.begin - 10s, moment.span.end});
        const bool startsAtPicture = moment.span.begin != moment.eruption.begin - seconds(evidence.delaySeconds);
        if (moment.kind == MomentKind::reaction && !near.empty() && near.back().begin > moment.span.begin - 30s
            && !startsAtPicture && near.back() != given) {
            given = near.back();
            moment.span = {given.begin, std::min(given.end, moment.eruption.end)};
        }
    }
    std::erase_if(analysis.moments, [&](const Moment& moment) {
        return moment.kind == MomentKind::reaction
            && peakIn(analysis.score, moment.span) < std::min(threshold / 2, 1.0F);
    });
    std::vector<TimeSpan> taken;
    taken.reserve(analysis.moments.size());
    for (const Moment& moment : analysis.moments) {
        if (moment.kind != MomentKind::giveaway) // whose comments are not in the score
            taken.push_back({moment.span.begin, std::max(moment.span.end, moment.eruption.end)});
    }
    taken = united(std::move(taken));
    std::erase_if(spans, [&](TimeSpan span) { return !overlapping(taken, span).empty(); });

    // The ranker measures against the recording's own mean, so it has favourites even in a chat where nothing happens.
    // It therefore only chooses among the rises that the chat itself vouches for.
    const seconds delay(evidence.delaySeconds);
    auto next = probableReactions.begin();
    for (const TimeSpan span : spans) {
        const TimeSpan answer{span.begin + delay - 10s, span.end + delay + 10s};
        next = std::find_if(next, probableReactions.end(),
                            [&](const Moment& rise) { return rise.eruption.end > answer.begin; });
        if (next == probableReactions.end() || !next->eruption.overlaps(answer))
            continue;
        Moment& moment = analysis.moments.emplace_back(*next++);
        moment.span = span;
        moment.reason.front() = message("a slight rise in chat, like that after labelled moments");
    }
}

void fillGaps(Curve& curve, const Audience& audience, float value)
{
    for (int second = 0; second < std::ssize(curve) && !audience.gaps.empty(); ++second) {
        if (isUnscored(second, audience.gaps))
            curve[second] = value;
    }
}

/// Nobody saw the presenter in a gap, and the picture always changes at its edges.
void leaveOutGaps(Analysis& analysis, const Audience& audience)
{
    fillGaps(analysis.reA, audience, undefined);
    fillGaps(analysis.reIA, audience, undefined);
    fillGaps(analysis.score, audience, 0);
    fillGaps(analysis.weak, audience, 0);
    std::erase_if(analysis.moments, [&](const Moment& moment) {
        const int start = secondOf(moment.span.begin);
        return audience.hasGapIn(start - segmentReach, start + segmentReach);
    });
}

} // namespace

Moment pictureMoment(TimeSpan span, float peak)
{
    return {span, span, peak, MomentKind::picture, {message("the picture changed %1x more than usual", double{peak})}};
}

bool isUnscored(int second, std::span<const TimeSpan> gaps)
{
    return second > 0 && !overlapping(gaps, {seconds(second), seconds(second + segmentReach)}).empty();
}

Analysis conclude(Curve reI, Curve reA, const Model& model, const Audience& audience, const ChatFindings& findings,
                  const ActionRows& actionRow)
{
    Analysis analysis{
        .reI = std::move(reI), .reA = std::move(reA), .omega = model.omega, .excludedSpans = findings.excludedSpans};
    fillGaps(analysis.reI, audience, undefined);
    analysis.reIA = fuse(model.omega, analysis.reI, analysis.reA);
    const Evidence evidence{audience, findings.genuine, analysis.reI, analysis.reA, model.delaySeconds};
    const bool hasChat = evidence.branches().audience;
    analysis.threshold = model.thresholdFor(evidence.branches());

    analysis.score = model.ranker ? model.ranker->score(evidence) : Curve();
    const bool isLearned = !analysis.score.empty();
    if (!isLearned)
        analysis.score = labelFreeScore(evidence, evidence.branches());
    if (hasChat)
        analysis.moments = chatMoments(findings.moments, evidence);
    else
        analysis.moments = pictureMoments(analysis.reI,
                                          isLearned ? spansAbove(analysis.score, model.ranker->threshold)
                                                    : spansAbove(analysis.reI, analysis.threshold));
    if (isLearned && model.ranker->strangenessOf(audience) > 0.5F)
        analysis.warnings.push_back(message("This chat is unlike those that the model's labels came from, so it is "
                                            "ranked mostly without them. Label some of it, and retrain"));
    else if (hasChat && isLearned)
        followLabels(analysis, evidence, model.ranker->threshold, findings.probableReactions);

    analysis.weak = model.weak && actionRow ? model.weak->score(evidence, actionRow) : Curve();
    for (std::size_t second = 0; second < analysis.weak.size(); ++second)
        analysis.score[second] = model.weak->blend(analysis.score[second], analysis.weak[second]);
    leaveOutGaps(analysis, audience);
    for (Moment& moment : analysis.moments)
        moment.score = peakIn(analysis.score, moment.span);
    std::ranges::stable_sort(analysis.moments, {}, [](const Moment& moment) {
        return std::pair(moment.kind != MomentKind::reaction, -moment.score);
    });
    return analysis;
}

} // namespace uproar
