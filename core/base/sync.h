#pragma once

#include "base/comment.h"

namespace uproar {

/// From this time in the chat file on, `shift` is added to it.
struct SyncPoint {
    MediaTime from{};
    MediaTime shift{};

    friend auto operator<=>(const SyncPoint&, const SyncPoint&) = default;
};

/// Where a chat file's times lie in a recording. Further points step the shift where something was cut out of the video
/// or the chat.
struct Sync {
    MediaTime shift{}; // before the first point
    std::vector<SyncPoint> points; // rising, in the chat and in the recording
    bool endsWithVideo = false; // the chat is a log that runs on, and does not lengthen the recording

    [[nodiscard]] MediaTime shiftOf(MediaTime chatTime) const;
    /// The time in the chat file of what is shown at `time`.
    [[nodiscard]] MediaTime chatTimeAt(MediaTime time) const;
    [[nodiscard]] bool isInOrder() const;

    /// Moves the stretch of chat that holds `chatTime`.
    [[nodiscard]] Sync nudged(MediaTime chatTime, MediaTime by) const;
    /// With a point that puts `chatTime` at `time`, in place of any that contradict it.
    [[nodiscard]] Sync withPoint(MediaTime chatTime, MediaTime time) const;

    /// Moves a chat from its file's clock to the recording's. What was said during a cut is left out: on top of what
    /// follows, it would look like a burst.
    void applyTo(Chat& chat) const;

    /// The points as "FROM:SHIFT,...", in microseconds, and back.
    [[nodiscard]] std::string pointsText() const;
    [[nodiscard]] static std::vector<SyncPoint> pointsIn(const std::string& text);

    friend bool operator==(const Sync&, const Sync&) = default;
};

} // namespace uproar
