#pragma once

#include <chrono>
#include <string>

namespace uproar {

/// Zero is the container's start, for the player, the detector and the exports alike.
using MediaTime = std::chrono::microseconds;
using WallTime = std::chrono::sys_time<MediaTime>;

/// No recording, comment or label may lie further than this from zero.
constexpr std::chrono::hours longestRecording{168};

/// Half-open: a span that ends at 10 s and one that begins there do not overlap.
struct TimeSpan {
    MediaTime begin{};
    MediaTime end{};

    [[nodiscard]] constexpr MediaTime length() const { return end - begin; }
    [[nodiscard]] constexpr bool contains(MediaTime time) const { return begin <= time && time < end; }
    [[nodiscard]] constexpr bool overlaps(TimeSpan other) const { return begin < other.end && other.begin < end; }
    friend constexpr auto operator<=>(const TimeSpan&, const TimeSpan&) = default;
};

[[nodiscard]] constexpr double toSeconds(MediaTime time)
{
    return std::chrono::duration<double>(time).count();
}

[[nodiscard]] constexpr MediaTime fromSeconds(double seconds)
{
    return std::chrono::round<MediaTime>(std::chrono::duration<double>(seconds));
}

/// False for NaN too, so it guards `fromSeconds` against any number in a file.
[[nodiscard]] constexpr bool isWithinLimit(double seconds)
{
    return seconds >= -toSeconds(longestRecording) && seconds <= toSeconds(longestRecording);
}

/// The second that holds `time`.
[[nodiscard]] constexpr int secondOf(MediaTime time)
{
    return static_cast<int>(std::chrono::floor<std::chrono::seconds>(time).count());
}

/// How many seconds a recording of this length touches.
[[nodiscard]] constexpr int secondsIn(MediaTime length)
{
    return static_cast<int>(std::chrono::ceil<std::chrono::seconds>(length).count());
}

enum class Precision { seconds, milliseconds };

/// "3:07", "1:03:07" or "3:07.250".
[[nodiscard]] std::string clockText(MediaTime time, Precision precision = Precision::seconds);

} // namespace uproar
