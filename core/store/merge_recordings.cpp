#include "store/merge_recordings.h"

#include "store/assignment_privacy.h"
#include "store/chat_rows.h"

#include <QFileInfo>

#include <ranges>
#include <set>

namespace uproar {
namespace {

/// A recording with all that it is known by: its fingerprints, and the ids that it has in any project.
struct Known {
    Recording recording;
    std::set<std::string> prints;
};

Result<Known> knownIn(const Project& project, const Recording& recording)
{
    UPROAR_TRY(prints, project.fingerprintsOf(recording.id));
    prints.push_back("id:" + recording.id);
    return Known{recording, {prints.begin(), prints.end()}};
}

/// An id says more than a video, and a video more than a chat. Chats without comments are all alike, and say nothing.
int likeness(const Known& a, const Known& b)
{
    std::set<int> weights;
    for (const std::string& print : a.prints) {
        if (!b.prints.contains(print))
            continue;
        if (print.starts_with("chat:"))
            weights.insert(std::min(a.recording.chat.end, b.recording.chat.end) > MediaTime{} ? 1 : 0);
        else
            weights.insert(print.starts_with("id:") ? 4 : 2);
    }
    return std::ranges::fold_left(weights, 0, std::plus());
}

bool areHalves(const Recording& a, const Recording& b)
{
    return a.video.exists() != b.video.exists() && a.chat.exists() != b.chat.exists();
}

/// Makes one recording of a video and a chat that another project shows to belong together.
Result<> absorb(Database& database, Known& kept, const Known& half)
{
    (kept.recording.video.exists() ? kept.recording.chat : kept.recording.video)
        = half.recording.video.exists() ? half.recording.video : half.recording.chat;
    kept.prints.insert_range(half.prints);
    return database.write([&] {
        std::vector<std::string> tables{"fingerprints", "model_recordings"};
        for (const SharedTable& table : sharedTables) {
            if (table.namesRecording)
                tables.push_back(table.name);
        }
        for (const std::string& table : tables)
            database.run("UPDATE OR REPLACE " + table + " SET recording = ? WHERE recording = ?", kept.recording.id,
                         half.recording.id);
        database.run("DELETE FROM recordings WHERE id = ?", half.recording.id);
    });
}

bool isOnDisk(const SourceFile& file)
{
    return file.exists() && std::ranges::all_of(file.files(), [](const FilePart& part) {
               const QFileInfo info(QString::fromStdString(part.path));
               return info.isAbsolute() && info.exists();
           });
}

/// Each machine keeps its own video, which may be a smaller copy. A chat gives way to one that has replaced it.
void takeFiles(Known& own, const Known& theirs, bool isAssignment, bool mayReplaceChat)
{
    SourceFile& video = own.recording.video;
    const SourceFile& offered = theirs.recording.video;
    const bool hasMoreParts
        = offered.files().size() > video.files().size() && offered.end > video.end + std::chrono::seconds(1);
    if (!video.exists() || hasMoreParts || (video.isLive() && offered.exists() && !offered.isLive())
        || ((isAssignment || video.fingerprint == offered.fingerprint) && !isOnDisk(video) && isOnDisk(offered)))
        video = offered;
    SourceFile& chat = own.recording.chat;
    const SourceFile& offeredChat = theirs.recording.chat;
    const bool isSuperseded = theirs.prints.contains(chat.fingerprint) && !own.prints.contains(offeredChat.fingerprint);
    const bool isLocated
        = !isAssignment && chat.fingerprint == offeredChat.fingerprint && !isOnDisk(chat) && isOnDisk(offeredChat);
    if (!chat.exists() || (mayReplaceChat && (isSuperseded || isLocated)))
        chat = offeredChat;
    own.prints.insert_range(theirs.prints);
}

Result<> store(Project& project, Database& database, const Known& known)
{
    UPROAR_CHECK(project.save(known.recording));
    return database.write([&] {
        for (const std::string& print : known.prints) {
            if (print != "id:" + known.recording.id)
                database.run("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", known.recording.id, print);
        }
    });
}

} // namespace

Result<> mergeChat(Project& project, Database& database, MergeSource& source, const SourceFile& chat, const Job& job)
{
    UPROAR_TRY(isHere, project.hasChat(chat.fingerprint));
    UPROAR_TRY(isThere, source.project.hasChat(chat.fingerprint));
    UPROAR_TRY(assignee, project.setting("assignee"));
    UPROAR_TRY(isPseudonymousHere, database.attempt([&] { return isChatPseudonymous(database, chat.fingerprint); }));
    UPROAR_TRY(isPseudonymousThere,
               source.database.attempt([&] { return isChatPseudonymous(source.database, chat.fingerprint); }));
    if (!isThere || (isHere && (!assignee.empty() || !isPseudonymousHere || isPseudonymousThere)))
        return {};
    UPROAR_TRY(content, source.project.chat({.chat = chat}));
    if (source.pseudonymizer && !isPseudonymousThere)
        source.pseudonymizer->applyTo(content);
    const Chat* remaining = &content;
    return storeChatRows(
        database, chat.fingerprint, content, [&] { return std::exchange(remaining, nullptr); },
        isPseudonymousThere || source.pseudonymizer, job);
}

Result<std::map<std::string, std::string>> mergeRecordings(Project& project, Database& database, MergeSource& source,
                                                           std::span<const Recording> recordings, const Job& job)
{
    UPROAR_TRY(assignee, project.setting("assignee"));
    UPROAR_TRY(sourceAssignee, source.project.setting("assignee"));
    UPROAR_TRY(present, project.recordings(Shelf::removed));
    std::vector<Known> own; // without those added here, so that the other's recordings stay apart
    for (const Recording& recording : present) {
        UPROAR_TRY(known, knownIn(project, recording));
        own.push_back(std::move(known));
    }

    std::map<std::string, std::string> ids;
    for (const Recording& recording : recordings) {
        job.report(message("Copying %1", recording.name),
                   static_cast<double>(ids.size()) / static_cast<double>(recordings.size()));
        UPROAR_TRY(theirs, knownIn(source.project, recording));
        if (source.pseudonymizer)
            stripDirectories(theirs.recording);
        const auto like = [&](const Known& known) { return likeness(known, theirs); };
        const auto best = std::ranges::max_element(own, {}, like);
        Known* home = &theirs;
        if (best != own.end() && like(*best) > 0) {
            home = &*best;
            const auto half = std::ranges::find_if(own, [&](const Known& known) {
                return like(known) > 0 && areHalves(known.recording, best->recording);
            });
            if (half != own.end()) {
                UPROAR_CHECK(absorb(database, *home, *half));
                std::ranges::replace(ids | std::views::values, half->recording.id, home->recording.id);
                half->prints.clear();
            }
            takeFiles(*home, theirs, !assignee.empty(), !assignee.empty() || sourceAssignee.empty());
        }
        if (home->recording.shelf != Shelf::removed)
            UPROAR_CHECK(mergeChat(project, database, source, home->recording.chat, {job.stop}));
        UPROAR_CHECK(store(project, database, *home));
        ids[recording.id] = home->recording.id;
    }
    return ids;
}

} // namespace uproar
