#pragma once

// FFmpeg's types with owners. Private to this module.

#include "base/message.h"
#include "base/time.h"
#include "media/feed.h"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavcodec/bsf.h>
#include <libavfilter/avfilter.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>
}

#include <memory>

namespace uproar::ffmpeg {

struct Release {
    void operator()(AVFormatContext* context) const;
    void operator()(AVIOContext* bytes) const
    {
        av_free(bytes->buffer);
        avio_context_free(&bytes);
    }
    void operator()(AVCodecContext* context) const { avcodec_free_context(&context); }
    void operator()(AVCodecParameters* parameters) const { avcodec_parameters_free(&parameters); }
    void operator()(AVBSFContext* filter) const { av_bsf_free(&filter); }
    void operator()(AVFrame* frame) const { av_frame_free(&frame); }
    void operator()(AVPacket* packet) const { av_packet_free(&packet); }
    void operator()(SwsContext* context) const { sws_freeContext(context); }
    void operator()(SwrContext* context) const { swr_free(&context); }
    void operator()(AVFilterGraph* graph) const { avfilter_graph_free(&graph); }
};

template <class T>
using Owned = std::unique_ptr<T, Release>;

[[nodiscard]] std::string describe(int code);

struct Input {
    /// A local video container. Playlists and other formats that name further files or addresses are refused.
    [[nodiscard]] static Result<Input> open(const std::string& path);
    [[nodiscard]] static Result<Input> open(Feed feed);

    /// Kept within some years of zero, so that no file can make sums of times overflow.
    [[nodiscard]] MediaTime timeOf(std::int64_t timestamp, const AVStream& stream) const;
    /// Whether it is MP4 or Matroska, and not a stream as it was sent.
    [[nodiscard]] bool hasIndex() const;

    std::unique_ptr<Feed> feed; // FFmpeg calls back into these two
    Owned<AVIOContext> bytes;
    Owned<AVFormatContext> format;
    AVStream* video = nullptr;
    AVStream* sound = nullptr;
    std::int64_t size = 0;
    MediaTime start{}; // the container's, which is media time zero
};

/// A file that is open for its streams to be added.
[[nodiscard]] Result<Owned<AVFormatContext>> createOutput(const std::string& path, const char* format = "matroska");

/// Adds a track with those parameters.
void addTrack(AVFormatContext& output, const AVCodecParameters& parameters, AVRational frameRate = {0, 1});

[[nodiscard]] Owned<AVCodecParameters> copyOf(const AVCodecParameters* parameters);

/// The bitstream filter of that name. Null if it cannot take those parameters.
[[nodiscard]] Owned<AVBSFContext> filterFor(const char* name, const AVCodecParameters& parameters);

void setExtradata(AVCodecParameters& parameters, std::span<const std::uint8_t> bytes);

/// Keeps `scaler` if it already does this conversion. False if FFmpeg cannot do it.
[[nodiscard]] bool prepare(Owned<SwsContext>& scaler, int width, int height, AVPixelFormat format, int toWidth,
                           int toHeight, AVPixelFormat toFormat, int flags);

/// For conversions to RGB. `colours` is one of SWS_CS_*, which are numbered as AVColorSpace is.
void setColours(SwsContext& scaler, int colours, bool isFullRange);

} // namespace uproar::ffmpeg
