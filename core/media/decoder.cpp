#include "media/decoder.h"

#include <array>
#include <cmath>
#include <cstring>
#include <utility>

namespace uproar::ffmpeg {
namespace {

/// FFmpeg itself goes back to software where the device cannot take the stream's profile.
void attachDevice(const AVCodec* codec, AVCodecContext& context)
{
    constexpr int fewestPixels = 1280 * 720; // below that, a round trip to the card costs more than decoding
    const char* wanted = std::getenv("UPROAR_DEVICE");
    if ((wanted != nullptr && std::string_view(wanted) == "cpu") || context.width * context.height < fewestPixels)
        return;
    for (const AVHWDeviceType type :
         {AV_HWDEVICE_TYPE_CUDA, AV_HWDEVICE_TYPE_VAAPI, AV_HWDEVICE_TYPE_VIDEOTOOLBOX, AV_HWDEVICE_TYPE_D3D11VA}) {
        for (int index = 0; const AVCodecHWConfig* offer = avcodec_get_hw_config(codec, index); ++index) {
            if (offer->device_type == type && (offer->methods & AV_CODEC_HW_CONFIG_METHOD_HW_DEVICE_CTX) != 0
                && av_hwdevice_ctx_create(&context.hw_device_ctx, type, nullptr, nullptr, 0) >= 0) {
                context.extra_hw_frames = 2; // that the caller holds
                return;
            }
        }
    }
}

} // namespace

Decoder::Decoder(PacketReader packets, Owned<AVCodecContext> codec)
    : m_packets(std::move(packets))
    , m_codec(std::move(codec))
{
}

Result<Decoder> Decoder::open(const Footage& footage, Hardware hardware)
{
    UPROAR_TRY(packets, PacketReader::open(footage, PacketReader::Sound::no));
    const AVCodecParameters* parameters = packets.parameters(PacketReader::picture);
    const AVCodec* codec = avcodec_find_decoder(parameters->codec_id);
    Owned<AVCodecContext> context(avcodec_alloc_context3(codec));
    avcodec_parameters_to_context(context.get(), parameters);
    context->pkt_timebase = AV_TIME_BASE_Q;
    context->thread_count = footage.tape ? 2 : 0; // as many as FFmpeg sees fit, but each holds a frame back
    if (codec != nullptr && hardware == Hardware::ifThere)
        attachDevice(codec, *context);
    if (const int code = avcodec_open2(context.get(), codec, nullptr); code < 0)
        return failure("Could not decode %1: %2", footage.path, describe(code));
    return Decoder(std::move(packets), std::move(context));
}

void Decoder::note(int code)
{
    if (code < 0 && code != AVERROR(EAGAIN) && code != AVERROR_EOF && m_codec->hw_device_ctx != nullptr)
        m_hasHardwareFailed = true;
}

Owned<AVFrame> Decoder::next(const Job& job)
{
    Owned<AVFrame> frame(av_frame_alloc());
    while (!job.isCancelled() && !m_hasHardwareFailed) {
        const int code = avcodec_receive_frame(m_codec.get(), frame.get());
        note(code);
        if (code >= 0 && frame->best_effort_timestamp != AV_NOPTS_VALUE)
            return frame;
        if (code == AVERROR_EOF || (code == AVERROR(EAGAIN) && m_drained))
            break;
        if (m_drained)
            continue;
        const Owned<AVPacket> packet = m_packets.next(job);
        m_drained = !packet;
        note(avcodec_send_packet(m_codec.get(), packet.get()));
    }
    return nullptr;
}

Owned<AVFrame> Decoder::keyFrameNear(MediaTime time, const Job& job)
{
    m_packets.seekNear(time);
    Owned<AVPacket> packet = m_packets.next(job);
    while (packet && (packet->flags & AV_PKT_FLAG_KEY) == 0)
        packet = m_packets.next(job);
    avcodec_flush_buffers(m_codec.get());
    if (!packet || avcodec_send_packet(m_codec.get(), packet.get()) < 0)
        return nullptr;
    avcodec_send_packet(m_codec.get(), nullptr);
    m_drained = true;
    return next(job);
}

Result<Owned<AVFrame>> Decoder::frameAt(MediaTime time, Owned<AVFrame>& following, const Job& job)
{
    time += std::chrono::milliseconds(1); // Matroska rounds to those, and so does every export of a time
    Owned<AVFrame> frame;
    for (MediaTime margin{}; !job.isCancelled();
         margin = (16 * margin) + std::chrono::seconds(1)) { // some containers seek too far
        m_packets.seekNear(std::max(time - margin, MediaTime{}));
        avcodec_flush_buffers(m_codec.get());
        m_drained = false;
        frame = next(job);
        if (time <= margin || (frame && spanOf(*frame).begin < time))
            break;
    }
    for (following = next(job); following && spanOf(*following).begin < time;)
        frame = std::exchange(following, next(job));
    if (job.isCancelled() || !frame)
        return job.isCancelled() ? cancelled() : failure("No frame could be decoded near %1", clockText(time));
    return frame;
}

void Decoder::fetch(Owned<AVFrame>& frame)
{
    if (frame->hw_frames_ctx == nullptr)
        return;
    Owned<AVFrame> copy(av_frame_alloc());
    note(av_hwframe_transfer_data(copy.get(), frame.get(), 0));
    av_frame_copy_props(copy.get(), frame.get());
    frame = std::move(copy);
}

TimeSpan Decoder::spanOf(const AVFrame& frame)
{
    const MediaTime begin(frame.best_effort_timestamp);
    return {begin, begin + std::clamp<MediaTime>(MediaTime(frame.duration), MediaTime(1), longestGap)};
}

Orientation Decoder::orientation() const
{
    const AVCodecParameters& stream = *m_packets.parameters(PacketReader::picture);
    const AVPacketSideData* matrix
        = av_packet_side_data_get(stream.coded_side_data, stream.nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    std::array<std::int32_t, 9> cells{};
    if (matrix == nullptr || matrix->size < sizeof cells)
        return {};
    std::memcpy(cells.data(), matrix->data, sizeof cells);
    // A stored point (x, y) is shown at (x * cells[0] + y * cells[3], x * cells[1] + y * cells[4]).
    const bool swaps = std::fabs(cells[1]) > std::fabs(cells[0]);
    return {swaps, cells[swaps ? 3 : 0] < 0, cells[swaps ? 1 : 4] < 0};
}

Result<Start> startBefore(const Footage& footage, MediaTime time, Decoder::Hardware hardware, const Job& job)
{
    for (MediaTime margin = std::chrono::seconds(1);; margin *= 16) {
        UPROAR_TRY(decoder, Decoder::open(footage, hardware));
        if (time > margin)
            decoder.packets().seekNear(time - margin);
        Owned<AVFrame> frame = decoder.next(job);
        if (job.isCancelled())
            return cancelled();
        if (decoder.hasHardwareFailed() || (frame && (time <= margin || Decoder::spanOf(*frame).begin <= time)))
            return Start{std::move(decoder), std::move(frame)};
        if (time <= margin)
            return failure("%1: no frame could be decoded", footage.path);
    }
}

AVColorSpace coloursOf(const AVFrame& frame)
{
    if (frame.colorspace != AVCOL_SPC_UNSPECIFIED)
        return frame.colorspace;
    return frame.height > 576 ? AVCOL_SPC_BT709 : AVCOL_SPC_BT470BG;
}

} // namespace uproar::ffmpeg
