#pragma once

// Private to this module.

#include "base/job.h"
#include "media/clock_mender.h"
#include "media/ffmpeg.h"
#include "media/footage.h"

namespace uproar::ffmpeg {

/// A video's packets, with times in microseconds on the recording's clock. The detector decodes them and the player
/// plays a copy of them, which is why the two agree.
class PacketReader {
public:
    enum Track { picture, sound };
    enum class Sound { no, yes };

    [[nodiscard]] static Result<PacketReader> open(Footage footage, Sound wanted);
    /// A stream as it arrives, with its sound, on a mended clock that starts at zero.
    [[nodiscard]] static Result<PacketReader> open(Feed feed);

    [[nodiscard]] const Input& input() const { return m_input; }
    [[nodiscard]] const ClockMender& mender() const { return m_mender; }

    /// As they are at the start. The sound's may be null.
    [[nodiscard]] const AVCodecParameters* parameters(Track track) const { return m_parameters[track].get(); }
    [[nodiscard]] AVRational frameRate() const
    {
        return av_guess_frame_rate(m_input.format.get(), m_input.video, nullptr);
    }

    /// Goes to a key frame near `time`, which may lie after it. With parts, only before the first `next`.
    void seekNear(MediaTime time);
    /// Null at the end. Its `stream_index` is a `Track`.
    [[nodiscard]] Owned<AVPacket> next(const Job& job);
    /// Fails if a later part could not be opened.
    [[nodiscard]] const Result<>& state() const { return m_state; }

    [[nodiscard]] double progress() const;
    /// Whether the part so far could not have been read as it is: its clock was wrong, or its headers changed.
    [[nodiscard]] bool hasMended() const { return m_mender.hasMended() || m_hasNewHeaders; }

private:
    PacketReader(Footage footage, Sound wanted);

    [[nodiscard]] Result<> openPart(std::size_t index);
    void begin(Input input);
    [[nodiscard]] Owned<AVPacket> read(const Job& job);
    [[nodiscard]] Owned<AVPacket> nextMended(const Job& job);
    [[nodiscard]] bool mend(AVPacket& packet);
    [[nodiscard]] bool putHeadersInBand(AVPacket& packet);
    void startFilter();

    Footage m_footage;
    Sound m_wanted;
    std::size_t m_part = 0;
    Input m_input;
    std::array<Owned<AVCodecParameters>, 2> m_parameters;
    ClockMender m_mender{false};
    std::size_t m_lookAhead = ClockMender::lookAhead;
    std::deque<Owned<AVPacket>> m_queue;
    Owned<AVCodecParameters> m_headers; // the picture's latest
    Owned<AVBSFContext> m_filter;
    bool m_hasNewHeaders = false;
    std::optional<MediaTime> m_skipsUntil;
    std::int64_t m_lastDecoded = AV_NOPTS_VALUE;
    Result<> m_state;
};

} // namespace uproar::ffmpeg
