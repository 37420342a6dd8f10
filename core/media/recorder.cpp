#include "media/recorder.h"

#include "media/connection_state.h"

#include <format>
#include <utility>

using namespace std::chrono_literals;

namespace uproar {

using ffmpeg::Owned;
using ffmpeg::PacketReader;

namespace {

std::string liveCodingOf(const Connection::State& connection)
{
    std::string coding = avcodec_get_name(connection.packets->parameters(PacketReader::picture)->codec_id);
    if (const AVCodecParameters* sound = connection.sound.get())
        coding += std::format(" {} {} {}", avcodec_get_name(sound->codec_id), sound->sample_rate,
                              sound->ch_layout.nb_channels);
    return coding;
}

} // namespace

struct Recorder::State {
    /// Notes the hole before a packet, if there is one.
    void advance(TimeSpan packet)
    {
        constexpr int fewestInVideo = 8; // a slide show is all holes, and has lost nothing
        if (packet.begin - end >= shortestGap && std::exchange(packetsSinceHole, 0) >= fewestInVideo)
            newGaps.push_back({end, packet.begin});
        packetsSinceHole = std::min(packetsSinceHole + 1, fewestInVideo);
        end = std::max(end, packet.end);
    }

    [[nodiscard]] Result<> check(int code) const
    {
        code = code < 0 ? code : output->pb->error;
        return code < 0 ? failure("Could not save %1: %2", tape->path(), ffmpeg::describe(code)) : Result<>();
    }

    std::shared_ptr<Tape> tape;
    Owned<AVFormatContext> output;
    std::string coding;
    MediaTime end{};
    std::vector<TimeSpan> newGaps;
    int packetsSinceHole = 0;
    std::array<std::int64_t, 2> lastDecoded{INT64_MIN, INT64_MIN};
};

Result<Recorder> Recorder::open(std::shared_ptr<Tape> tape, const Connection& first)
{
    UPROAR_TRY(output, ffmpeg::createOutput(tape->path()));
    const Connection::State& connection = *first.m_state;
    ffmpeg::addTrack(*output, *connection.packets->parameters(PacketReader::picture), connection.packets->frameRate());
    if (connection.sound)
        ffmpeg::addTrack(*output, *connection.sound);
    auto state = std::make_unique<State>(std::move(tape), std::move(output), liveCodingOf(connection));
    AVDictionary* options = nullptr;
    av_dict_set(&options, "write_crc32", "0", 0); // a cluster holds one picture
    const int code = avformat_write_header(state->output.get(), &options);
    av_dict_free(&options);
    UPROAR_CHECK(state->check(code));
    Recorder recorder(std::move(state));
    UPROAR_CHECK(recorder.publish({}));
    return recorder;
}

Recorder::Recorder(std::unique_ptr<State> state)
    : m_state(std::move(state))
{
}

Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

bool Recorder::fits(const Connection& connection) const
{
    return liveCodingOf(*connection.m_state) == m_state->coding;
}

Result<> Recorder::record(Connection& connection, MediaTime start, const std::function<bool(MediaTime)>& onPicture)
{
    State& state = *m_state;
    AVFormatContext* output = state.output.get();
    while (const Owned<AVPacket> packet = connection.m_state->next()) {
        const bool isPicture = packet->stream_index == PacketReader::picture;
        const std::optional<MediaTime> keyFrame
            = isKeyFrame(*packet) ? std::optional(MediaTime(packet->pts) + start) : std::nullopt;
        std::int64_t& last = state.lastDecoded[packet->stream_index];
        packet->dts = last = std::max(packet->dts + start.count(), last);
        packet->pts = std::max(packet->pts + start.count(), packet->dts);
        const MediaTime time(packet->pts);
        state.advance(
            {time, time + std::min<MediaTime>(packet->duration > 0 ? MediaTime(packet->duration) : 40ms, 1s)});
        av_packet_rescale_ts(packet.get(), AV_TIME_BASE_Q, output->streams[packet->stream_index]->time_base);
        av_write_frame(output, packet.get()); // a packet that the muxer refuses is left out
        if (!isPicture)
            continue;
        UPROAR_CHECK(publish(keyFrame));
        if (!onPicture(state.end))
            break;
    }
    return publish({});
}

Result<> Recorder::publish(std::optional<MediaTime> keyFrame)
{
    av_write_frame(m_state->output.get(), nullptr); // ends the cluster
    avio_flush(m_state->output->pb);
    UPROAR_CHECK(m_state->check(0));
    Tape& tape = *m_state->tape;
    const std::scoped_lock lock(tape.m_mutex);
    if (keyFrame && (tape.m_entries.empty() || *keyFrame - tape.m_entries.back().time >= 5s))
        tape.m_entries.push_back({*keyFrame, tape.m_bytes});
    tape.m_extent.lastKeyFrame = keyFrame.value_or(tape.m_extent.lastKeyFrame);
    tape.m_extent.end = m_state->end;
    tape.m_extent.gaps.append_range(std::exchange(m_state->newGaps, {}));
    tape.m_bytes = avio_tell(m_state->output->pb);
    tape.m_changed.notify_all();
    return {};
}

Result<> Recorder::close()
{
    Result<> written = m_state->check(av_write_trailer(m_state->output.get()));
    m_state->output.reset();
    Tape& tape = *m_state->tape;
    const std::scoped_lock lock(tape.m_mutex);
    tape.m_extent.isClosed = true;
    tape.m_changed.notify_all();
    return written;
}

} // namespace uproar
