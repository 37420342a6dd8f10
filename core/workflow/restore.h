#pragma once

#include "store/backups.h"

namespace uproar {

/// For before and after bulk changes. Fails if the project is damaged; any other failure is only a warning.
[[nodiscard]] Result<> backUpOrWarn(Project& project, std::vector<Message>& warnings);

struct RestoreRequest {
    std::string project;
    std::string backup; // its name; empty for the newest
    bool isExact = false; // also forget the marks made or merged since
};

struct Restored {
    std::string backup;
    Changes changes;
    std::string damagedFile; // where a damaged project has been put aside
    std::vector<Message> warnings;
};

/// Brings back what was deleted or changed since the backup, after backing up the present state. A project that is
/// damaged or gone is rebuilt from the backup, with whatever can still be read from it and from the chat files.
[[nodiscard]] Result<Restored> restore(const RestoreRequest& request, const Job& job);

/// One line on what a merge or a restore did.
[[nodiscard]] Message summaryOf(const Changes& changes);
[[nodiscard]] Message summaryOf(const Restored& restored);

} // namespace uproar
