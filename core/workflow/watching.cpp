#include "workflow/watching.h"

#include "detect/clips.h"
#include "detect/motion.h"
#include "media/frame_sampler.h"
#include "media/tape.h"
#include "neural/net_runner.h"
#include "workflow/backbone_weights.h"
#include "workflow/sources.h"

namespace uproar {

using namespace std::chrono_literals;
using Picture = std::span<const std::uint8_t>;
using OnRows = std::function<Result<>(const Matrix&)>;

namespace {

/// `sampleFrames`, until `onPicture` fails.
Result<> feed(const Watching& watching, const Sampling& sampling, const Job& job,
              const std::function<Result<>(Picture)>& onPicture)
{
    std::stop_source stop;
    const std::stop_callback forward(job.stop, [&] { stop.request_stop(); });
    Result<> used;
    const Result<> decoded = sampleFrames({watching.video.path, watching.video.parts, watching.tape}, sampling,
                                          {stop.get_token()}, [&](Picture picture) {
                                              if (used = onPicture(picture); !used)
                                                  stop.request_stop();
                                          });
    return used ? decoded : used;
}

Result<> watchMotion(const Watching& watching, TimeSpan span, const Job& job, const OnRows& onRows)
{
    MotionBackbone motion;
    const Sampling sampling{.width = MotionBackbone::width,
                            .height = MotionBackbone::height,
                            .period = MotionBackbone::period,
                            .span = span,
                            .region = watching.region};
    UPROAR_CHECK(feed(watching, sampling, job, [&](Picture picture) {
        motion.add(picture);
        return onRows(motion.take());
    }));
    motion.finish();
    return onRows(motion.take());
}

Result<> watchWithNet(const Watching& watching, TimeSpan span, const Job& job, std::vector<Message>& warnings,
                      const OnRows& onRows)
{
    const Architecture architecture = architectureOf(watching.backbone.kind);
    UPROAR_TRY(runner, netOf(watching.backbone, job).and_then([&](const VideoNet& net) {
        Compute compute = preferredCompute();
        compute.isBatched = !watching.tape;
        return NetRunner::start(net, compute);
    }));
    const ClipFormat format = clipFormatOf(architecture);
    ClipCutter cutter(format);
    MediaTime submitted = span.begin;
    const auto submit = [&] {
        for (; std::optional<NetRunner::Clip> clip = cutter.next(); submitted += 1s)
            runner.submit(std::move(*clip));
    };
    const Sampling sampling{format.extent.side,
                            format.extent.side,
                            1s,
                            span,
                            cutter.offsets(),
                            watching.isMirrored ? Sampling::Look::mirroredColour : Sampling::Look::colour,
                            watching.region};
    UPROAR_CHECK(feed(watching, sampling, job, [&](Picture picture) {
        cutter.add(picture);
        submit();
        // At a live edge the next picture may be long in coming, and these rows must not wait for it.
        const bool isAtEdge = watching.tape && submitted + 5s > watching.tape->extent().end;
        return (isAtEdge ? runner.takeAll() : runner.take()).and_then(onRows);
    }));
    cutter.finish();
    submit();
    UPROAR_CHECK(runner.takeAll().and_then(onRows));
    if (const std::optional<Message> warning = runner.warning())
        warnings.push_back(*warning);
    return {};
}

} // namespace

Result<> watch(const Watching& watching, int firstSecond, const Job& job, std::vector<Message>& warnings,
               const OnRows& onRows)
{
    static_assert(classCount == actionSize);
    UPROAR_CHECK(watching.tape ? Result<>() : checkVideo(watching.video));
    const TimeSpan span{std::chrono::seconds(firstSecond), watching.tape ? longestRecording : watching.video.end};
    return watching.backbone.kind == Backbone::Kind::motion ? watchMotion(watching, span, job, onRows)
                                                            : watchWithNet(watching, span, job, warnings, onRows);
}

} // namespace uproar
