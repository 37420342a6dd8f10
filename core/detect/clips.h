#pragma once

#include "neural/video_net.h"

#include <deque>
#include <optional>
#include <span>

namespace uproar {

/// Gathers each segment's clip from pictures that come once, in the order of time.
class ClipCutter {
public:
    explicit ClipCutter(ClipFormat format);

    /// When the pictures must be taken, within each second.
    [[nodiscard]] const std::vector<MediaTime>& offsets() const { return m_offsets; }
    /// Takes the next picture. The first one lies on a whole second, where the first segment starts.
    void add(std::span<const std::uint8_t> picture);
    /// From now on, segments that the end cuts short count too if they hold a second. They repeat the last picture.
    void finish() { m_isFinished = true; }
    /// The next segment's pictures, one after another, if it is complete.
    [[nodiscard]] std::optional<std::vector<std::uint8_t>> next();

private:
    std::vector<MediaTime> m_offsets;
    std::vector<std::size_t> m_places; // of a clip's frames in `m_pictures`
    std::deque<std::vector<std::uint8_t>> m_pictures; // from the next segment's start
    bool m_isFinished = false;
};

} // namespace uproar
