#pragma once

// Private to this module.

#include "media/packet_reader.h"

namespace uproar::ffmpeg {

/// What a player does to the stored frames, in this order.
struct Orientation {
    bool swapsAxes = false;
    bool flipsColumns = false;
    bool flipsRows = false;
};

/// A video's frames, in the order in which they are shown.
class Decoder {
public:
    enum class Hardware { no, ifThere };

    [[nodiscard]] static Result<Decoder> open(const Footage& footage, Hardware hardware);

    [[nodiscard]] PacketReader& packets() { return m_packets; }
    /// The key frame at or before `time`, with nothing else decoded.
    [[nodiscard]] Owned<AVFrame> keyFrameNear(MediaTime time, const Job& job);
    /// The frame that a player shows at `time`, in a video that seeks exactly. `following` is the next, or null.
    [[nodiscard]] Result<Owned<AVFrame>> frameAt(MediaTime time, Owned<AVFrame>& following, const Job& job);
    /// Null at the end. Software passes over damaged packets; hardware gives up at its first error.
    [[nodiscard]] Owned<AVFrame> next(const Job& job);
    /// Brings a frame that lies on a graphics card into memory.
    void fetch(Owned<AVFrame>& frame);
    [[nodiscard]] bool hasHardwareFailed() const { return m_hasHardwareFailed; }

    [[nodiscard]] static TimeSpan spanOf(const AVFrame& frame);
    [[nodiscard]] Orientation orientation() const;

private:
    Decoder(PacketReader packets, Owned<AVCodecContext> codec);
    void note(int code);

    PacketReader m_packets;
    Owned<AVCodecContext> m_codec;

    bool m_drained = false;
    bool m_hasHardwareFailed = false;
};

struct Start {
    Decoder decoder;
    Owned<AVFrame> frame;
};

/// A decoder whose first frame is not after `time`, or is the file's first. Some containers seek too far.
[[nodiscard]] Result<Start> startBefore(const Footage& footage, MediaTime time, Decoder::Hardware hardware,
                                        const Job& job);

/// As the player guesses, where the file does not say.
[[nodiscard]] AVColorSpace coloursOf(const AVFrame& frame);

} // namespace uproar::ffmpeg
