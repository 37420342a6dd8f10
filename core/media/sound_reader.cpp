#include "media/sound_reader.h"

#include "media/packet_reader.h"

#include <algorithm>

namespace uproar {

using ffmpeg::Owned;
using ffmpeg::PacketReader;
using namespace std::chrono_literals;

struct SoundReader::State {
    [[nodiscard]] Owned<AVFrame> decode(const Job& job)
    {
        Owned<AVFrame> frame(av_frame_alloc());
        while (codec && avcodec_receive_frame(codec.get(), frame.get()) < 0) {
            if (isDrained)
                return nullptr;
            const Owned<AVPacket> packet = packets.next(job);
            isDrained = !packet;
            if (!packet || packet->stream_index == PacketReader::sound)
                avcodec_send_packet(codec.get(), packet.get());
        }
        return codec ? std::move(frame) : nullptr;
    }

    /// Makes the next piece the one at hand. False at the end.
    bool advance(const Job& job)
    {
        const Owned<AVFrame> frame = decode(job);
        if (!frame)
            return false;
        if (frame->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC)
            av_channel_layout_default(&frame->ch_layout, frame->ch_layout.nb_channels);
        const std::int64_t due = pieceAt + piece->nb_samples;
        av_frame_unref(piece.get());
        piece->format = AV_SAMPLE_FMT_FLT;
        piece->sample_rate = rate;
        av_channel_layout_default(&piece->ch_layout, channels);
        if (swr_convert_frame(converter.get(), piece.get(), frame.get()) < 0) { // its coding has changed
            swr_close(converter.get());
            if (swr_convert_frame(converter.get(), piece.get(), frame.get()) < 0)
                piece->nb_samples = 0;
        }
        const std::int64_t stated
            = frame->pts == AV_NOPTS_VALUE ? due : av_rescale(frame->pts - from.count(), rate, AV_TIME_BASE);
        // Containers round their times, and following each of those would click.
        pieceAt = std::exchange(hasBegun, true) && std::abs(stated - due) < rate / 50 ? due : stated;
        return true;
    }

    PacketReader packets;
    MediaTime from;
    int rate = 0;
    int channels = 0;
    Owned<AVCodecContext> codec;
    Owned<SwrContext> converter{swr_alloc()};
    Owned<AVFrame> piece{av_frame_alloc()};
    std::int64_t pieceAt = 0; // both in samples since `from`
    std::int64_t position = 0;
    bool hasBegun = false;
    bool isDrained = false;
};

Result<SoundReader> SoundReader::open(const std::string& path, MediaTime from, int rate, int channels)
{
    UPROAR_TRY(packets, PacketReader::open(path, PacketReader::Sound::yes));
    if (from > 2s)
        packets.seekNear(from - 2s);
    auto state = std::make_unique<State>(std::move(packets), from, rate, channels);
    if (const AVCodecParameters* sound = state->packets.parameters(PacketReader::sound)) {
        state->codec.reset(avcodec_alloc_context3(avcodec_find_decoder(sound->codec_id)));
        avcodec_parameters_to_context(state->codec.get(), sound);
        state->codec->pkt_timebase = AV_TIME_BASE_Q;
        if (avcodec_open2(state->codec.get(), nullptr, nullptr) < 0)
            state->codec.reset();
    }
    return SoundReader(std::move(state));
}

SoundReader::SoundReader(std::unique_ptr<State> state)
    : m_state(std::move(state))
{
}

SoundReader::SoundReader(SoundReader&&) noexcept = default;
SoundReader& SoundReader::operator=(SoundReader&&) noexcept = default;
SoundReader::~SoundReader() = default;

bool SoundReader::hasSound() const
{
    return m_state->codec != nullptr;
}

void SoundReader::read(std::span<float> samples, const Job& job)
{
    State& state = *m_state;
    std::ranges::fill(samples, 0.0F);
    const std::int64_t first = state.position;
    state.position += std::ssize(samples) / state.channels;
    do {
        const std::int64_t begin = std::max(first, state.pieceAt);
        const std::int64_t end = std::min(state.position, state.pieceAt + state.piece->nb_samples);
        if (begin < end)
            std::copy_n(reinterpret_cast<const float*>(state.piece->data[0])
                            + ((begin - state.pieceAt) * state.channels),
                        (end - begin) * state.channels, samples.begin() + ((begin - first) * state.channels));
    } while (state.pieceAt + state.piece->nb_samples < state.position && state.advance(job));
}

} // namespace uproar
