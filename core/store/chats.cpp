#include "store/assignment_privacy.h"
#include "store/chat_rows.h"
#include "store/source_json.h"

namespace uproar {

Result<bool> Project::hasChat(const std::string& fingerprint) const
{
    return m_database->attempt([&] {
        return m_database->query("SELECT 1 FROM chats WHERE fingerprint = ? AND complete", fingerprint).executeStep();
    });
}

Result<> Project::saveChat(const std::string& fingerprint, const Chat& chat, const Job& job)
{
    const Chat* left = &chat;
    return saveChat(fingerprint, chat, [&] { return std::exchange(left, nullptr); }, job);
}

Result<> Project::saveChat(const std::string& fingerprint, const Chat& head,
                           const std::function<Result<const Chat*>()>& next, const Job& job)
{
    UPROAR_TRY(pseudonymous, setting(pseudonymousKey));
    return storeChatRows(*m_database, fingerprint, head, next, !pseudonymous.empty(), job);
}

bool isChatPseudonymous(Database& database, const std::string& fingerprint)
{
    return database.query("SELECT 1 FROM chats WHERE fingerprint = ? AND pseudonymous", fingerprint).executeStep();
}

Result<> storeChatRows(Database& database, const std::string& fingerprint, const Chat& head,
                       const std::function<Result<const Chat*>()>& next, bool hasPseudonyms, const Job& job)
{
    UPROAR_TRY(hadPseudonyms, database.attempt([&] { return isChatPseudonymous(database, fingerprint); }));
    if (hadPseudonyms && !hasPseudonyms)
        UPROAR_CHECK(deleteChatRows(database, fingerprint));
    std::int64_t id = 0;
    bool isComplete = false;
    std::optional<SQLite::Statement> addComment;
    std::optional<SQLite::Statement> addEvent;
    UPROAR_CHECK(database.write([&] {
        database.run("INSERT INTO chats VALUES (NULL, ?, ?, 0, ?3, ?4) ON CONFLICT DO UPDATE SET origin = ?3, "
                     "pseudonymous = iif(complete, pseudonymous, ?4)",
                     fingerprint, head.format, originText(head.origin), int{hasPseudonyms});
        SQLite::Statement row = database.query("SELECT id, complete FROM chats WHERE fingerprint = ?", fingerprint);
        row.executeStep();
        id = row.getColumn(0);
        isComplete = row.getColumn(1).getInt() != 0;
        // Replacing lets a save that was cancelled or killed be done again.
        addComment.emplace(database.connection, "REPLACE INTO comments VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
        addEvent.emplace(database.connection, "REPLACE INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    }));
    if (isComplete)
        return {};

    for (std::int64_t comments = 0, events = 0;;) {
        UPROAR_TRY(chat, next());
        if (chat == nullptr)
            break;
        UPROAR_CHECK(database.writeInBatches(chat->comments.size(), job, [&](std::size_t index) {
            const Comment& comment = chat->comments[index];
            runAgain(*addComment, id, comments++, comment.time.count(), comment.text, comment.sender, comment.colour,
                     static_cast<int>(comment.placement), static_cast<int>(comment.exclusion));
        }));
        UPROAR_CHECK(database.writeInBatches(chat->events.size(), job, [&](std::size_t index) {
            const Event& event = chat->events[index];
            runAgain(*addEvent, id, events++, event.time.count(), static_cast<int>(event.kind), event.text,
                     event.sender, event.amount, event.currency);
        }));
    }
    return database.write([&] { database.run("UPDATE chats SET complete = 1 WHERE id = ?", id); });
}

Result<Chat> Project::chat(const Recording& recording) const
{
    return m_database->attempt([&] {
        Chat chat;
        SQLite::Statement head = m_database->query("SELECT id, format, origin FROM chats WHERE fingerprint = ?",
                                                   recording.chat.fingerprint);
        if (!head.executeStep())
            return chat;
        const std::int64_t id = head.getColumn(0);
        chat.format = head.getColumn(1).getString();
        chat.origin = originIn(head.getColumn(2));

        SQLite::Statement row = m_database->query(
            "SELECT time, text, sender, colour, placement, exclusion FROM comments WHERE chat = ? ORDER BY position",
            id);
        while (row.executeStep())
            chat.comments.push_back({timeIn(row.getColumn(0)), row.getColumn(1), row.getColumn(2), row.getColumn(3),
                                     static_cast<Placement>(row.getColumn(4).getInt()),
                                     static_cast<Exclusion>(row.getColumn(5).getInt())});
        row = m_database->query(
            "SELECT time, kind, text, sender, amount, currency FROM events WHERE chat = ? ORDER BY position", id);
        while (row.executeStep())
            chat.events.push_back({timeIn(row.getColumn(0)), static_cast<EventKind>(row.getColumn(1).getInt()),
                                   row.getColumn(2), row.getColumn(3), row.getColumn(4), row.getColumn(5)});
        chat.sort(); // a live chat is stored as it arrived
        recording.sync.applyTo(chat);
        recording.mutes.applyTo(chat);
        return chat;
    });
}

Result<> deleteChatRows(Database& database, const std::string& fingerprint)
{
    UPROAR_CHECK(
        database.write([&] { database.run("UPDATE chats SET complete = 0 WHERE fingerprint = ?", fingerprint); }));
    for (const std::string table : {"comments", "events"}) {
        const std::string own = " FROM " + table + " WHERE chat = (SELECT id FROM chats WHERE fingerprint = ?)";
        UPROAR_TRY(rows, database.attempt([&] {
            SQLite::Statement last = database.query("SELECT max(position) + 1" + own, fingerprint);
            last.executeStep();
            return last.getColumn(0).getInt64();
        }));
        UPROAR_CHECK(database.writeInBatches(static_cast<std::size_t>(rows + 999) / 1000, {}, [&](std::size_t index) {
            database.run("DELETE" + own + " AND position < ?", fingerprint,
                         1000 * static_cast<std::int64_t>(index + 1));
        }));
    }
    return database.write([&] { database.run("DELETE FROM chats WHERE fingerprint = ?", fingerprint); });
}

Result<ChatOrigin> Project::originOf(const std::string& fingerprint) const
{
    return m_database->attempt([&] {
        SQLite::Statement row = m_database->query("SELECT origin FROM chats WHERE fingerprint = ?", fingerprint);
        return row.executeStep() ? originIn(row.getColumn(0)) : ChatOrigin();
    });
}

} // namespace uproar
