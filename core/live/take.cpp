#include "live/take.h"

#include "base/chat_end.h"
#include "base/moderation.h"
#include "chat/chat_tail.h"
#include "workflow/file_names.h"
#include "workflow/paths.h"
#include "workflow/sources.h"

#include <QDir>

#include <filesystem>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace uproar {
namespace {

std::string folderFor(const std::string& projectPath)
{
    return absolutePathOf(projectPath) + "-recordings";
}

/// Null if a program that is still running has it.
std::unique_ptr<QLockFile> lockFor(const std::string& stem)
{
    auto lock = std::make_unique<QLockFile>(QString::fromStdString(stem + ".lock"));
    lock->setStaleLockTime(0);
    return lock->tryLock() ? std::move(lock) : nullptr;
}

Result<> checkRoom(const std::string& folder, std::int64_t reserve)
{
    std::error_code unknown;
    if (std::cmp_less(std::filesystem::space(folder, unknown).available, reserve))
        return failure("The disk of %1 has less than %2 MB left", folder, reserve >> 20);
    return {};
}

/// Copies the journal into the project in chunks. One without comments is no chat.
Result<> storeChat(Project& project, SourceFile& chat, const Job& job)
{
    // The first pass collects the removals, which may refer to comments of earlier chunks.
    Chat moderation;
    ChatEndFinder endFinder;
    ChatTail firstPass(chat.path);
    do {
        UPROAR_TRY(chunk, firstPass.next());
        moderation.removals.append_range(chunk.removals);
        endFinder.add(chunk.comments);
    } while (firstPass.isBehind() && !job.isCancelled());
    if (job.isCancelled())
        return cancelled();
    moderation.sort();
    if (endFinder.findEnd() == MediaTime{}) {
        if (QFile file(QString::fromStdString(chat.path)); file.size() == 0)
            file.remove();
        chat = {};
        return {};
    }

    UPROAR_TRY(fingerprint, chatFingerprint(chat.path));
    ChatTail tail(chat.path);
    std::optional<Chat> chunk;
    const auto readNextChunk = [&]() -> Result<const Chat*> {
        if (chunk && !tail.isBehind())
            return nullptr;
        UPROAR_TRY(next, tail.next());
        applyRemovals(next.comments, moderation.removals);
        return &chunk.emplace(std::move(next));
    };
    UPROAR_CHECK(project.saveChat(fingerprint, {"chatdl-json"}, readNextChunk, job));
    chat.fingerprint = fingerprint;
    chat.end = std::max(chat.end, endFinder.findEnd());
    return {};
}

Result<> keepUnlessEmpty(Project& project, const Recording& recording)
{
    if (recording.video.exists() || recording.chat.exists() || !project.discard(recording.id))
        UPROAR_CHECK(project.save(recording));
    return {};
}

Result<> finishAfterCrash(Project& project, Recording& recording, const Job& job, std::vector<Message>& notes)
{
    if (recording.video.exists()) {
        std::vector<Message> cutShort;
        const Result<SourceFile> video = examineVideo(recording.video.path, job, cutShort);
        if (job.isCancelled() || QFileInfo(QString::fromStdString(recording.video.path)).size() > 1 << 20)
            UPROAR_CHECK(video);
        recording.video = video.value_or(SourceFile()); // it had no picture yet
    }
    if (recording.chat.exists())
        UPROAR_CHECK(storeChat(project, recording.chat, job));
    UPROAR_CHECK(keepUnlessEmpty(project, recording));
    notes.push_back(message("The recording of \"%1\" was interrupted. Its first %2 were kept", recording.name,
                            clockText(recording.duration())));
    return {};
}

} // namespace

