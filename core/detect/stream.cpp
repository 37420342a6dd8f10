#include "detect/stream.h"

#include "base/span_set.h"
#include "detect/normal.h"

namespace uproar {

Stream::Stream(const Chat& chat, int length, Listening listening, const Job& job, const std::vector<TimeSpan>& gaps)
    : seconds(length)
    , audience(chat.end() > MediaTime{} ? audienceOf(chat.comments, seconds, listening, job, gaps)
                                        : Audience{.gaps = gaps})
    , findings(examineChat(chat, audience))
{
}

std::span<const float> Stream::audienceRow(int second) const
{
    return second < audience.seconds() ? audience.features.row(second) : std::span<const float>();
}

Segments Stream::read(int first, int count) const
{
    Segments segments;
    for (int second = first; second < std::min(first + count, seconds); ++second) {
        const std::optional<int> source = pictureFor(second, audience.gaps);
        segments.append(source ? actionRow(*source) : std::span<const float>(), audienceRow(second));
    }
    return segments;
}

std::optional<int> pictureFor(int second, std::span<const TimeSpan> gaps)
{
    const auto near = overlapping(gaps, {std::chrono::seconds(second), std::chrono::seconds(second + segmentReach)});
    const int source = near.empty() || second == 0 ? second : secondsIn(near.back().end);
    return source - second <= historyReach ? std::optional(source) : std::nullopt;
}

Result<Model> ownModelOf(const Stream& stream, const Job& job)
{
    return ownModelOf(stream.reader(), stream.seconds, stream.audience.excitement, job);
}

Result<Model> ownModelOf(const SegmentReader& read, int seconds, std::span<const float> excitement, const Job& job)
{
    constexpr int budget = 20'000; // more than a quick fit gets through
    TrainingSet set;
    const std::vector<Judgement> unjudged(static_cast<std::size_t>(seconds));
    set.add(read, normalSeconds(unjudged, excitement, Model().delaySeconds), budget);
    return fitModel(set, {}, job);
}

Result<Analysis> errorsOf(const Stream& stream, const Model& model, const Job& job, Adapting adapting)
{
    constexpr int piece = 16 * tileSize;
    Adapter adapter(model, adapting);
    for (int first = 0; first < stream.seconds; first += piece) {
        job.report(message("Scoring"), static_cast<double>(first) / stream.seconds);
        if (job.isCancelled())
            return cancelled();
        const std::span<const float> excitement = stream.audience.excitement;
        adapter.add(stream.read(first, piece), excitement.empty() ? excitement : excitement.subspan(first),
                    stream.audience.signals.uses);
    }
    return Analysis{.reI = adapter.scorer().reI(), .reA = adapter.scorer().reA(), .driftTests = adapter.tests()};
}

Result<Analysis> analysisOf(const Stream& stream, const Model& model, const Job& job, Adapting adapting)
{
    UPROAR_TRY(errors, errorsOf(stream, model, job, adapting));
    Analysis analysis = conclude(std::move(errors.reI), std::move(errors.reA), model, stream.audience, stream.findings,
                                 stream.actionRow);
    analysis.driftTests = std::move(errors.driftTests);
    analysis.driftTrigger = model.driftTrigger;
    return analysis;
}

} // namespace uproar
