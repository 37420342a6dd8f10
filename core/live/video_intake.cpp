#include "base/backoff.h"
#include "base/file_part.h"
#include "live/video_source.h"

namespace uproar {
namespace {

/// Empty once the source is stopped.
std::optional<Arrival> awaitNext(VideoSource& source, const Arrival& before, TimeSpan span, Backoff& backoff)
{
    while (true) {
        pause(before.path.empty() ? backoff.next() : std::chrono::milliseconds(200), source.stop);
        if (source.stop.stop_requested())
            return std::nullopt;
        Result<Arrival> next = source.open(&before, span);
        if (next)
            return std::move(*next);
        if (!source.stop.stop_requested())
            source.reception->setTrouble(Reception::video, next.error().message);
    }
}

} // namespace

Result<std::optional<Arrival>> takeInVideo(VideoSource& source, Arrival arrival, Recorder& recorder)
{
    Reception& reception = *source.reception;
    Backoff backoff;
    for (TimeSpan span;;) {
        if (!arrival.path.empty())
            reception.notePart(arrival.path, span.begin - arrival.connection.skipped());
        const SteadyClock::time_point opened = SteadyClock::now();
        const Result<> recorded = recorder.record(arrival.connection, span.begin, [&](MediaTime end) {
            reception.stir();
            reception.setTrouble(Reception::video, {});
            source.notePicture(span.end = end);
            return !source.stop.stop_requested();
        });
        arrival.connection.close();
        UPROAR_CHECK(recorded);
        if (arrival.connection.isFinite() || source.stop.stop_requested())
            return std::nullopt;

        if (arrival.path.empty() && !arrival.connection.isSegmented()) // a playlist may simply have ended
            reception.setTrouble(Reception::video, message("The video has stopped coming"));
        backoff.noteConnection(SteadyClock::now() - opened);
        std::optional<Arrival> next = awaitNext(source, arrival, span, backoff);
        if (!next || next->connection.isFinite())
            return std::nullopt;
        if (next->pause > longestGap || !recorder.fits(next->connection))
            return next;
        arrival = std::move(*next);
        span.begin = span.end += arrival.pause;
    }
}

} // namespace uproar