Result<Take> Take::begin(Project& project, const std::string& name, const Plan& plan, std::int64_t reserve)
{
    const std::string folder = folderFor(project.path());
    if (!QDir().mkpath(QString::fromStdString(folder)) || !QFileInfo(QString::fromStdString(folder)).isWritable())
        return failure("Could not write to the folder %1", folder);
    UPROAR_CHECK(checkRoom(folder, reserve));
    Take take;
    take.m_project = &project;
    take.m_reserve = reserve;
    const std::string title = QString::fromStdString(name).simplified().left(120).toStdString();
    const std::string wanted = folder + '/' + asFileName(QString::fromStdString(title).left(70).toStdString());
    std::string stem;
    for (int copy = 1; !take.m_lock; ++copy) {
        if (copy > 1000)
            return failure("Could not write to the folder %1", folder);
        stem = copy == 1 ? wanted : wanted + " (" + std::to_string(copy) + ')';
        const auto isThere = [&](const char* ending) { return QFile::exists(QString::fromStdString(stem + ending)); };
        take.m_lock = isThere(".mkv") || isThere(".jsonl") ? nullptr : lockFor(stem);
    }

    take.m_stem = stem;
    Recording& recording = take.recording = {.id = newId(), .name = title};
    if (plan.hasVideo()) {
        recording.video = {stem + ".mkv", "live:video:" + recording.id};
        take.tape = std::make_shared<Tape>(recording.video.path);
    }
    if (plan.hasChat())
        take.addChat();
    UPROAR_TRY(saved, project.save(recording));
    recording = saved;
    UPROAR_TRY(mutes, project.mutes());
    recording.mutes = mutes;
    // A recorder's two files end together. Any other chat runs on.
    recording.sync.endsWithVideo = plan.hasVideo() && plan.hasChat() && (plan.address || plan.room);
    if (recording.sync != Sync())
        UPROAR_CHECK(project.setSync(recording.id, recording.sync));
    return take;
}

void Take::addChat()
{
    recording.chat = {m_stem + ".jsonl", "live:chat:" + recording.id};
    journal = std::make_shared<ChatJournal>(recording.chat.path);
    m_nextSave = {};
}

Result<> Take::update()
{
    if (tape) {
        Tape::Extent extent = tape->extent();
        recording.video.end = extent.end;
        recording.video.gaps = std::move(extent.gaps);
    }
    if (journal) {
        ChatJournal::Extent extent = journal->extent();
        recording.chat.end = tape || extent.isClosed
            ? extent.end
            : std::max<MediaTime>(extent.end, std::chrono::seconds(extent.seconds));
        recording.chat.gaps = std::move(extent.gaps);
    }
    if (recording.video.end > longestRecording - 1min || (!tape && recording.chat.end > longestRecording - 1min))
        return failure("It has reached the limit of %1 hours", longestRecording.count());
    if (SteadyClock::now() >= m_nextSave) { // for other programs, and because the files do not show the chat's gaps
        m_nextSave = SteadyClock::now() + 3s;
        std::ignore = m_project->save(recording); // the files go on, whatever has happened to the project
    }
    if (SteadyClock::now() < m_nextLook)
        return {};
    m_nextLook = SteadyClock::now() + 100ms; // a finished file is copied at a gigabyte a second
    return checkRoom(folderFor(m_project->path()), m_reserve);
}

Result<> Take::finish()
{
    Recording finished = recording;
    if (tape) {
        UPROAR_TRY(fingerprint, videoFingerprint(tape->path()));
        finished.video.fingerprint = fingerprint;
    }
    if (journal)
        UPROAR_CHECK(storeChat(*m_project, finished.chat, {}));
    UPROAR_CHECK(keepUnlessEmpty(*m_project, finished));
    recording = finished;
    return {};
}

std::vector<Message> finishInterrupted(const std::string& projectPath, const Job& job)
{
    std::vector<Message> notes;
    Result<Project> project
        = QDir(QString::fromStdString(folderFor(projectPath))).exists() ? Project::open(projectPath) : cancelled();
    if (!project)
        return notes;
    for (const Recording& seen : project->recordings().value_or(std::vector<Recording>())) {
        const std::string& path = (seen.video.exists() ? seen.video : seen.chat).path;
        // The project and its folder may have moved together since.
        const std::string stem
            = folderFor(projectPath) + '/' + QFileInfo(QString::fromStdString(path)).completeBaseName().toStdString();
        const std::unique_ptr<QLockFile> lock = seen.isLive() ? lockFor(stem) : nullptr;
        // Its recorder may have finished it before letting go of the lock.
        if (!lock || !std::ranges::contains(project->recordings().value_or(std::vector<Recording>()), seen))
            continue;
        Recording recording = seen;
        recording.video.path = recording.video.exists() ? stem + ".mkv" : "";
        recording.chat.path = recording.chat.exists() ? stem + ".jsonl" : "";
        const auto isThere = [](const SourceFile& file) { return QFile::exists(QString::fromStdString(file.path)); };
        if (!isThere(recording.video) && !isThere(recording.chat))
            continue; // it was merged from another project, which has its files
        if (const Result<> done = finishAfterCrash(*project, recording, job, notes); !done && !job.isCancelled())
            notes.push_back(done.error().message);
    }
    return notes;
}

} // namespace uproar
