#include "base/span_set.h"
#include "chat/chat_file.h"
#include "media/video_file.h"
#include "table/byte_file.h"
#include "workflow/joining.h"
#include "workflow/paths.h"
#include "workflow/sources.h"

#include <QFileInfo>
#include <QTemporaryFile>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace uproar {

Result<std::string> videoFingerprint(const std::string& path)
{
    constexpr qint64 sample = 1 << 20;
    UPROAR_TRY(file, openForReading(path));
    QCryptographicHash hash(QCryptographicHash::Sha256);
    hash.addData(QByteArray::number(file->size()));
    for (const qint64 place : {qint64{0}, file->size() / 2, std::max<qint64>(0, file->size() - sample)}) {
        file->seek(place);
        hash.addData(file->read(sample));
    }
    file->seek(4096); // past the header, which a recorder rewrites
    const QByteArray opening = QCryptographicHash::hash(file->read(65'536), QCryptographicHash::Sha256).first(8);
    return "video:" + opening.toHex().toStdString() + ':' + hash.result().toHex().toStdString();
}

Result<SourceFile> examineVideo(const std::string& path, const Job& job, std::vector<Message>& warnings)
{
    UPROAR_TRY(fingerprint, videoFingerprint(path));
    if (kindOfFile(path).value_or(FileKind::binary) >= FileKind::lossyChat)
        return failure("%1 is a chat file, not a video. For a scan, name it after --chat", path);
    UPROAR_TRY(survey, surveyVideo(path, job));
    SourceFile video{absolutePathOf(path), fingerprint, survey.duration, {}, survey.gaps};
    if (survey.needsMending) {
        setParts(video, video.files());
        warnings.push_back(message("%1 has timestamps that jump or headers that change. It is read on a mended clock, "
                                   "and the file stays as it is. Check that the chat keeps in step",
                                   path));
    }
    if (survey.shareRead < 0.9)
        warnings.push_back(message("%1 is damaged at %2: the last %3% of the file could not be read", path,
                                   clockText(survey.duration), std::lround(100 * (1 - survey.shareRead))));
    else if (survey.promised)
        warnings.push_back(message("%1 is cut short: it ends at %2 of %3", path, clockText(survey.duration),
                                   clockText(*survey.promised)));
    return video;
}

void placePart(SourceFile& whole, const SourceFile& next, MediaTime start, std::vector<Message>& warnings)
{
    std::vector<FilePart> parts = whole.files();
    const auto following = insertPart(parts, {next.path, next.files().front().fingerprint, start});
    const MediaTime end = start + next.end;
    const TimeSpan room{start, following == parts.end() ? MediaTime::max() : following->start};
    if (end - shortestGap > room.end)
        warnings.push_back(message("%1 now runs into the part after it, which stays where its labels are. Its last %2 "
                                   "is left out; a new project would have it",
                                   next.path, clockText(end - room.end)));

    std::vector<TimeSpan> inside{{end, following == parts.end() ? end : std::max(end, room.end)}};
    for (const TimeSpan gap : next.gaps)
        inside.push_back({gap.begin + start, gap.end + start});
    std::vector<TimeSpan> gaps = without(whole.gaps, std::array{room});
    gaps.append_range(within(united(inside), std::array{room}));
    gaps.push_back({std::min(whole.end, start), start});
    whole.gaps = united(std::move(gaps));
    std::erase_if(whole.gaps, [](TimeSpan gap) { return gap.length() < shortestGap; });
    whole.end = following == parts.end() ? end : whole.end;
    setParts(whole, std::move(parts));
}

bool hasGrown(const FilePart& before, const std::string& path, const std::string& fingerprint)
{
    return before.path == absolutePathOf(path)
        && fingerprint.starts_with(before.fingerprint.substr(0, before.fingerprint.rfind(':')));
}

bool moveFile(SourceFile& source, const std::string& fingerprint, const std::string& path)
{
    const auto part = std::ranges::find(source.parts, fingerprint, &FilePart::fingerprint);
    if (!source.exists() || (source.parts.empty() ? source.fingerprint != fingerprint : part == source.parts.end()))
        return false;
    (source.parts.empty() ? source.path : part->path) = absolutePathOf(path);
    source.path = source.files().front().path;
    return true;
}

Result<> checkVideo(const SourceFile& video)
{
    if (video.isLive())
        return failure("%1 is being recorded by another Uproar. It can be played here once it has ended", video.path);
    for (const FilePart& file : video.files()) {
        if (!QFileInfo::exists(QString::fromStdString(file.path)))
            return failure("The video %1 is missing. If it has moved, drop it on the window or use \"uproar relink\"",
                           file.path);
        UPROAR_TRY(fingerprint, videoFingerprint(file.path));
        if (fingerprint != file.fingerprint)
            return failure("%1 has changed since it was added. Add it again", file.path);
    }
    return {};
}

Result<std::string> playablePath(const SourceFile& video, const Cache& cache, const Job& job)
{
    const std::string key = "remuxed-1|" + video.fingerprint;
    cache.touch(key);
    if (cache.contains(key))
        return cache.pathOf(key);
    UPROAR_CHECK(checkVideo(video));
    const std::string directKey = "plays as it is-1|" + video.fingerprint; // spares reading a long video's index
    if (video.parts.empty() && cache.contains(directKey))
        return video.path;
    UPROAR_TRY(info, probeVideo(video.path));
    if (info.seeksExactly && video.parts.empty() && std::chrono::abs(info.duration - video.end) <= 2s) {
        std::ignore = cache.write(directKey, {});
        return video.path;
    }

    const QString path = QString::fromStdString(cache.pathOf(key));
    QTemporaryFile partial(path + u".XXXXXX"_s);
    if (!partial.open())
        return failure("Could not save %1: %2", path.toStdString(), partial.errorString().toStdString());
    UPROAR_CHECK(remux({video.path, video.parts}, partial.fileName().toStdString(), job));
    if (partial.rename(path))
        partial.setAutoRemove(false);
    return path.toStdString();
}

} // namespace uproar
