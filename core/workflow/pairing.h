#pragma once

#include "store/project.h"
#include "workflow/file_names.h"
#include "workflow/paths.h"

namespace uproar {

/// The files of one recording, or of one part of it. Either may be empty.
struct FilePair {
    std::string video;
    std::string chat;
    bool isFromFolder = false; // nobody named these files, so one that cannot be read is only a warning
    /// Set where it continues the pair before it: how long after that one's start it began. Zero for right at its end.
    std::optional<MediaTime> continuesAfter;
    std::string nextDaysChat; // for a video that runs past midnight

    [[nodiscard]] const std::string& mainFile() const { return video.empty() ? chat : video; }
};

struct Pairing {
    std::vector<FilePair> pairs;
    std::vector<Message> errors; // for paths that were named and cannot be used
};

/// Tells videos from chat by content, and pairs those that their recorder has named alike. Folders are searched to any
/// depth.
[[nodiscard]] Pairing pairByName(const std::vector<std::string>& paths);

/// For files that are opened together: one video and one chat belong together whatever their names, and a lone file
/// brings along its namesake from the same folder.
[[nodiscard]] Pairing pairForOpening(const std::vector<std::string>& paths);

/// The chat beside a video, or the video beside a chat, that has its name. Empty if there is none.
[[nodiscard]] std::string namesakeBeside(const std::string& path);

/// The files that are named, and those with the ending of a video or a chat in the folders that are.
enum class Descend { no, yes };
[[nodiscard]] Result<std::vector<std::string>> filesAmong(const std::vector<std::string>& paths,
                                                          Descend descend = Descend::yes);

/// Whether the file is of the kind that the recording lacks, under another name and without a partner of its own.
[[nodiscard]] bool couldComplete(const Recording& recording, const std::string& path);

} // namespace uproar
