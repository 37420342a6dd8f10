#include "media/clips.h"
#include "media/encoder.h"
#include "media/picture_filter.h"
#include "media/sound_reader.h"

extern "C" {
#include <libavutil/opt.h>
}

#include <format>
#include <utility>

namespace uproar {

using ffmpeg::Decoder;
using ffmpeg::Owned;
using namespace std::chrono_literals;

namespace {

constexpr int clipRate = 48'000;
constexpr AVRational clipTicks{1, 90'000};
constexpr const char* toClipColours = ":out_color_matrix=bt709:out_range=tv,format=yuv420p";

/// An MP4 while it is written. Its sound is kept level with its pictures.
class ClipWriter {
public:
    ClipWriter(Owned<AVFormatContext> output, const Job& job)
        : m_output(std::move(output))
        , m_job(job)
    {
    }

    Result<TimeSpan> add(const Cut& cut, bool hasSound, MediaTime total)
    {
        Owned<AVFrame> next;
        UPROAR_TRY(decoder, Decoder::open(cut.path, Decoder::Hardware::no));
        UPROAR_TRY(shown, decoder.frameAt(cut.span.begin, next, m_job));
        if (!m_picture.codec)
            UPROAR_CHECK(open(decoder, *shown, hasSound));
        const int width = m_picture.codec->width;
        const int height = m_picture.codec->height;
        ffmpeg::PictureFilter fitting(ffmpeg::fittedInto(width, height, decoder.orientation())
                                      + (cut.paint ? ",format=bgra" : toClipColours)
                                      + std::format(",pad={}:{}:-1:-1", width, height));
        ffmpeg::PictureFilter painted(std::string("scale=iw:ih") + toClipColours);

        // One frame may stand for a long time, as over a gap.
        const MediaTime first = Decoder::spanOf(*shown).begin;
        TimeSpan done{cut.span.begin - first < 1s ? first : cut.span.begin};
        UPROAR_TRY(sound, SoundReader::open(cut.path, done.end = done.begin, clipRate, 2));
        for (; shown && done.end + 1ms <= cut.span.end; shown = std::exchange(next, decoder.next(m_job))) {
            const MediaTime end
                = std::min(next ? Decoder::spanOf(*next).begin : Decoder::spanOf(*shown).end, cut.span.end + 100ms);
            if (end < done.end + 1ms)
                continue;
            Owned<AVFrame> frame = fitting.apply(*shown);
            if (frame && cut.paint) {
                cut.paint(ffmpeg::pixelsOf(*frame), done.end);
                frame = painted.apply(*frame);
            }
            if (!frame)
                return failure("%1: its pixel format cannot be converted", cut.path);
            UPROAR_CHECK(write(*frame, end - done.end, sound));
            done.end = end;
            m_job.report(message("Encoding the video"), toSeconds(m_written) / toSeconds(total));
        }
        if (m_job.isCancelled())
            return cancelled();
        if (done.length() == MediaTime{})
            return failure("%1 has no picture at %2", cut.path, clockText(cut.span.begin));
        return done;
    }

    Result<> finish()
    {
        if (m_sound.codec) {
            UPROAR_CHECK(m_waiting.empty() ? Result<>() : writeSound(std::ssize(m_waiting) / 2));
            UPROAR_CHECK(check(m_sound.write(m_output.get(), nullptr)));
        }
        UPROAR_CHECK(check(m_picture.write(m_output.get(), nullptr)));
        return check(av_write_trailer(m_output.get()));
    }

private:
    static Result<> check(int code)
    {
        return code < 0 ? failure("Could not save a clip: %1", ffmpeg::describe(code)) : Result<>();
    }

    Result<> open(Decoder& decoder, const AVFrame& first, bool hasSound)
    {
        m_picture.codec.reset(avcodec_alloc_context3(avcodec_find_encoder_by_name("libx264")));
        AVCodecContext& codec = *m_picture.codec;
        const double shape = first.sample_aspect_ratio.num > 0 ? av_q2d(first.sample_aspect_ratio) : 1;
        codec.width = std::clamp(static_cast<int>(std::lround(first.width * shape)), 2, 8192) / 2 * 2;
        codec.height = std::max(first.height, 2) / 2 * 2;
        if (decoder.orientation().swapsAxes)
            std::swap(codec.width, codec.height);
        codec.pix_fmt = AV_PIX_FMT_YUV420P;
        codec.sample_aspect_ratio = {1, 1};
        codec.colorspace = AVCOL_SPC_BT709;
        codec.color_range = AVCOL_RANGE_MPEG;
        codec.color_primaries = first.color_primaries;
        codec.color_trc = first.color_trc;
        codec.time_base = clipTicks;
        codec.framerate = decoder.packets().frameRate();
        codec.flags |= AV_CODEC_FLAG_FRAME_DURATION;
        codec.thread_count = 0;
        av_opt_set(codec.priv_data, "preset", "veryfast", 0);
        av_opt_set(codec.priv_data, "crf", "19", 0);
        UPROAR_CHECK(check(m_picture.open(m_output.get(), nullptr)));
        m_picture.stream->time_base = clipTicks;
        if (hasSound) {
            m_sound.codec.reset(avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_AAC)));
            m_sound.frame->format = m_sound.codec->sample_fmt = AV_SAMPLE_FMT_FLTP;
            m_sound.codec->sample_rate = clipRate;
            m_sound.codec->time_base = {1, clipRate};
            m_sound.codec->bit_rate = 160'000;
            av_opt_set(m_sound.codec->priv_data, "aac_coder", "fast", 0);
            av_channel_layout_default(&m_sound.codec->ch_layout, 2);
            av_channel_layout_default(&m_sound.frame->ch_layout, 2);
            UPROAR_CHECK(check(m_sound.open(m_output.get(), nullptr)));
            m_sound.frame->nb_samples = m_sound.codec->frame_size;
            UPROAR_CHECK(check(av_frame_get_buffer(m_sound.frame.get(), 0)));
        }
        av_opt_set(m_output->priv_data, "movflags", "+faststart", 0);
        return check(avformat_write_header(m_output.get(), nullptr));
    }

