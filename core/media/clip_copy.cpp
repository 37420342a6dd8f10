#include "media/clips.h"
#include "media/packet_reader.h"

namespace uproar {

using ffmpeg::Owned;
using ffmpeg::PacketReader;
using namespace std::chrono_literals;

namespace {

bool fitsMp4(const PacketReader& packets)
{
    const auto fits = [](const AVCodecParameters* track) {
        return track == nullptr
            || avformat_query_codec(av_guess_format("mp4", nullptr, nullptr), track->codec_id, FF_COMPLIANCE_NORMAL)
            == 1;
    };
    return fits(packets.parameters(PacketReader::picture)) && fits(packets.parameters(PacketReader::sound));
}

} // namespace

Result<std::string> endingForCopyOf(const std::string& video)
{
    UPROAR_TRY(packets, PacketReader::open(video, PacketReader::Sound::yes));
    return fitsMp4(packets) ? ".mp4" : ".mkv";
}

Result<MediaTime> keyFrameBefore(const std::string& video, MediaTime time, const Job& job)
{
    UPROAR_TRY(packets, PacketReader::open(video, PacketReader::Sound::no));
    if (time > 1s) // some containers seek by decoding time
        packets.seekNear(time - 1s);
    std::optional<MediaTime> found;
    while (const Owned<AVPacket> packet = packets.next(job)) {
        if (found && MediaTime(packet->pts) > time + 1s)
            break;
        if ((packet->flags & AV_PKT_FLAG_KEY) != 0 && (!found || MediaTime(packet->pts) < time + 1ms))
            found = MediaTime(packet->pts);
    }
    if (!found)
        return job.isCancelled() ? cancelled() : failure("%1 has no key frame near %2", video, clockText(time));
    return *found;
}

Result<TimeSpan> copyClip(const Cut& cut, const std::string& path, const Job& job)
{
    UPROAR_TRY(packets, PacketReader::open(cut.path, PacketReader::Sound::yes));
    UPROAR_TRY(output, ffmpeg::createOutput(path, fitsMp4(packets) ? "mp4" : "matroska"));
    ffmpeg::addTrack(*output, *packets.parameters(PacketReader::picture), packets.frameRate());
    if (const AVCodecParameters* sound = packets.parameters(PacketReader::sound);
        sound != nullptr && sound->sample_rate > 0)
        ffmpeg::addTrack(*output, *sound);
    if (cut.span.begin > 1s) // the sound that belongs to a key frame may be stored before it
        packets.seekNear(cut.span.begin - 1s);

    int code = avformat_write_header(output.get(), nullptr);
    TimeSpan copied{cut.span.begin, cut.span.begin};
    bool hasAllPictures = false;
    for (Owned<AVPacket> packet; code >= 0 && (packet = packets.next(job));) {
        const MediaTime time(packet->pts);
        const bool isPicture = packet->stream_index == PacketReader::picture;
        // Pictures are stored out of order, so it ends where none is missing before the last.
        hasAllPictures = hasAllPictures || (isPicture && copied.end >= cut.span.end && time + 1ms >= copied.end);
        if (hasAllPictures && time > copied.end + 2s)
            break;
        if (time < cut.span.begin || (isPicture ? hasAllPictures : time >= cut.span.end)
            || std::cmp_greater_equal(packet->stream_index, output->nb_streams))
            continue;
        if (isPicture)
            copied.end = std::max(copied.end, time + MediaTime(packet->duration));
        packet->pts -= cut.span.begin.count();
        packet->dts -= packet->dts == AV_NOPTS_VALUE ? 0 : cut.span.begin.count();
        av_packet_rescale_ts(packet.get(), AV_TIME_BASE_Q, output->streams[packet->stream_index]->time_base);
        av_interleaved_write_frame(output.get(), packet.get()); // a packet that is out of order is left out
        code = output->pb->error;
    }
    if (job.isCancelled())
        return cancelled();
    if (code = code < 0 ? code : av_write_trailer(output.get()); code < 0)
        return failure("Could not copy from %1: %2", cut.path, ffmpeg::describe(code));
    return copied;
}

} // namespace uproar
