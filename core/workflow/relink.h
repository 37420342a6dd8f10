#pragma once

#include "store/project.h"

namespace uproar {

[[nodiscard]] bool isVideoMissing(const Recording& recording);

/// Links each missing video to one of the `files` that has its fingerprint, and returns those recordings.
[[nodiscard]] Result<std::vector<Recording>> relink(Project& project, std::span<const std::string> files,
                                                    const Job& job);

/// Links the recording to another copy of its video, such as a smaller one. The two must be equally long, to a second.
[[nodiscard]] Result<Recording> useCopy(Project& project, Recording recording, const std::string& path, const Job& job);

} // namespace uproar
