#include "media/connection_state.h"

#include <algorithm>
#include <utility>

using namespace std::chrono_literals;

namespace uproar {

using ffmpeg::Owned;
using ffmpeg::PacketReader;

namespace {

/// Reads up to the first key frame that is new, with the sound that belongs just before it, and on until the sound has
/// begun. False if there is none.
bool readOpening(Connection::State& state)
{
    constexpr std::size_t mostWaiting = 400;
    const std::deque<std::size_t> known = state.keyFrames;
    std::deque<Owned<AVPacket>>& opening = state.opening;
    std::optional<MediaTime> key;
    const auto isSound = [](const Owned<AVPacket>& packet) { return packet->stream_index == PacketReader::sound; };
    while (!key || (state.sound && opening.size() < mostWaiting && std::ranges::none_of(opening, isSound))) {
        Owned<AVPacket> packet = state.read();
        if (!packet)
            break;
        if (!key && isKeyFrame(*packet) && !std::ranges::contains(known, state.markOf(*packet)))
            key = MediaTime(packet->pts);
        if (key || isSound(packet))
            opening.push_back(std::move(packet));
        if (!key && opening.size() > mostWaiting)
            opening.pop_front();
        // Pictures that are shown before it refer to what has been missed.
        std::erase_if(opening, [&](const Owned<AVPacket>& kept) {
            return key && MediaTime(kept->pts) < *key - (isSound(kept) ? 500ms : 0ms);
        });
    }
    if (!key)
        return false;
    state.skipped = *key;
    for (const Owned<AVPacket>& packet : opening)
        state.skipped = std::min(state.skipped, MediaTime(packet->pts));
    return true;
}

} // namespace

std::size_t Connection::State::markOf(const AVPacket& keyFrame) const
{
    const MediaTime sent = MediaTime(keyFrame.pts) + packets->input().start;
    return std::hash<std::string_view>()(
               {reinterpret_cast<const char*>(keyFrame.data), static_cast<std::size_t>(keyFrame.size)})
        + static_cast<std::size_t>(std::chrono::round<std::chrono::milliseconds>(sent).count());
}

Owned<AVPacket> Connection::State::read()
{
    constexpr std::size_t mostRemembered = 32;
    while (Owned<AVPacket> packet = packets->next({})) {
        if (packet->pts == AV_NOPTS_VALUE || (packet->stream_index == PacketReader::sound && !sound))
            continue;
        if (isSegmented && isKeyFrame(*packet))
            keyFrames.push_back(markOf(*packet));
        if (keyFrames.size() > mostRemembered)
            keyFrames.pop_front();
        if (packet->stream_index == PacketReader::sound && soundFilter) {
            if (av_bsf_send_packet(soundFilter.get(), packet.get()) < 0
                || av_bsf_receive_packet(soundFilter.get(), packet.get()) < 0)
                continue;
            std::size_t size = 0;
            if (const std::uint8_t* header = av_packet_get_side_data(packet.get(), AV_PKT_DATA_NEW_EXTRADATA, &size))
                ffmpeg::setExtradata(*sound, {header, size});
        }
        av_packet_free_side_data(packet.get());
        return packet;
    }
    return nullptr;
}

void Connection::State::judgeJumpBefore(const AVPacket& packet)
{
    const auto now = std::chrono::steady_clock::now();
    const bool isPicture = packet.stream_index == PacketReader::picture;
    const bool wasMended = isPicture && std::exchange(mendedBy, packets->mender().shift()) != mendedBy;
    const MediaTime stated = MediaTime(packet.pts) - skipped + corrected - end;
    if (stated >= shortestGap || wasMended)
        corrected += judge->lengthOf(stated, end, now) - stated;
    else if (isPicture)
        judge->notePicture(end, now);
    end = std::max(end,
                   MediaTime(packet.pts) - skipped + corrected + std::min<MediaTime>(MediaTime(packet.duration), 1s));
}

Owned<AVPacket> Connection::State::next()
{
    while (true) {
        Owned<AVPacket> packet = opening.empty() ? read() : std::move(opening.front());
        if (!opening.empty())
            opening.pop_front();
        if (!packet)
            return nullptr;
        if (judge)
            judgeJumpBefore(*packet);
        packet->dts = (packet->dts == AV_NOPTS_VALUE ? packet->pts : packet->dts) + (corrected - skipped).count();
        packet->pts += (corrected - skipped).count();
        if (packet->pts >= 0)
            return packet;
    }
}

Result<Connection> Connection::open(Feed feed, const Connection* before)
{
    const std::string name = feed.name;
    const bool isFromServer = !feed.address.empty();
    UPROAR_TRY(packets, PacketReader::open(std::move(feed)));
    auto state = std::make_unique<State>(std::move(packets));
    const ffmpeg::Input& input = state->packets->input();
    if (avcodec_find_decoder(input.video->codecpar->codec_id) == nullptr)
        return failure("%1: its video codec cannot be decoded", name);
    state->isSegmented = std::string_view(input.format->iformat->name) == "hls";
    // Some live servers state a length all the same: the largest that they can.
    state->isFinite = isFromServer
        && (state->isSegmented
                ? input.format->duration > 0 && input.format->duration_estimation_method != AVFMT_DURATION_FROM_BITRATE
                : input.feed->address.starts_with("http") && input.size > 0 && input.size != INT32_MAX
                    && std::cmp_not_equal(input.size, UINT32_MAX) && input.size < std::int64_t{1} << 40);
    if (isFromServer && !state->isFinite)
        state->judge.emplace();
    if (before != nullptr && state->isSegmented)
        state->keyFrames = before->m_state->keyFrames;

    if (const AVCodecParameters* sound = state->packets->parameters(PacketReader::sound);
        sound != nullptr && sound->sample_rate > 0) {
        state->sound = ffmpeg::copyOf(sound);
        // The muxer would do this too, but would write the header that it finds only when the file is closed.
        if (sound->codec_id == AV_CODEC_ID_AAC && sound->extradata_size == 0)
            state->soundFilter = ffmpeg::filterFor("aac_adtstoasc", *sound);
    }
    if ((before == nullptr || !state->isFinite) && !readOpening(*state))
        return failure("%1 sends no new picture", name);
    return Connection(std::move(state));
}

Connection::Connection(std::unique_ptr<State> state)
    : m_state(std::move(state))
{
}

Connection::Connection(Connection&&) noexcept = default;
Connection& Connection::operator=(Connection&&) noexcept = default;
Connection::~Connection() = default;

bool Connection::isFinite() const
{
    return m_state->isFinite;
}

bool Connection::isSegmented() const
{
    return m_state->isSegmented;
}

MediaTime Connection::skipped() const
{
    return m_state->skipped;
}

void Connection::close()
{
    m_state->packets.reset();
}

} // namespace uproar
