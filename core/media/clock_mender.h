#pragma once

#include "base/time.h"

#include <deque>
#include <optional>

namespace uproar {

/// Closes the jumps in one file's timestamps, and leaves its gaps open. The picture alone sets the clock, so that a
/// reader that passes over the sound gets the same times.
class ClockMender {
public:
    /// How many pictures should have been added after the one that is taken. With fewer, though at least one unless
    /// the file ends, more sound is lost at a jump.
    static constexpr std::size_t lookAhead = 18;

    struct Stamp {
        std::optional<MediaTime> shown;
        std::optional<MediaTime> decoded;
        std::size_t digest = 0; // of the packet
    };

    /// Containers with an index keep their packets in order, and their decoding times may be guesses.
    explicit ClockMender(bool mayStepBack)
        : m_mayStepBack(mayStepBack)
    {
    }

    /// In the order of the file.
    void addPicture(Stamp stamp);
    [[nodiscard]] std::size_t waiting() const { return m_waiting.size(); }
    /// The oldest, mended. Empty if the recorder has written it twice.
    [[nodiscard]] std::optional<Stamp> takePicture();
    /// What to add to a sound packet's time. Empty if it has no place.
    [[nodiscard]] std::optional<MediaTime> shiftOfSound(MediaTime time);

    /// Whether any picture has been moved or left out.
    [[nodiscard]] bool hasMended() const { return m_hasMended; }
    /// It changes when the picture to be taken next follows a jump.
    [[nodiscard]] MediaTime shift() const { return m_shift; }

private:
    struct Waiting {
        Stamp stamp;
        std::optional<MediaTime> shift; // once settled, unless it is a repeat
    };

    void settle(Waiting& picture, std::optional<MediaTime> nextDecoded);
    [[nodiscard]] bool isRepeat(const Stamp& stamp) const;

    bool m_mayStepBack;
    bool m_hasMended = false;
    std::deque<Waiting> m_waiting;
    bool m_isLastSettled = true;
    std::deque<Stamp> m_recent; // since the last jump, but for the first after it
    std::optional<MediaTime> m_lastDecoded; // on the file's clock
    MediaTime m_lastShown{}; // on the mended one
    MediaTime m_step = std::chrono::milliseconds(40);
    MediaTime m_shift{};
    MediaTime m_soundShift{};
    MediaTime m_lastSound{};
    int m_straySounds = 0;
};

} // namespace uproar
