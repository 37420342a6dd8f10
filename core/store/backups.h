#pragma once

#include "store/project.h"

namespace uproar {

/// A project file in NAME.uproar-backups with everything but the comments and the models.
struct Backup {
    std::string path;
    std::string name; // when it was made: 2027-01-02T094500.123Z
    int labels = 0;

    [[nodiscard]] std::chrono::sys_time<std::chrono::milliseconds> made() const;
};

/// Newest first, in the order in which they were made whatever the clock said, and without any that cannot be read.
[[nodiscard]] std::vector<Backup> backupsOf(const std::string& projectPath, std::size_t most = 1000);

/// Makes one unless the newest is up to date, or nobody has worked on the project. Keeps the newest 12, and the last of
/// each of the 30 latest days that have one. A damaged project fails, and pushes no backup out.
[[nodiscard]] Result<> backUp(const Project& project);

/// Saves `labels`, which the project lacks, among its backups under a name that never expires. Returns the path.
[[nodiscard]] Result<std::string> saveRecoveredLabels(const std::string& projectPath, const Project& labels);
[[nodiscard]] std::vector<std::string> listRecoveredLabels(const std::string& projectPath);
/// Returns the paths of all backups and all recovered labels.
[[nodiscard]] std::vector<std::string> listLabelCopies(const std::string& projectPath);

/// Moves a SQLite log that does not belong to the project's present state among its backups.
[[nodiscard]] Result<> setLogAside(const std::string& projectPath, const std::string& logPath);
/// Returns the paths of the logs that have been set aside without the user having been told yet.
[[nodiscard]] std::vector<std::string> listUnreportedLogs(const std::string& projectPath);
/// Renames one of those, and returns its new path.
std::string markLogReported(const std::string& logPath);
/// Deletes the logs that have been reported.
void removeSetAsideLogs(const std::string& projectPath);

} // namespace uproar