    Result<> write(AVFrame& frame, MediaTime length, SoundReader& sound)
    {
        frame.pts = av_rescale_q(m_written.count(), AV_TIME_BASE_Q, clipTicks);
        frame.duration = av_rescale_q((m_written += length).count(), AV_TIME_BASE_Q, clipTicks) - frame.pts;
        frame.pict_type = AV_PICTURE_TYPE_NONE;
        UPROAR_CHECK(check(m_picture.write(m_output.get(), &frame)));
        for (const std::int64_t due = av_rescale(m_written.count(), clipRate, AV_TIME_BASE); m_sound.codec;) {
            const std::int64_t had = std::ssize(m_waiting);
            const std::int64_t samples = std::min<std::int64_t>(due - m_sound.frame->pts, m_sound.codec->frame_size);
            m_waiting.resize(static_cast<std::size_t>(2 * samples));
            sound.read(std::span(m_waiting).subspan(static_cast<std::size_t>(had)), m_job);
            if (samples < m_sound.codec->frame_size)
                break;
            UPROAR_CHECK(writeSound(samples));
        }
        return {};
    }

    Result<> writeSound(std::int64_t samples)
    {
        AVFrame& frame = *m_sound.frame;
        UPROAR_CHECK(check(av_frame_make_writable(&frame)));
        frame.nb_samples = static_cast<int>(samples);
        for (std::size_t index = 0; index < m_waiting.size(); ++index)
            reinterpret_cast<float*>(frame.data[index % 2])[index / 2] = m_waiting[index];
        m_waiting.clear();
        const int code = m_sound.write(m_output.get(), &frame);
        frame.pts += samples;
        return check(code);
    }

    Owned<AVFormatContext> m_output;
    const Job& m_job;
    ffmpeg::Encoder m_picture;
    ffmpeg::Encoder m_sound;
    std::vector<float> m_waiting; // less than a frame of sound
    MediaTime m_written{};
};

} // namespace

Result<std::vector<TimeSpan>> encodeClip(std::span<const Cut> cuts, const std::string& path, const Job& job)
{
    bool hasSound = false;
    MediaTime total{};
    for (const Cut& cut : cuts) {
        hasSound = hasSound || SoundReader::open(cut.path, {}, clipRate, 2).transform(&SoundReader::hasSound) == true;
        total += cut.span.length();
    }
    UPROAR_TRY(output, ffmpeg::createOutput(path, "mp4"));
    ClipWriter writer(std::move(output), job);
    std::vector<TimeSpan> spans;
    for (const Cut& cut : cuts) {
        UPROAR_TRY(span, writer.add(cut, hasSound, total));
        spans.push_back(span);
    }
    UPROAR_CHECK(writer.finish());
    return spans;
}

} // namespace uproar
