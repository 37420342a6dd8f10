#include "workflow/pairing.h"

#include "chat/chat_file.h"
#include "exchange/label_file.h"
#include "media/video_file.h"

#include <QDirListing>
#include <QFileInfo>

#include <map>

using namespace std::chrono_literals;

namespace uproar {
namespace {

std::vector<std::string> filesIn(const std::string& folder, QDirListing::IteratorFlags flags = {})
{
    using enum QDirListing::IteratorFlag;
    std::vector<std::string> files;
    for (const auto& entry : QDirListing(QString::fromStdString(folder), flags | FilesOnly | ResolveSymlinks)) {
        if (endingOf(entry.fileName().toStdString()) != MediaEnding::no)
            files.push_back(entry.filePath().toStdString());
    }
    std::ranges::sort(files);
    return files;
}

bool isFolder(const std::string& path)
{
    return QFileInfo(QString::fromStdString(path)).isDir();
}

std::string keyOf(const std::string& path)
{
    return pairingKeyOf(stemOf(path));
}

class Matcher {
public:
    void add(const std::string& path, bool isFromFolder)
    {
        const Result<FileKind> found = kindOfFile(path);
        if (!found && !isFromFolder) {
            m_pairing.errors.push_back(found.error().message);
            return;
        }
        const FileKind kind = found.value_or(FileKind::binary);
        const bool isStray
            = kind < FileKind::lossyChat && (endingOf(path) == MediaEnding::may || looksLikeLabelFile(path));
        if (isFromFolder && isStray)
            return;
        FilePair pair{.isFromFolder = isFromFolder};
        (kind == FileKind::binary ? pair.video : pair.chat) = path;
        const std::string key = keyOf(path);
        const std::string folder = folderOf(path) + '/';
        m_files.push_back(
            {std::move(pair), kind, {folder + foldedName(stemOf(path)), folder + key, folder + idIn(key), key}});
    }

    /// Namesakes in one folder pair first, so that two days' "part1" do not cross.
    Pairing finish() &&
    {
        passOverCopies();
        for (std::size_t level = 0; level < std::tuple_size_v<Keys>; ++level)
            join(level);
        shareLongChats();
        for (File& file : m_files) {
            if (!file.pair.mainFile().empty())
                m_pairing.pairs.push_back(std::move(file.pair));
        }
        return std::move(m_pairing);
    }

private:
    using Keys = std::array<std::string, 4>; // ever looser. The last is without the folder
    struct File {
        FilePair pair;
        FileKind kind;
        Keys keys;
    };

    /// A recorder may leave its FLV beside the MP4 that it has made of it, and yt-dlp the sound beside the picture.
    void passOverCopies()
    {
        std::map<std::string, std::vector<FilePair*>> namesakes;
        for (File& file : m_files) {
            if (file.pair.isFromFolder && !file.pair.video.empty())
                namesakes[file.keys[0]].push_back(&file.pair);
        }
        std::erase_if(namesakes, [](const auto& entry) { return entry.second.size() < 2; });
        for (const auto& [key, pairs] : namesakes) {
            std::optional<MediaTime> length;
            std::vector<FilePair*> spare;
            for (FilePair* pair : pairs) {
                const Result<VideoInfo> info = probeVideo(pair->video);
                if (!info || (length && std::chrono::abs(info->duration - *length) < shortestGap))
                    spare.push_back(pair);
                else if (!length)
                    length = info->duration;
            }
            for (FilePair* pair : length ? spare : std::vector<FilePair*>())
                *pair = {};
        }
    }

    void join(std::size_t level)
    {
        std::map<std::string, std::vector<File*>> videos;
        std::map<std::string, std::vector<File*>> chats;
        for (File& file : m_files) {
            if (file.pair.video.empty() != file.pair.chat.empty())
                (file.pair.chat.empty() ? videos : chats)[file.keys[level]].push_back(&file);
        }
        for (auto& [key, candidates] : chats) {
            const std::vector<File*>& namesakes = videos[key];
            std::ranges::stable_sort(candidates, std::greater(), &File::kind);
            for (File* other : level == 0 ? std::span(candidates).subspan(1) : std::span<File*>())
                passOver(*other, *candidates.front());
            const bool isClear
                = level + 1 < std::tuple_size_v<Keys> || (namesakes.size() == 1 && candidates.size() == 1);
            if (isClear && !namesakes.empty())
                std::swap(namesakes.front()->pair.chat, candidates.front()->pair.chat);
        }
    }

    /// Recorders leave an ASS file beside the XML that it was made from.
    static void passOver(File& other, const File& chosen)
    {
        if (other.pair.isFromFolder && other.kind == FileKind::lossyChat && chosen.kind > FileKind::lossyChat)
            other.pair = {};
    }

