#include "workflow/assembly.h"

#include "base/span_set.h"
#include "workflow/syncing.h"

using namespace std::chrono_literals;

namespace uproar {
namespace {

/// A file that the project has.
struct Held {
    const Recording* recording = nullptr;
    FilePart part;
};

class Assembler {
public:
    Assembler(std::span<const FilePair> pairs, const Project* project, Additions& additions)
        : m_pairs(pairs)
        , m_project(project)
        , m_additions(additions)
        , m_known(project != nullptr ? project->recordings().value_or(std::vector<Recording>())
                                     : std::vector<Recording>())
    {
    }

    void placeVideos(const Job& job)
    {
        for (std::size_t index = 0; index < m_pairs.size(); ++index) {
            if (!placeVideo(m_pairs[index],
                            job.stepOf(message("Reading %1", stemOf(m_pairs[index].video)), index, m_pairs.size())))
                break;
        }
        m_pairs = m_pairs.first(std::max<std::size_t>(m_starts.size(), 1));
    }

    void placeChats(const ChatAnswers& answers, Answering answering, const Job& job)
    {
        std::string last;
        for (std::size_t index = 0; index < m_pairs.size(); ++index) {
            m_clock += m_pairs[index].continuesAfter.value_or(0s);
            for (const std::string& path : {m_pairs[index].chat, m_pairs[index].nextDaysChat}) {
                if (path.empty() || std::exchange(last, path) == path)
                    continue;
                Result<ChatSource> chat = examineChatFile(path, answers, job, answering);
                if (chat)
                    placeChat(std::move(*chat), index);
                else if (chat.error().question)
                    m_additions.questions.push_back({path, chat.error(), {m_pairs.begin(), m_pairs.end()}});
                else
                    refuse(chat.error());
            }
        }
    }

    Assembly finish() &&
    {
        const bool isHeld = m_holder != nullptr
            && (m_holder->partCount() > 1 || !m_holder->chat.parts.empty()
                || m_holder->video.fingerprint != m_video.fingerprint || m_chat.file.parts.size() > 1);
        return {m_pairs.size(), isHeld ? m_holder->id : "", std::move(m_video), std::move(m_chat)};
    }

private:
    void refuse(const Error& error)
    {
        (m_pairs.front().isFromFolder ? m_additions.warnings : m_additions.errors).push_back(error.message);
    }

    [[nodiscard]] Held find(SourceFile Recording::* source,
                            const std::function<bool(const Recording&, const FilePart&)>& isIt) const
    {
        for (const Recording& recording : m_known) {
            for (const FilePart& part : (recording.*source).files()) {
                if (isIt(recording, part))
                    return {&recording, part};
            }
        }
        return {};
    }

    /// False if it is not part of this recording.
    bool placeVideo(const FilePair& pair, const Job& job)
    {
        const std::string print = videoFingerprint(pair.video).value_or("");
        Held held = find(&Recording::video,
                         [&](const Recording&, const FilePart& part) { return part.fingerprint == print; });
        if (held.recording == nullptr)
            held = find(&Recording::video,
                        [&](const Recording&, const FilePart& part) { return hasGrown(part, pair.video, print); });
        const bool isFirst = m_starts.empty();
        if (isFirst && held.recording != nullptr) {
            m_holder = held.recording;
            m_video = m_holder->video;
        }
        if (held.recording != nullptr && held.recording != m_holder)
            return false;

        const std::optional<MediaTime> start = held.recording != nullptr || isFirst ? held.part.start : roomFor(pair);
        if (!start)
            return false;
        if (!moveFile(m_video, print, pair.video)) {
            const Result<SourceFile> video = examineVideo(pair.video, job, m_additions.warnings);
            if (!video && isFirst)
                refuse(video.error());
            if (!video)
                return false;
            if (m_video.files().size() <= 1 && *start == 0s)
                m_video = *video;
            else
                placePart(m_video, *video, *start, m_additions.warnings);
        }
        m_wallStart = held.recording == nullptr && pair.continuesAfter > 0s && !isFirst
            ? m_wallStart + *pair.continuesAfter
            : *start;
        m_starts.push_back(*start);
        return true;
    }

