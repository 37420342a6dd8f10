#pragma once

// Private to this module. The caller holds an exclusive lock on `file`, and none of these functions changes it.

#include "store/database_file.h"

namespace uproar {

/// Returns whether applying the log at `logPath` to `file` gives an intact project that continues the file's present
/// state. `suffix` is "-wal" or "-journal". The log is applied to a temporary copy of the file.
[[nodiscard]] Result<bool> isLogValidFor(const DatabaseFile& file, const QString& logPath, QStringView suffix);

/// Returns the path that `file` had at its last commit, or an empty string if that is unknown.
[[nodiscard]] QString readLastWritePath(const DatabaseFile& file);

} // namespace uproar
