#include "media/ffmpeg.h"

#include <algorithm>
#include <array>

namespace uproar::ffmpeg {

void Release::operator()(AVFormatContext* context) const
{
    if (context->iformat != nullptr) {
        avformat_close_input(&context);
    } else {
        avio_closep(&context->pb);
        avformat_free_context(context);
    }
}

std::string describe(int code)
{
    std::array<char, AV_ERROR_MAX_STRING_SIZE> reason{};
    av_strerror(code, reason.data(), reason.size());
    return reason.data();
}

MediaTime Input::timeOf(std::int64_t timestamp, const AVStream& stream) const
{
    constexpr MediaTime furthest = std::chrono::years(30);
    return std::clamp(MediaTime(av_sat_sub64(av_rescale_q(timestamp, stream.time_base, AV_TIME_BASE_Q), start.count())),
                      -furthest, furthest);
}

bool Input::hasIndex() const
{
    const std::string_view name = format->iformat->name;
    return !name.contains("flv") && (format->iformat->flags & AVFMT_TS_DISCONT) == 0;
}

Result<Owned<AVFormatContext>> createOutput(const std::string& path, const char* format)
{
    av_log_set_level(AV_LOG_QUIET);
    AVFormatContext* context = nullptr;
    int code = avformat_alloc_output_context2(&context, nullptr, format, ("file:" + path).c_str());
    Owned<AVFormatContext> output(context);
    if (code >= 0)
        code = avio_open(&context->pb, context->url, AVIO_FLAG_WRITE);
    if (code < 0)
        return failure("Could not save %1: %2", path, describe(code));
    return output;
}

void addTrack(AVFormatContext& output, const AVCodecParameters& parameters, AVRational frameRate)
{
    AVStream* track = avformat_new_stream(&output, nullptr);
    avcodec_parameters_copy(track->codecpar, &parameters);
    track->codecpar->codec_tag = 0;
    track->avg_frame_rate = frameRate;
}

Owned<AVCodecParameters> copyOf(const AVCodecParameters* parameters)
{
    Owned<AVCodecParameters> copy(avcodec_parameters_alloc());
    avcodec_parameters_copy(copy.get(), parameters);
    return copy;
}

Owned<AVBSFContext> filterFor(const char* name, const AVCodecParameters& parameters)
{
    AVBSFContext* made = nullptr;
    if (av_bsf_alloc(av_bsf_get_by_name(name), &made) < 0)
        throw std::bad_alloc();
    Owned<AVBSFContext> filter(made);
    avcodec_parameters_copy(filter->par_in, &parameters);
    return av_bsf_init(made) < 0 ? nullptr : std::move(filter);
}

void setExtradata(AVCodecParameters& parameters, std::span<const std::uint8_t> bytes)
{
    av_free(parameters.extradata);
    parameters.extradata = static_cast<std::uint8_t*>(av_mallocz(bytes.size() + AV_INPUT_BUFFER_PADDING_SIZE));
    parameters.extradata_size = static_cast<int>(bytes.size());
    std::ranges::copy(bytes, parameters.extradata);
}

bool prepare(Owned<SwsContext>& scaler, int width, int height, AVPixelFormat format, int toWidth, int toHeight,
             AVPixelFormat toFormat, int flags)
{
    scaler.reset(sws_getCachedContext(scaler.release(), width, height, format, toWidth, toHeight, toFormat, flags,
                                      nullptr, nullptr, nullptr));
    return scaler != nullptr;
}

void setColours(SwsContext& scaler, int colours, bool isFullRange)
{
    constexpr int neutral = 1 << 16;
    const int* coefficients = sws_getCoefficients(colours);
    sws_setColorspaceDetails(&scaler, coefficients, isFullRange ? 1 : 0, coefficients, 1, 0, neutral, neutral);
}

} // namespace uproar::ffmpeg
