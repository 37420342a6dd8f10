#pragma once

#include "store/project.h"

namespace uproar {

/// How far one assessor has come with one recording. Both lists are united.
struct Coverage {
    std::string recording;
    std::vector<TimeSpan> assigned;
    std::vector<TimeSpan> unseen; // of that, without slivers too short to change a bin

    [[nodiscard]] MediaTime assignedTime() const;
    [[nodiscard]] MediaTime seenTime() const;
    [[nodiscard]] bool isFinished() const { return seenTime() >= assignedTime() * 0.98; }
};

/// `ranges` are the assessor's; with none, everything is theirs to watch. `marks` are theirs on this recording.
[[nodiscard]] Coverage coverageOf(const Recording& recording, std::span<const Range> ranges,
                                  std::span<const Mark> marks);

/// For each recording, in order. `marks` are the assessor's, grouped by recording.
[[nodiscard]] std::vector<Coverage> coverageOf(std::span<const Recording> recordings, std::span<const Range> ranges,
                                               std::span<const Mark> marks);
[[nodiscard]] Result<std::vector<Coverage>> coverageOf(const Project& project, const std::string& assessor);

/// The id of `last` if the assessor has not finished it, or else of the first recording that they have not.
[[nodiscard]] std::optional<std::string> nextRecordingFor(const Project& project, const std::string& assessor,
                                                          const std::string& last = {});

/// The first unseen stretch that ends after `time` in the recording `current`, or in a later one, or else anywhere.
[[nodiscard]] std::optional<Range> nextUnseen(std::span<const Coverage> coverages, const std::string& current,
                                              MediaTime time);

} // namespace uproar
