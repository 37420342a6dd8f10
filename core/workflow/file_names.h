#pragma once

// What recorders and downloaders put in the names of their files.

#include "base/time.h"

#include <optional>

namespace uproar {

/// Whether the name ends as those of videos and chat files do. Many other files share the endings that only `may`.
enum class MediaEnding { no, may, yes };
[[nodiscard]] MediaEnding endingOf(const std::string& path);
[[nodiscard]] bool hasVideoEnding(const std::string& path);

/// The name of a recording made from this file: without ".mp4", ".live_chat.json", ".json.gz", ".ts.part" and the like.
[[nodiscard]] std::string stemOf(const std::string& path);

/// The same for a video and its chat, given their stems.
[[nodiscard]] std::string pairingKeyOf(const std::string& stem);

/// yt-dlp's "Title [id]" gives the id, and any other key itself.
[[nodiscard]] std::string idIn(const std::string& key);

/// A date and a time of day in a stem.
struct NameStamp {
    std::chrono::local_time<MediaTime> time;
    bool hasSeconds = false;
    std::string series; // what the other parts of a broadcast have in common with it
};
[[nodiscard]] std::optional<NameStamp> stampIn(const std::string& stem);
/// " 2024-01-05 20-00-00", in local time.
[[nodiscard]] std::string nameStampOfNow();

/// "show part 2", "show_PART001" or "show-pt2". A bare number may as well count broadcasts.
struct PartNumber {
    int number = 0;
    std::string series; // the stem without it
};
[[nodiscard]] std::optional<PartNumber> partNumberIn(const std::string& stem);

/// If the chat is named as Chatterino names a day's log, and the video after the same channel and that day or the one
/// before: the time from the video's start to that day's, which is not above zero on the day itself.
[[nodiscard]] std::optional<MediaTime> timeUntilDayLog(const std::string& chatStem, const std::string& videoStem);

/// A name with whatever some file system forbids replaced.
[[nodiscard]] std::string asFileName(std::string name);

} // namespace uproar
