#pragma once

// Private to this module.

#include "store/database.h"

namespace uproar {

// The journal holds the latest revision of each mark and verdict that has been edited on this machine. It lies among
// the backups, and bridges the time since the last one when the project file itself is lost or overwritten.

/// After their commit. The project has them, so a failure here is passed over.
void noteInJournal(Database& database, std::span<const Mark> marks);

/// Leaves out the comment that the verdict quotes, which would outlive the removal of its recording.
void noteVerdictInJournal(Database& database, const std::string& verdictId);

void clearJournal(Database& database);

} // namespace uproar
