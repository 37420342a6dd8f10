#include "store/assignment_privacy.h"

#include "store/chat_rows.h"

#include <QFileInfo>

#include <set>

namespace uproar {

Result<std::optional<Pseudonymizer>> createPseudonymizer(const Project& lead, Database& leadDatabase,
                                                         std::span<const Recording> recordings)
{
    UPROAR_TRY(key, lead.setting(pseudonymSecretKey));
    if (key.empty())
        return std::nullopt;
    UPROAR_TRY(mutes, lead.mutes());
    return leadDatabase.attempt([&] {
        std::set<std::string> senders;
        for (const Recording& recording : recordings) {
            senders.insert_range(textsIn(leadDatabase.query("WITH own AS (SELECT id FROM chats WHERE fingerprint = ?) "
                                                            "SELECT sender FROM comments WHERE chat IN own "
                                                            "UNION SELECT sender FROM events WHERE chat IN own",
                                                            recording.chat.fingerprint)));
        }
        return std::optional<Pseudonymizer>(std::in_place, QByteArray::fromStdString(key),
                                            std::vector(std::from_range, senders), mutes);
    });
}

void pseudonymizeMute(Row& row, Pseudonymizer& pseudonymizer)
{
    const auto* kind = std::get_if<std::string>(&row.at(4));
    auto* text = std::get_if<std::string>(&row.at(5));
    if (kind == nullptr || text == nullptr)
        return;
    *text = *kind == "sender" ? pseudonymizer.replaceSender(*text) : pseudonymizer.replaceMutedWord(*text);
    row.front() = deriveMuteId(*kind, *text);
}

void stripDirectories(Recording& recording)
{
    const auto strip
        = [](std::string& path) { path = QFileInfo(QString::fromStdString(path)).fileName().toStdString(); };
    for (SourceFile* file : {&recording.video, &recording.chat}) {
        strip(file->path);
        for (FilePart& part : file->parts)
            strip(part.path);
    }
}

Result<> eraseRealNames(Project& assignment, Database& database, const Project& source)
{
    UPROAR_TRY(recordings, assignment.recordings(Shelf::removed));
    UPROAR_TRY(sourceRecordings, source.recordings(Shelf::removed));
    for (const Recording& recording : recordings) {
        UPROAR_TRY(fingerprints, assignment.fingerprintsOf(recording.id));
        for (const std::string& fingerprint : fingerprints) {
            if (source.hasChat(fingerprint) == true)
                UPROAR_CHECK(deleteChatRows(database, fingerprint));
        }
        Recording stripped = recording;
        stripDirectories(stripped);
        if (!std::ranges::contains(sourceRecordings, recording.video, &Recording::video))
            stripped.video = recording.video; // the assessor has relinked it
        UPROAR_CHECK(assignment.save(stripped));
    }
    UPROAR_CHECK(database.write([&] { database.run("DELETE FROM mute_revisions WHERE kind = 'sender'"); }));
    UPROAR_CHECK(database.vacuum());
    return assignment.setSetting(pseudonymousKey, "yes");
}

} // namespace uproar
