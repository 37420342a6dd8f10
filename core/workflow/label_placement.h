#pragma once

// Private to this module: the step of `importLabels` that matches a file's rows with the project's recordings.

#include "exchange/label_file.h"
#include "store/project.h"

#include <span>
#include <string>

namespace uproar {

/// Returns whether `mark` says only that its assessor worked on its recording.
[[nodiscard]] inline bool isPresence(const Mark& mark)
{
    return mark.span == TimeSpan();
}

/// Replaces the recording names in `file` by ids, and drops the rows of other recordings with a warning. Fails if a row
/// ends well after its recording, or if a name appears to be misspelt. The time of a dropped label never counts as
/// normal on account of this file. `addsWatchedSpans` says that the caller will add the watched spans that `file`
/// lacks. `path` is used in messages.
[[nodiscard]] Result<> placeMarks(LabelFile& file, const std::string& path, const Project& project,
                                  std::span<const Recording> recordings, bool addsWatchedSpans);

} // namespace uproar
