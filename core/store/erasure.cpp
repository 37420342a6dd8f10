// Erasing the comments of removed recordings from the project and from the files beside it.

#include "store/backups.h"
#include "store/cache.h"
#include "store/chat_rows.h"

namespace uproar {
namespace {

/// Set from before the first deletion until after the last step, so that an interrupted erasure is resumed.
constexpr const char* erasurePendingKey = "erasure pending";

/// Selects the verdicts that quote a comment, on the recordings whose ids are in the JSON array ?1.
constexpr const char* quotingVerdicts = " WHERE comment != '' AND recording IN (SELECT value FROM json_each(?1))";

Result<bool> hasVerdictQuotes(Database& database, const std::string& recordingIds)
{
    return database.attempt([&] {
        return database.query(std::string("SELECT 1 FROM verdict_revisions") + quotingVerdicts, recordingIds)
            .executeStep();
    });
}

Result<> eraseVerdictQuotes(Database& database, const std::string& recordingIds)
{
    return database.write([&] {
        database.run(std::string("UPDATE verdict_revisions SET comment = ''") + quotingVerdicts, recordingIds);
    });
}

std::string selectRemovedIds()
{
    return std::string("SELECT id FROM recordings AS r WHERE ") + shelfOfRecording + " = 2";
}

} // namespace

Result<std::vector<std::string>> Project::listRemovedChats() const
{
    return m_database->attempt([&] {
        return textsIn(m_database->query(
            "WITH removed AS (" + selectRemovedIds()
            + ") SELECT fingerprint FROM fingerprints WHERE recording IN removed EXCEPT SELECT chat_fingerprint FROM "
              "recordings WHERE id NOT IN removed"));
    });
}

Result<> Project::eraseRemovedChats()
{
    Database& database = *m_database;
    UPROAR_TRY(recordingIds, database.attempt([&] {
        return database.connection.execAndGet("SELECT json_group_array(id) FROM (" + selectRemovedIds() + ')')
            .getString();
    }));
    UPROAR_TRY(fingerprints, listRemovedChats());
    UPROAR_TRY(stored, database.attempt([&] { return textsIn(database.query("SELECT fingerprint FROM chats")); }));
    std::ranges::sort(fingerprints);
    std::erase_if(stored, [&](const std::string& chat) { return !std::ranges::binary_search(fingerprints, chat); });
    UPROAR_TRY(hasQuotes, hasVerdictQuotes(database, recordingIds));
    if (stored.empty() && !hasQuotes && setting(erasurePendingKey) == "")
        return {};

    UPROAR_CHECK(setSetting(erasurePendingKey, "yes"));
    for (const std::string& fingerprint : stored)
        UPROAR_CHECK(deleteChatRows(database, fingerprint));
    UPROAR_CHECK(eraseVerdictQuotes(database, recordingIds));
    if (!isCopy()) {
        const Cache cache = Cache::ofProject(path());
        cache.removeEntriesOfChats(fingerprints);
        cache.removeUntaggedChatEntries();
        removeSetAsideLogs(path());
        for (const std::string& copyPath : listLabelCopies(path())) {
            Result<Project> copy = openCopy(copyPath);
            if (copy && hasVerdictQuotes(*copy->m_database, recordingIds) == true) {
                UPROAR_CHECK(eraseVerdictQuotes(*copy->m_database, recordingIds));
                UPROAR_CHECK(copy->saveCopy(copyPath));
            }
        }
        UPROAR_CHECK(database.vacuum());
    }
    return setSetting(erasurePendingKey, "");
}

} // namespace uproar
