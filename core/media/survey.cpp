#include "base/span_set.h"
#include "media/packet_reader.h"
#include "media/video_file.h"

using namespace std::chrono_literals;

namespace uproar {

using ffmpeg::PacketReader;

namespace {

/// When one track has packets.
class Presence {
public:
    void add(MediaTime time, MediaTime length)
    {

        const TimeSpan span{time, time + std::clamp<MediaTime>(length, 1ms, 1s)};
        if (m_spans.empty() || time > m_spans.back().end + shortestGap || time < m_spans.back().begin - shortestGap)
            m_spans.push_back(span);
        m_spans.back() = {std::min(m_spans.back().begin, span.begin), std::max(m_spans.back().end, span.end)};
        ++m_packets;
    }

    [[nodiscard]] std::vector<TimeSpan> spans() const { return united(m_spans); }
    /// A slide show is all holes, and has lost nothing.
    [[nodiscard]] bool isSparse() const { return m_packets < 8 * m_spans.size(); }

private:
    std::vector<TimeSpan> m_spans;
    std::size_t m_packets = 0;
};

struct Tracks {
    std::array<Presence, 2> presence;
    bool needsMending = false;
    std::optional<std::int64_t> bytesRead;
};

/// Empty unless the index lists the whole file, and its clock is sound.
std::optional<Tracks> fromIndex(const ffmpeg::Input& input, MediaTime stated)
{
    if (!std::string_view(input.format->iformat->name).starts_with("mov"))
        return std::nullopt;
    Tracks tracks;
    for (AVStream* stream : {input.video, input.sound}) {
        MediaTime last{};
        MediaTime step = 40ms;
        for (int index = 0;
             const AVIndexEntry* entry = stream != nullptr ? avformat_index_get_entry(stream, index) : nullptr;
             ++index) {
            const MediaTime time = input.timeOf(entry->timestamp, *stream);
            if (time - last > longestGap || entry->pos + entry->size > input.size)
                return std::nullopt;
            step = index > 0 && time - last < 1s ? time - last : step;
            tracks.presence[stream == input.video ? PacketReader::picture : PacketReader::sound].add(last = time, step);
        }
        if (stream == input.video && std::chrono::abs(stated - last) > 2s)
            return std::nullopt;
    }
    return tracks;
}

Result<Tracks> fromPackets(const std::string& path, const Job& job)
{
    UPROAR_TRY(packets, PacketReader::open({path, {{path}}}, PacketReader::Sound::yes));
    const Message stage = message("Checking the video's clock");
    Tracks tracks;

    while (const ffmpeg::Owned<AVPacket> packet = packets.next(job)) {
        job.report(stage, packets.progress());
        if (packet->pos >= 0)
            tracks.bytesRead = packet->pos + packet->size;
        const MediaTime time(packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts);
        if (time > longestRecording)
            return failure("%1 is longer than the limit of %2 hours", path, longestRecording.count());
        if (time >= MediaTime{})
            tracks.presence[packet->stream_index].add(time, packet->duration > 0 ? MediaTime(packet->duration) : 40ms);
    }
    if (job.isCancelled())
        return cancelled();
    tracks.needsMending = packets.hasMended();

    return tracks;
}

} // namespace

Result<VideoSurvey> surveyVideo(const std::string& path, const Job& job)
{
    UPROAR_TRY(info, probeVideo(path));
    UPROAR_TRY(input, ffmpeg::Input::open(path));
    const std::optional<Tracks> listed = fromIndex(input, info.duration);
    UPROAR_TRY(tracks, listed ? *listed : fromPackets(path, job));
    std::vector<TimeSpan> present = tracks.presence[PacketReader::picture].spans();
    if (present.empty())
        return failure("%1 holds no frames", path);
    present.append_range(tracks.presence[PacketReader::sound].spans());
    present = united(std::move(present));

    VideoSurvey survey{.duration = present.back().end, .needsMending = tracks.needsMending};
    if (tracks.bytesRead && !input.hasIndex() && input.size - *tracks.bytesRead > 50'000)
        survey.shareRead = static_cast<double>(*tracks.bytesRead) / static_cast<double>(input.size);
    const bool isSparse = tracks.presence[PacketReader::picture].isSparse();
    const MediaTime slack = isSparse ? MediaTime(longestGap) : 2s;
    if (!tracks.needsMending && info.duration > survey.duration - 2s && info.duration < survey.duration + slack
        && info.duration > MediaTime{})
        survey.duration = info.duration;
    // FLV's duration may include the time at which it starts.
    else if (!tracks.needsMending && info.duration > survey.duration + slack
             && std::chrono::abs(info.duration - input.start - survey.duration) > slack)
        survey.promised = info.duration;
    if (survey.duration > longestRecording)
        return failure("%1 is longer than the limit of %2 hours", path, longestRecording.count());

    for (std::size_t index = 1; index < present.size() && !isSparse; ++index) {
        if (const TimeSpan hole{present[index - 1].end, present[index].begin}; hole.length() >= shortestGap)
            survey.gaps.push_back(hole);
    }
    return survey;
}

} // namespace uproar