    /// Where a new part goes that follows the last one placed.
    [[nodiscard]] std::optional<MediaTime> roomFor(const FilePair& pair) const
    {
        const MediaTime byClock = pair.continuesAfter > 0s ? m_wallStart + *pair.continuesAfter : 0s;
        const std::vector<FilePart> parts = m_video.files();
        const auto following = std::ranges::upper_bound(parts, m_starts.back(), {}, &FilePart::start);
        MediaTime free = m_video.end;
        if (following != parts.end()) {
            const auto gaps = overlapping(m_video.gaps, {following->start - 1us, following->start});
            if (gaps.empty() || byClock >= following->start)
                return std::nullopt;
            free = gaps.front().begin;
        } else if (m_holder != nullptr && m_video.parts.empty()) {
            // Parts are read on a mended clock, and its labels may lie on one that is not.
            std::vector<Message> repeated;
            if (!examineVideo(m_video.path, {}, repeated).value_or(SourceFile()).parts.empty())
                return std::nullopt;
        }
        return byClock >= free + shortestGap ? byClock : free;
    }

    void placeChat(ChatSource chat, std::size_t index)
    {
        const Held held = find(&Recording::chat, [&](const Recording& recording, const FilePart& part) {
            const bool isCandidate = m_video.exists() || m_holder != nullptr
                ? &recording == m_holder
                : !recording.chat.parts.empty() || (m_pairs.size() > 1 && !recording.video.exists());
            return isCandidate
                && (part.path == chat.file.path || (part.fingerprint == chat.file.fingerprint && chat.file.end > 0s));
        });
        m_holder = m_holder != nullptr ? m_holder : held.recording;
        // The files of the other parts may be gone by now.
        const bool hasOthers
            = m_holder != nullptr && (!m_holder->chat.parts.empty() || m_pairs.size() > 1 || m_video.parts.size() > 1);
        if (hasOthers && !m_chat.file.exists() && m_holder->chat.exists())
            m_chat = {m_holder->chat, m_project->chat({.chat = m_holder->chat}).value_or(Chat())};

        const MediaTime start = held.recording != nullptr ? held.part.start : startOf(chat.chat.origin, index);
        if (held.recording != nullptr)
            m_clock = start;
        else if (!m_video.exists() && m_chat.file.exists() && start > m_chat.file.end + 10s)
            m_chat.file.gaps.push_back({m_chat.file.end, start});
        placePart(m_chat, std::move(chat), start);
    }

    /// On the clock of the first chat, so that the recording's sync stays true for them all.
    [[nodiscard]] MediaTime startOf(const ChatOrigin& origin, std::size_t index) const
    {
        const ChatOrigin& first = m_chat.chat.origin;
        if (origin.isWallClock && origin.zero && (!m_chat.file.exists() || (first.isWallClock && first.zero)))
            return m_chat.file.exists() ? *origin.zero - *first.zero : 0s;
        if (index < m_starts.size())
            return m_starts[index] - alignmentOf(m_video, m_chat.file, first).sync.shift;
        return m_chat.file.exists() ? std::max(m_chat.file.end, m_clock) : 0s;
    }

    std::span<const FilePair> m_pairs;
    const Project* m_project;
    Additions& m_additions;
    std::vector<Recording> m_known;
    const Recording* m_holder = nullptr;
    SourceFile m_video;
    ChatSource m_chat;
    std::vector<MediaTime> m_starts; // of each pair's video
    MediaTime m_wallStart{}; // the last of those by the clock in its name, where it was moved up to the part before
    MediaTime m_clock{}; // the same for parts that have only chat
};

} // namespace

Assembly assemble(std::span<const FilePair> pairs, const Project* project, const ChatAnswers& answers,
                  Answering answering, Additions& additions, const Job& job)
{
    Assembler assembler(pairs, project, additions);
    if (!pairs.front().video.empty())
        assembler.placeVideos(job.part(0, 0.8));
    assembler.placeChats(answers, answering, job.part(0.8, 1));
    return std::move(assembler).finish();
}

} // namespace uproar
