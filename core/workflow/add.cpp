#include "workflow/add.h"

#include "workflow/assembly.h"
#include "workflow/duplicate_broadcasts.h"
#include "workflow/syncing.h"

#include <set>

namespace uproar {
namespace {

/// The recording that the files belong to, or a new one.
Recording homeFor(const std::vector<Recording>& recordings, const Recording& files)
{
    const auto same
        = [](const SourceFile& a, const SourceFile& b) { return a.exists() && a.fingerprint == b.fingerprint; };
    const auto fits
        = [&](const SourceFile& a, const SourceFile& b) { return !a.exists() || !b.exists() || same(a, b); };
    const auto isNamesake
        = [&](const Recording& known) { return pairingKeyOf(known.name) == pairingKeyOf(files.name); };
    // Yesterday's "live.xml" is not the chat of today's "live.mp4" if it has a video of its own beside it.
    const auto isSpokenFor = [&](const Recording& known) {
        const std::string own = namesakeBeside(files.video.exists() ? files.video.path : files.chat.path);
        return !own.empty() && own != (files.video.exists() ? known.chat.path : known.video.path);
    };
    const std::array<std::function<bool(const Recording&)>, 6> rules{
        [&](const Recording& known) { return known.id == files.id; },
        [&](const Recording& known) { return same(known.video, files.video) && fits(known.chat, files.chat); },
        // Chats without comments are all alike, and say nothing about which recording this is.
        [&](const Recording& known) {
            return same(known.chat, files.chat) && fits(known.video, files.video) && files.chat.end > MediaTime{};
        },
        [&](const Recording& known) {
            return isNamesake(known) && fits(known.video, files.video) && fits(known.chat, files.chat)
                && (same(known.chat, files.chat) || !isSpokenFor(known));
        },
        // The same chat, read in another way.
        [&](const Recording& known) {
            return isNamesake(known) && isSameChatFile(known.chat, files.chat) && fits(known.video, files.video);
        },
        // The same video with a newer download of its chat.
        [&](const Recording& known) { return isNamesake(known) && same(known.video, files.video); }};
    for (const auto& rule : rules) {
        if (const auto found = std::ranges::find_if(recordings, rule); found != recordings.end())
            return *found;
    }
    return {.name = files.name};
}

/// As the files say, unless someone has set it.
Result<> align(Project& project, const Recording& before, Recording& recording, Additions& additions)
{
    if (recording.video.fingerprint == before.video.fingerprint
        && recording.chat.fingerprint == before.chat.fingerprint)
        return {};
    UPROAR_TRY(old, alignmentOf(project, before));
    UPROAR_TRY(found, alignmentOf(project, recording));
    if (before.sync != old.sync)
        return {};
    additions.notes.append_range(found.notes);
    additions.warnings.append_range(found.warnings);
    UPROAR_TRY(marks, project.marks({.recording = recording.id}));
    if (found.sync.shift != before.sync.shift && !before.video.exists() && !marks.empty())
        additions.warnings.push_back(message("\"%1\" was labelled on its chat alone. The chat has now moved by %2 to "
                                             "meet the video, and the labels have not",
                                             recording.name, clockText(found.sync.shift)));
    return std::exchange(recording.sync, found.sync) == found.sync ? Result<>()
                                                                   : project.setSync(recording.id, found.sync);
}

Result<> store(const std::string& projectPath, const Recording& files, const Chat& chat, Additions& additions,
               const Job& job)
{
    UPROAR_TRY(project, Project::open(projectPath, Project::IfMissing::create));
    if (files.chat.exists()) {
        UPROAR_CHECK(project.saveChat(files.chat.fingerprint, chat, job));
        cacheSignature(project, files.chat, chat.comments);
    }
    UPROAR_TRY(recordings, project.recordings(Shelf::removed));
    const Recording before = homeFor(recordings, files);
    Recording changed = before;
    if (files.video.exists())
        changed.video = files.video;
    if (files.chat.exists())
        changed.chat = files.chat;
    if (before.shelf == Shelf::removed && !files.chat.exists() && project.hasChat(before.chat.fingerprint) != true)
        changed.chat = {};
    UPROAR_TRY(recording, project.save(changed));
    if (before.shelf == Shelf::removed)
        UPROAR_CHECK(project.setShelf(recording, recording.shelf = Shelf::listed));
    UPROAR_CHECK(align(project, before, recording, additions));
    const auto listed = std::ranges::find(additions.recordings, recording.id, &Recording::id);
    (listed == additions.recordings.end() ? additions.recordings.emplace_back() : *listed) = recording;
    return {};
}

/// Warns once for each added recording that has the comments of another.
Result<> warnOfDuplicates(const std::string& projectPath, Additions& additions)
{
    UPROAR_TRY(project, Project::open(projectPath));
    UPROAR_TRY(recordings, project.recordings());
    const std::set<std::string> addedIds(std::from_range, additions.recordings | std::views::transform(&Recording::id));
    std::ranges::stable_partition(recordings,
                                  [&](const Recording& recording) { return !addedIds.contains(recording.id); });
    UPROAR_TRY(matches, findDuplicateBroadcasts(project, recordings));
    for (std::set<std::size_t> warned; const ChatMatch& match : matches) {
        if (addedIds.contains(recordings[match.second].id) && warned.insert(match.second).second)
            additions.warnings.push_back(
                message("\"%1\" has the same comments as \"%2\", so they are copies of one broadcast. Training and "
                        "testing keep them together, and count the time that they share once",
                        recordings[match.second].name, recordings[match.first].name));
    }
    return {};
}

} // namespace

Result<Additions> addRecordings(const std::string& projectPath, const Pairing& pairing, const Job& job,
                                const AddOptions& options)
{
    Additions additions{.errors = pairing.errors};
    const std::vector<std::span<const FilePair>> recordings = recordingsIn(pairing);
    const Answering answering = recordings.size() == 1 ? Answering::always : Answering::ifAsked;
    for (std::size_t index = 0; index < recordings.size(); ++index) {
        const Job step = job.stepOf(message("Reading %1", nameOf(recordings[index])), index, recordings.size());
        for (std::span<const FilePair> rest = recordings[index]; !rest.empty();) {
            const Result<Project> project = Project::open(projectPath);
            const Assembly found = assemble(rest, project ? &*project : nullptr, options.answers, answering, additions,
                                            step.part(0, 0.8));
            if (job.isCancelled())
                return cancelled();
            const Recording files{options.intoRecording.empty() ? found.recording : options.intoRecording,
                                  nameOf(rest.first(found.pairs)), found.video, found.chat.file};
            additions.warnings.append_range(found.chat.chat.warnings);
            if (files.duration() > longestRecording)
                additions.errors.push_back(message("The parts of \"%1\" are longer than the limit of %2 hours",
                                                   files.name, longestRecording.count()));
            else if (files.video.exists() || files.chat.exists())
                UPROAR_CHECK(store(projectPath, files, found.chat.chat, additions, step.part(0.8, 1)));
            rest = rest.subspan(found.pairs);
        }
    }
    if (std::ranges::any_of(additions.recordings, &SourceFile::exists, &Recording::chat))
        UPROAR_CHECK(warnOfDuplicates(projectPath, additions));
    if (additions.recordings.empty() && additions.errors.empty() && additions.questions.empty())
        std::swap(additions.errors, additions.warnings);
    return additions;
}

} // namespace uproar
