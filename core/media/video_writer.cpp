#include "media/video_writer.h"

#include "media/encoder.h"

#include <span>

namespace uproar {

using ffmpeg::Owned;

namespace {

constexpr int sampleRate = 16'000;

int openPicture(ffmpeg::Encoder& track, AVFormatContext* output, const GeneratedVideo& source)
{
    track.codec.reset(avcodec_alloc_context3(avcodec_find_encoder_by_name("libx264")));
    track.frame->width = track.codec->width = source.width;
    track.frame->height = track.codec->height = source.height;
    track.frame->format = track.codec->pix_fmt = AV_PIX_FMT_YUV420P;
    track.codec->colorspace = AVCOL_SPC_SMPTE170M; // what swscale converts to
    track.codec->time_base = {1, source.framesPerSecond};
    track.codec->framerate = {source.framesPerSecond, 1};
    track.codec->gop_size = 2 * source.framesPerSecond;
    AVDictionary* options = nullptr;
    av_dict_set(&options, "preset", "ultrafast", 0);
    const int code = track.open(output, &options);
    av_dict_free(&options);
    return code < 0 ? code : av_frame_get_buffer(track.frame.get(), 0);
}

int openSound(ffmpeg::Encoder& track, AVFormatContext* output)
{
    track.codec.reset(avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_FLAC)));
    track.frame->format = track.codec->sample_fmt = AV_SAMPLE_FMT_S16;
    track.codec->sample_rate = sampleRate;
    track.codec->time_base = {1, sampleRate};
    av_channel_layout_default(&track.codec->ch_layout, 1);
    av_channel_layout_default(&track.frame->ch_layout, 1);
    const int code = track.open(output, nullptr);
    track.frame->nb_samples = track.codec->frame_size;
    return code < 0 ? code : av_frame_get_buffer(track.frame.get(), 0);
}

int writePicture(const ffmpeg::Encoder& track, AVFormatContext* output, const GeneratedVideo& source,
                 Owned<SwsContext>& converter)
{
    const RgbPicture picture = source.picture(fromSeconds(track.seconds()));
    if (av_frame_make_writable(track.frame.get()) < 0
        || !ffmpeg::prepare(converter, picture.width, picture.height, AV_PIX_FMT_RGB32, source.width, source.height,
                            AV_PIX_FMT_YUV420P, SWS_FAST_BILINEAR))
        return AVERROR(ENOMEM);
    sws_scale(converter.get(), std::array<const std::uint8_t*, 4>{picture.pixels}.data(),
              std::array<int, 4>{picture.stride}.data(), 0, picture.height, track.frame->data, track.frame->linesize);
    const int code = track.write(output, track.frame.get());
    ++track.frame->pts;
    return code;
}

int writeSound(const ffmpeg::Encoder& track, AVFormatContext* output, const GeneratedVideo& source)
{
    if (av_frame_make_writable(track.frame.get()) < 0)
        return AVERROR(ENOMEM);
    auto sample = static_cast<double>(track.frame->pts);
    for (std::int16_t& value :
         std::span(reinterpret_cast<std::int16_t*>(track.frame->data[0]), track.frame->nb_samples))
        value = static_cast<std::int16_t>(32'000 * source.sound(sample++ / sampleRate));
    const int code = track.write(output, track.frame.get());
    track.frame->pts += track.frame->nb_samples;
    return code;
}

} // namespace

Result<> writeVideo(const std::string& path, const GeneratedVideo& source, const Job& job)
{
    UPROAR_TRY(file, ffmpeg::createOutput(path));
    AVFormatContext* output = file.get();
    ffmpeg::Encoder picture;
    ffmpeg::Encoder sound;
    int code = openPicture(picture, output, source);
    if (code >= 0 && source.sound)
        code = openSound(sound, output);
    if (code >= 0)
        code = avformat_write_header(output, nullptr);

    Owned<SwsContext> converter;
    const Message stage = message("Encoding the video");
    while (code >= 0 && fromSeconds(picture.seconds()) < source.duration) {
        if (job.isCancelled())
            return cancelled();
        job.report(stage, picture.seconds() / toSeconds(source.duration));
        const bool soundIsDue = source.sound && sound.seconds() < picture.seconds();
        code = soundIsDue ? writeSound(sound, output, source) : writePicture(picture, output, source, converter);
    }
    for (const ffmpeg::Encoder* track : {&picture, &sound}) {
        if (code >= 0 && track->codec)
            code = track->write(output, nullptr);
    }
    if (code >= 0)
        code = av_write_trailer(output);
    if (code < 0)
        return failure("Could not save %1: %2", path, ffmpeg::describe(code));
    return {};
}

} // namespace uproar
