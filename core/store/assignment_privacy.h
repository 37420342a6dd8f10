#pragma once

// Private to this module.

#include "store/database.h"
#include "store/pseudonyms.h"
#include "store/row.h"

namespace uproar {

/// Set in an assignment once it holds no viewer's name. Those written before format 7 lack it until they are reissued.
constexpr const char* pseudonymousKey = "pseudonymous";

/// Returns what hides the viewers of `recordings` in an assignment from `lead`, or nothing if `lead` has no key.
[[nodiscard]] Result<std::optional<Pseudonymizer>> createPseudonymizer(const Project& lead, Database& leadDatabase,
                                                                       std::span<const Recording> recordings);

/// Rewrites a row of `mute_revisions`, including its id, which is a hash of the text.
void pseudonymizeMute(Row& row, Pseudonymizer& pseudonymizer);

/// Reduces the paths of the recording's files to their names.
void stripDirectories(Recording& recording);

/// Deletes from an assignment without `pseudonymousKey` the real names and paths that it has from `source`. A merge
/// from `source` must follow, which supplies them in their private form.
[[nodiscard]] Result<> eraseRealNames(Project& assignment, Database& database, const Project& source);

} // namespace uproar
