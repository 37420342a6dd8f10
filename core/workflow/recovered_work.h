#pragma once

#include "store/project.h"

namespace uproar {

/// Finds the edits that the newest backup or the journal has and the project file lacks, as after an older copy was
/// saved over it. They are merged into an assignment, and into a project whose log had to be set aside. Otherwise the
/// user may have gone back on purpose, so they are saved as a file to merge. Returns what to tell the user, once.
[[nodiscard]] Result<std::vector<Message>> recoverOverwrittenWork(Project& project);

/// The same for a project that is not open. Opens it for writing only if there is something to recover. A project
/// that cannot be opened yields no message.
[[nodiscard]] std::vector<Message> recoverOverwrittenWork(const std::string& projectPath);

/// Stores the chats that `project` lacks after a merge of a backup, where their files are still unchanged. An
/// assignment gets its chats only from its lead.
[[nodiscard]] Result<> rereadMissingChats(Project& project, const Job& job);

/// Returns a message for each log of the project that has been set aside since the last call.
[[nodiscard]] std::vector<Message> reportSetAsideLogs(const std::string& projectPath);

} // namespace uproar
