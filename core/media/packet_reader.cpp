#include "media/packet_reader.h"

#include "media/tape.h"

#include <algorithm>

#include <span>

namespace uproar::ffmpeg {
namespace {

std::optional<MediaTime> timeIn(std::int64_t timestamp)
{
    return timestamp == AV_NOPTS_VALUE ? std::nullopt : std::optional(MediaTime(timestamp));
}

std::size_t digestOf(const AVPacket& packet)
{
    const auto size = static_cast<std::size_t>(packet.size);
    return std::hash<std::string_view>()(
               {reinterpret_cast<const char*>(packet.data), std::min<std::size_t>(size, 1024)})
        + size;
}

} // namespace

PacketReader::PacketReader(Footage footage, Sound wanted)
    : m_footage(std::move(footage))
    , m_wanted(wanted)
{
}

Result<PacketReader> PacketReader::open(Footage footage, Sound wanted)
{
    PacketReader reader(std::move(footage), wanted);
    UPROAR_CHECK(reader.openPart(0));
    return reader;
}

Result<PacketReader> PacketReader::open(Feed feed)
{
    PacketReader reader({feed.name, {{feed.name}}}, Sound::yes);
    UPROAR_TRY(input, Input::open(std::move(feed)));
    reader.m_lookAhead = 1; // any more would hold back the scores
    reader.begin(std::move(input));
    return reader;
}

Result<> PacketReader::openPart(std::size_t index)
{
    const std::string& path = m_footage.parts.empty() ? m_footage.path : m_footage.parts[index].path;
    const auto growing = [&] {
        return Feed{.name = path,
                    .read = std::bind_front(&TapeReader::read, std::make_shared<TapeReader>(m_footage.tape))};
    };
    UPROAR_TRY(input, m_footage.tape ? Input::open(growing()) : Input::open(path));
    m_part = index;
    begin(std::move(input));
    return {};
}

void PacketReader::begin(Input input)
{
    m_input = std::move(input);
    for (AVStream* stream : std::span(m_input.format->streams, m_input.format->nb_streams))
        stream->discard = stream == m_input.video || (stream == m_input.sound && m_wanted == Sound::yes)
            ? AVDISCARD_DEFAULT
            : AVDISCARD_ALL;
    m_mender = ClockMender(!m_input.hasIndex());
    m_queue.clear();
    m_headers = copyOf(m_input.video->codecpar);
    if (!m_footage.parts.empty())
        startFilter();
    if (m_parameters[picture])
        return;
    m_parameters[picture] = copyOf(m_filter ? m_filter->par_out : m_input.video->codecpar);
    if (m_input.sound != nullptr && m_wanted == Sound::yes)
        m_parameters[sound] = copyOf(m_input.sound->codecpar);
}

void PacketReader::seekNear(MediaTime time)
{
    if (m_footage.tape)
        return;
    if (m_footage.parts.empty()) {
        av_seek_frame(m_input.format.get(), m_input.video->index,
                      av_rescale_q((time + m_input.start).count(), AV_TIME_BASE_Q, m_input.video->time_base),
                      AVSEEK_FLAG_BACKWARD);
        return;
    }
    // A mended time follows from all the packets before it in its part.
    const auto later = std::ranges::upper_bound(m_footage.parts, time, {}, &FilePart::start);
    if (later - m_footage.parts.begin() > 1)
        m_state = openPart(static_cast<std::size_t>(later - m_footage.parts.begin()) - 1);
    m_skipsUntil = time;
}

double PacketReader::progress() const
{
    AVIOContext* file = m_input.format->pb;
    const double share
        = static_cast<double>(avio_tell(file)) / static_cast<double>(std::max<std::int64_t>(m_input.size, 1));
    return (static_cast<double>(m_part) + std::min(share, 1.0))
        / static_cast<double>(std::max<std::size_t>(m_footage.parts.size(), 1));
}

/// On the file's own clock.
Owned<AVPacket> PacketReader::read(const Job& job)
{
    Owned<AVPacket> packet(av_packet_alloc());
    for (; !job.isCancelled() && av_read_frame(m_input.format.get(), packet.get()) >= 0;
         av_packet_unref(packet.get())) {
        const AVStream* stream = m_input.format->streams[packet->stream_index];
        if (packet->size == 0 || (stream != m_input.video && (stream != m_input.sound || m_wanted == Sound::no)))
            continue;
        packet->stream_index = stream == m_input.video ? picture : sound;
        packet->duration = av_rescale_q(packet->duration, stream->time_base, AV_TIME_BASE_Q);
        for (std::int64_t* time : {&packet->pts, &packet->dts})
            *time = *time == AV_NOPTS_VALUE ? *time : m_input.timeOf(*time, *stream).count();
        return packet;
    }
    return nullptr;
}

Owned<AVPacket> PacketReader::next(const Job& job)
{
    if (m_footage.parts.empty())
        return read(job);
    while (m_state && !job.isCancelled()) {
        Owned<AVPacket> packet = nextMended(job);
        if (packet && packet->stream_index == picture && m_part + 1 < m_footage.parts.size()
            && MediaTime(packet->pts) >= m_footage.parts[m_part + 1].start + MediaTime(1000))
            packet.reset(); // it has grown since the next was placed
        if (!packet && m_part + 1 == m_footage.parts.size())
            break;
        if (!packet) {
            m_state = openPart(m_part + 1);
            continue;
        }
        if (packet->stream_index == picture && (packet->flags & AV_PKT_FLAG_KEY) != 0
            && m_skipsUntil <= MediaTime(std::max(packet->pts, packet->dts)))
            m_skipsUntil.reset();
        if (!m_skipsUntil)
            return packet;
    }
    return nullptr;
}

Owned<AVPacket> PacketReader::nextMended(const Job& job)
{
    constexpr std::size_t mostQueued = 50'000; // minutes of sound without a picture
    while (true) {
        while (m_mender.waiting() <= m_lookAhead && m_queue.size() < mostQueued) {
            Owned<AVPacket> packet = read(job);
            if (!packet)
                break;
            if (packet->stream_index == picture)
                m_mender.addPicture({timeIn(packet->pts), timeIn(packet->dts), digestOf(*packet)});
            m_queue.push_back(std::move(packet));
        }
        if (m_queue.empty())
            return nullptr;
        Owned<AVPacket> packet = std::move(m_queue.front());
        m_queue.pop_front();
        if (mend(*packet) && (packet->stream_index == sound || putHeadersInBand(*packet)))
            return packet;
    }
}

/// False if the packet is to be left out.
bool PacketReader::mend(AVPacket& packet)
{
    const MediaTime start = m_footage.parts[m_part].start;
    if (packet.stream_index == sound) {
        const std::optional<MediaTime> shift
            = timeIn(packet.pts).and_then([&](MediaTime time) { return m_mender.shiftOfSound(time); });
        if (shift)
            packet.dts = packet.pts += (*shift + start).count();
        return shift.has_value();
    }
    const std::optional<ClockMender::Stamp> stamp = m_mender.takePicture();
    if (!stamp)
        return false;
    packet.duration = MediaTime(packet.duration) > longestGap ? 0 : packet.duration; // it spanned a jump
    packet.pts = stamp->shown ? (*stamp->shown + start).count() : AV_NOPTS_VALUE;
    packet.dts = stamp->decoded ? (*stamp->decoded + start).count() : AV_NOPTS_VALUE;
    if (stamp->shown) { // a muxer refuses a packet that is decoded before the last one, or after it is shown
        packet.dts = m_lastDecoded = std::max(std::min(packet.dts, packet.pts), m_lastDecoded);
        packet.pts = std::max(packet.pts, packet.dts);
    }
    return true;
}

/// H.264 and HEVC may keep their headers apart, once for a file. Before each key frame, they can change at any time.
void PacketReader::startFilter()
{
    const AVCodecID codec = m_headers->codec_id;
    m_filter.reset();
    if (codec == AV_CODEC_ID_H264 || codec == AV_CODEC_ID_HEVC)
        m_filter = filterFor(codec == AV_CODEC_ID_H264 ? "h264_mp4toannexb" : "hevc_mp4toannexb", *m_headers);
}

bool PacketReader::putHeadersInBand(AVPacket& packet)
{
    std::size_t size = 0;
    const std::uint8_t* headers = av_packet_get_side_data(&packet, AV_PKT_DATA_NEW_EXTRADATA, &size);
    if (size > 0
        && !std::ranges::equal(std::span(headers, size), std::span(m_headers->extradata, m_headers->extradata_size))) {
        setExtradata(*m_headers, {headers, size});
        m_hasNewHeaders = true;
        startFilter();
    }
    if (!m_filter)
        return true;
    av_packet_side_data_remove(packet.side_data, &packet.side_data_elems, AV_PKT_DATA_NEW_EXTRADATA);
    return av_bsf_send_packet(m_filter.get(), &packet) >= 0 && av_bsf_receive_packet(m_filter.get(), &packet) >= 0;
}

} // namespace uproar::ffmpeg
