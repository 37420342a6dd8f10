#pragma once

// Private to this module.

#include "store/database.h"

#include <functional>

namespace uproar {

/// Stores the chunks that `next` returns until it returns null. Does nothing if the chat is already stored, except
/// that a chat with real names replaces one with pseudonyms.
[[nodiscard]] Result<> storeChatRows(Database& database, const std::string& fingerprint, const Chat& head,
                                     const std::function<Result<const Chat*>()>& next, bool hasPseudonyms,
                                     const Job& job);

/// Returns whether the chat with this fingerprint is stored with pseudonyms. Throws SQLite's exceptions.
[[nodiscard]] bool isChatPseudonymous(Database& database, const std::string& fingerprint);

/// Deletes the chat with its comments and events. Their bytes can remain in the file until `Database::vacuum`.
[[nodiscard]] Result<> deleteChatRows(Database& database, const std::string& fingerprint);

} // namespace uproar
