#include "media/video_file.h"

#include "media/packet_reader.h"

extern "C" {
#include <libavutil/parseutils.h>
}

#include <format>
#include <utility>

namespace uproar {

using ffmpeg::Owned;
using ffmpeg::PacketReader;

namespace {

std::optional<WallTime> creationOf(const AVFormatContext& format)
{
    const AVDictionaryEntry* entry = av_dict_get(format.metadata, "creation_time", nullptr, 0);
    std::int64_t microseconds = 0;
    if (entry == nullptr || av_parse_time(&microseconds, entry->value, 0) < 0)
        return std::nullopt;
    return WallTime(MediaTime(microseconds));
}

/// The picture may change its size from one part to the next. Matroska takes one header for the sound, and MPEG-TS
/// wraps it in its own way.
std::string codingOf(const ffmpeg::Input& input)
{
    std::string coding = avcodec_get_name(input.video->codecpar->codec_id);
    if (const AVCodecParameters* sound = input.sound != nullptr ? input.sound->codecpar : nullptr)
        coding += std::format(" {} {} {} {}", avcodec_get_name(sound->codec_id), sound->sample_rate,
                              sound->ch_layout.nb_channels, sound->extradata_size > 0);
    return coding;
}

/// In an FLV that lists no key frames, the first seek to a place reads all that comes before it.
bool seeksSlowly(const ffmpeg::Input& input)
{
    constexpr std::int64_t quicklyRead = 128 << 20;
    const AVIndexEntry* last = avformat_index_get_entry(input.video, avformat_index_get_entries_count(input.video) - 1);
    return !input.hasIndex() && input.size - (last != nullptr ? last->pos : 0) > quicklyRead;
}

} // namespace

Result<VideoInfo> probeVideo(const std::string& path)
{
    UPROAR_TRY(input, ffmpeg::Input::open(path));
    const AVFormatContext& format = *input.format;
    if (avcodec_find_decoder(input.video->codecpar->codec_id) == nullptr)
        return failure("%1: its video codec cannot be decoded", path);

    const bool isStated = format.duration > 0 && format.duration_estimation_method != AVFMT_DURATION_FROM_BITRATE;
    VideoInfo info{.duration = MediaTime(isStated ? format.duration : 0),
                   .seeksExactly = isStated && (format.iformat->flags & AVFMT_TS_DISCONT) == 0 && !seeksSlowly(input),
                   .created = creationOf(format),
                   .coding = codingOf(input),
                   .frameRate = av_q2d(av_guess_frame_rate(input.format.get(), input.video, nullptr))};
    // Matroska states where the last packet ends, not how long the recording is.
    if (std::string_view(format.iformat->name).starts_with("matroska") && info.duration > input.start)
        info.duration -= std::max(input.start, MediaTime{});
    return info;
}

std::optional<TimeSpan> frameAround(const std::string& path, MediaTime time, const Job& job)
{
    Result<PacketReader> packets = PacketReader::open(path, PacketReader::Sound::no);
    if (!packets)
        return std::nullopt;
    if (time > std::chrono::seconds(1)) // some containers seek by decoding time
        packets->seekNear(time - std::chrono::seconds(1));
    TimeSpan frame{MediaTime::min(), MediaTime::max()};
    for (Owned<AVPacket> packet; (packet = packets->next(job)) && MediaTime(packet->dts) < frame.end;) {
        if (const MediaTime shown(packet->pts); shown <= time)
            frame.begin = std::max(frame.begin, shown);
        else
            frame.end = std::min(frame.end, shown);
    }
    return frame.begin > MediaTime::min() && frame.end < MediaTime::max() ? std::optional(frame) : std::nullopt;
}

Result<> remux(const Footage& footage, const std::string& outputPath, const Job& job)
{
    UPROAR_TRY(packets, PacketReader::open(footage, PacketReader::Sound::yes));
    UPROAR_TRY(output, ffmpeg::createOutput(outputPath));
    for (const PacketReader::Track track : {PacketReader::picture, PacketReader::sound}) {
        const AVCodecParameters* parameters = packets.parameters(track);
        if (parameters == nullptr || (track == PacketReader::sound && parameters->sample_rate <= 0))
            continue;
        ffmpeg::addTrack(*output, *parameters, track == PacketReader::picture ? packets.frameRate() : AVRational{0, 1});
    }

    int code = avformat_write_header(output.get(), nullptr);
    const Message stage = message("Indexing the video for exact seeks");
    for (Owned<AVPacket> packet; code >= 0 && (packet = packets.next(job));) {
        job.report(stage, packets.progress());
        if (std::cmp_greater_equal(packet->stream_index, output->nb_streams))
            continue;
        av_packet_rescale_ts(packet.get(), AV_TIME_BASE_Q, output->streams[packet->stream_index]->time_base);
        av_interleaved_write_frame(output.get(), packet.get()); // a packet that is out of order is left out
        code = output->pb->error;
    }
    if (job.isCancelled())
        return cancelled();
    UPROAR_CHECK(packets.state());
    if (code >= 0)
        code = av_write_trailer(output.get());
    if (code < 0)
        return failure("Could not index %1: %2", footage.path, ffmpeg::describe(code));
    return {};
}

} // namespace uproar
