#pragma once

// Private to this module.

#include "media/ffmpeg.h"

namespace uproar::ffmpeg {

/// An encoder with its stream and the frame that feeds it. Functions return FFmpeg's codes.
struct Encoder {
    Owned<AVCodecContext> codec;
    Owned<AVFrame> frame{av_frame_alloc()};
    AVStream* stream = nullptr;

    int open(AVFormatContext* output, AVDictionary** options)
    {
        codec->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
        if (const int code = avcodec_open2(codec.get(), codec->codec, options); code < 0)
            return code;
        stream = avformat_new_stream(output, nullptr);
        stream->avg_frame_rate = codec->framerate;
        frame->pts = 0;
        return avcodec_parameters_from_context(stream->codecpar, codec.get());
    }

    /// A null frame drains the encoder.
    int write(AVFormatContext* output, const AVFrame* content) const
    {
        int code = avcodec_send_frame(codec.get(), content);
        const Owned<AVPacket> packet(av_packet_alloc());
        while (code >= 0 && avcodec_receive_packet(codec.get(), packet.get()) >= 0) {
            av_packet_rescale_ts(packet.get(), codec->time_base, stream->time_base);
            packet->stream_index = stream->index;
            code = av_interleaved_write_frame(output, packet.get());
        }
        return code;
    }

    [[nodiscard]] double seconds() const { return static_cast<double>(frame->pts) * av_q2d(codec->time_base); }
};

} // namespace uproar::ffmpeg
