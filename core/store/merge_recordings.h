#pragma once

// Private to this module.

#include "store/database.h"
#include "store/pseudonyms.h"

#include <map>

namespace uproar {

/// The project that a merge reads.
struct MergeSource {
    const Project& project;
    Database& database;
    std::optional<Pseudonymizer> pseudonymizer; // set if it is a lead's project and the target is an assignment
};

/// Gives each of the source's `recordings` a counterpart in `project`, and returns their ids by the source's ids.
/// Copies their chats, except for recordings that `project` has removed.
[[nodiscard]] Result<std::map<std::string, std::string>> mergeRecordings(Project& project, Database& database,
                                                                         MergeSource& source,
                                                                         std::span<const Recording> recordings,
                                                                         const Job& job);

/// Copies `chat` if the source has it and `project` lacks it, or has it only with pseudonyms and is no assignment.
[[nodiscard]] Result<> mergeChat(Project& project, Database& database, MergeSource& source, const SourceFile& chat,
                                 const Job& job);

} // namespace uproar