    /// A day's log serves each of that day's videos, and the chat of a whole broadcast its first part.
    void shareLongChats()
    {
        std::map<std::string, std::vector<std::pair<FilePair*, std::string>>> silent; // by folder, with their stems
        for (File& file : m_files) {
            if (file.pair.chat.empty() && !file.pair.video.empty())
                silent[folderOf(file.pair.video)].emplace_back(&file.pair, stemOf(file.pair.video));
        }
        for (File& file : m_files) {
            const std::string chat = file.pair.video.empty() ? file.pair.chat : "";
            const std::string chatStem = stemOf(chat);
            for (const auto& [video, stem] : silent[chat.empty() ? "" : folderOf(chat)]) {
                const std::optional<PartNumber> part = partNumberIn(stem);
                const bool isItsStart = part && part->number <= 1 && !file.pair.chat.empty()
                    && pairingKeyOf(part->series) == pairingKeyOf(chatStem);
                const std::optional<MediaTime> untilItsDay = timeUntilDayLog(chatStem, stem);
                const bool isNextDay
                    = untilItsDay > 0s && probeVideo(video->video).value_or(VideoInfo()).duration > untilItsDay;
                if (isNextDay || (video->chat.empty() && (isItsStart || (untilItsDay && *untilItsDay <= 0s)))) {
                    (isNextDay && !video->chat.empty() ? video->nextDaysChat : video->chat) = chat;
                    file.pair = {};
                }
            }
        }
    }

    Pairing m_pairing;
    std::vector<File> m_files;
};

} // namespace

Result<std::vector<std::string>> filesAmong(const std::vector<std::string>& paths, Descend descend)
{
    const auto flags
        = descend == Descend::yes ? QDirListing::IteratorFlag::Recursive : QDirListing::IteratorFlag::Default;
    std::vector<std::string> files;
    for (const std::string& path : paths) {
        if (!QFileInfo::exists(QString::fromStdString(path)))
            return failure("%1: no such file", path);
        files.append_range(isFolder(path) ? filesIn(path, flags) : std::vector{path});
    }
    return files;
}

Pairing pairByName(const std::vector<std::string>& paths)
{
    Matcher matcher;
    for (const std::string& path : paths) {
        const bool isFromFolder = isFolder(path);
        for (const std::string& file :
             isFromFolder ? filesIn(path, QDirListing::IteratorFlag::Recursive) : std::vector{path})
            matcher.add(file, isFromFolder);
    }
    Pairing pairing = std::move(matcher).finish();
    for (const std::string& path : paths) {
        const auto isInside
            = [&](const FilePair& pair) { return pair.video.starts_with(path) || pair.chat.starts_with(path); };
        if (isFolder(path) && std::ranges::none_of(pairing.pairs, isInside))
            pairing.errors.push_back(message("The folder %1 holds no video or chat file", path));
    }
    return pairing;
}

std::string namesakeBeside(const std::string& path)
{
    const std::string key = keyOf(path);
    std::vector<std::string> namesakes = filesIn(folderOf(path));
    std::erase_if(namesakes, [&](const std::string& other) { return keyOf(other) != key; });
    const bool isChat = kindOfFile(path).value_or(FileKind::binary) != FileKind::binary;
    for (const FileKind wanted :
         {FileKind::binary, FileKind::chat, FileKind::table, FileKind::lossyChat, FileKind::unnamedTable}) {
        for (const std::string& other : namesakes) {
            const bool isPlausible
                = wanted >= FileKind::lossyChat || (endingOf(other) == MediaEnding::yes && !looksLikeLabelFile(other));
            if (isChat == (wanted == FileKind::binary) && kindOfFile(other) == wanted && isPlausible)
                return other;
        }
    }
    return {};
}

Pairing pairForOpening(const std::vector<std::string>& paths)
{
    Pairing pairing = pairByName(paths);
    std::vector<FilePair>& pairs = pairing.pairs;
    if (pairs.empty() || std::ranges::any_of(pairs, &FilePair::isFromFolder))
        return pairing;
    if (paths.size() == 2 && pairs.size() == 2 && pairs[0].video.empty() != pairs[1].video.empty())
        pairs = {{pairs[0].video + pairs[1].video, pairs[0].chat + pairs[1].chat}};
    if (paths.size() == 1)
        (pairs[0].video.empty() ? pairs[0].video : pairs[0].chat) = namesakeBeside(paths[0]);
    return pairing;
}

bool couldComplete(const Recording& recording, const std::string& path)
{
    const Result<FileKind> kind = kindOfFile(path);
    return kind && recording.video.exists() != recording.chat.exists() && keyOf(path) != pairingKeyOf(recording.name)
        && (kind != FileKind::binary) == recording.video.exists() && namesakeBeside(path).empty();
}

} // namespace uproar
