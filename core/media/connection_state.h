#pragma once

// Private to this module.

#include "media/jump_judge.h"
#include "media/packet_reader.h"
#include "media/recorder.h"

namespace uproar {

struct Connection::State {
    /// Null at the end. No time is below zero, and the lowest is zero.
    [[nodiscard]] ffmpeg::Owned<AVPacket> next();
    /// On the feed's clock.
    [[nodiscard]] ffmpeg::Owned<AVPacket> read();
    [[nodiscard]] std::size_t markOf(const AVPacket& keyFrame) const;
    void judgeJumpBefore(const AVPacket& packet);

    std::optional<ffmpeg::PacketReader> packets;
    ffmpeg::Owned<AVCodecParameters> sound; // may be null
    ffmpeg::Owned<AVBSFContext> soundFilter;
    std::deque<ffmpeg::Owned<AVPacket>> opening;
    MediaTime skipped{};
    std::deque<std::size_t> keyFrames; // the latest
    bool isFinite = false;
    bool isSegmented = false;
    std::optional<JumpJudge> judge; // for a live server
    MediaTime end{};
    MediaTime mendedBy{};
    MediaTime corrected{}; // by the judge
};

[[nodiscard]] inline bool isKeyFrame(const AVPacket& packet)
{
    return packet.stream_index == ffmpeg::PacketReader::picture && (packet.flags & AV_PKT_FLAG_KEY) != 0;
}

} // namespace uproar
