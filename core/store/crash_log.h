#pragma once

// Private to this module.
//
// SQLite pairs a database with its write-ahead log or rollback journal by file name alone. It applies a log that a
// crash has left to whatever file has that name now, and does not find the log of a file that has been moved.

#include "store/database.h"

#include <array>

namespace uproar {

constexpr std::array<QStringView, 2> logSuffixes{u"-wal", u"-journal"};

/// Which other connections have a database open.
enum class FileUse {
    unused,
    shared,
    underFormerPath, // it was moved while open, so they use another write-ahead log
};

/// Must precede the first statement of `database`. If the file is unused, sets aside a log that does not belong to its
/// present state (see `listUnreportedLogs`), and fetches one that does from the path where it was last written.
[[nodiscard]] Result<FileUse> reconcileCrashLogs(Database& database);

} // namespace uproar
