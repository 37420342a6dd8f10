#include "workflow/syncing.h"

#include "media/video_file.h"
#include "table/text_file.h"
#include "table/time_text.h"
#include "workflow/file_names.h"
#include "workflow/paths.h"
#include "workflow/workspace.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QJsonValue>
#include <QTimeZone>

using namespace std::chrono_literals;

namespace uproar {
namespace {

struct Start {
    WallTime time;
    const char* note; // with the chat and the time for arguments
};

/// From the .info.json that yt-dlp may have left beside the video.
std::optional<WallTime> startInInfo(const std::string& video)
{
    const Result<std::string> text
        = TextFile::open(folderOf(video) + '/' + stemOf(video) + ".info.json").and_then([](TextFile file) {
              return file.rest();
          });
    const QJsonDocument info = QJsonDocument::fromJson(QByteArray::fromStdString(text.value_or("")));
    QJsonValue seconds = info[u"release_timestamp"].isDouble() ? info[u"release_timestamp"] : info[u"timestamp"];
    if (info[u"is_live"].toBool()) // then it holds what came after the download began
        seconds = info[u"epoch"];
    return seconds.toDouble() > 0 && seconds.toDouble() < 1e10
        ? std::optional(WallTime(fromSeconds(seconds.toDouble())))
        : std::nullopt;
}

/// The likeliest first. A name does not say in which zone its time is.
std::vector<Start> startsOf(const SourceFile& video, const SourceFile& chat, const ChatOrigin& origin)
{
    std::vector<Start> starts;
    const std::optional<NameStamp> stamp = stampIn(stemOf(video.path));
    const auto addNamed = [&] {
        const char* note = stamp->hasSeconds
            ? translatable("%1 was aligned to the start time in its video's name, %2")
            : translatable(
                  "%1 was aligned to the start time in its video's name, %2, which may be up to a minute early");
        const WallTime asUtc(stamp->time.time_since_epoch());
        const auto utc = QDateTime::fromMSecsSinceEpoch(asUtc.time_since_epoch() / 1ms, QTimeZone::UTC);
        const std::chrono::seconds local(QDateTime(utc.date(), utc.time()).offsetFromUtc());
        std::vector<MediaTime> offsets{origin.utcOffset.value_or(local), local, 0s};
        // Files that were begun and ended together give away the zone.
        const MediaTime apart = asUtc - *origin.zero;
        const MediaTime zone = std::chrono::round<std::chrono::duration<MediaTime::rep, std::ratio<900>>>(apart);
        if (std::chrono::abs(zone) <= 14h && std::chrono::abs(apart - zone) < 2min
            && std::chrono::abs(chat.end - video.end) < 4min)
            offsets.insert(offsets.begin(), zone);
        for (const MediaTime offset : offsets)
            starts.push_back({asUtc - offset, note});
    };
    if (stamp && stamp->hasSeconds)
        addNamed();
    if (const std::optional<WallTime> time = startInInfo(video.path))
        starts.push_back({*time, translatable("%1 was aligned to the start time in its video's .info.json, %2")});
    if (const std::optional<WallTime> time = probeVideo(video.path).value_or(VideoInfo()).created)
        starts.push_back(
            {*time, translatable("%1 was aligned to the time at which its video says that it was made, %2")});
    if (stamp && !stamp->hasSeconds)
        addNamed();
    return starts;
}

Alignment alignByClock(const SourceFile& video, const SourceFile& chat, const ChatOrigin& origin)
{
    for (const Start& start : origin.zero ? startsOf(video, chat, origin) : std::vector<Start>()) {
        // A time that leaves most of both files apart is that of a copy or of an upload.
        const MediaTime shift = *origin.zero - start.time;
        const MediaTime shared = std::min(video.end, chat.end + shift) - std::max(shift, MediaTime{});
        if (4 * shared >= std::min(video.end, chat.end))
            return {{.shift = shift, .endsWithVideo = true},
                    {message(start.note, chat.path,
                             std::format("{:%F %T} UTC", std::chrono::floor<std::chrono::seconds>(start.time)))}};
    }
    return {.warnings
            = {message("%1 goes by the clock, and its video does not say when it began, so the two may be out of step. "
                       "Set the offset with Shift+A in the window, or with \"uproar sync\"",
                       chat.path)}};
}

} // namespace

Alignment alignmentOf(const SourceFile& video, const SourceFile& chat, const ChatOrigin& origin)
{
    if (!video.exists() || chat.end <= MediaTime{})
        return {};
    if (origin.isWallClock)
        return alignByClock(video, chat, origin);
    if (const std::optional<TimeSpan> part = origin.trimmedTo) {
        // Whichever the video's length is nearer to: the part's, or that of the broadcast up to the part's end.
        const MediaTime length = part->length() > MediaTime{} ? part->length() : chat.end;
        if (video.end > length + std::max<MediaTime>(part->begin / 2, part->begin - 30s))
            return {{.shift = part->begin},
                    {message("%1 is trimmed and its video is whole, so the chat was put at %2", chat.path,
                             clockText(part->begin))}};
    }
    return {};
}

Result<Alignment> alignmentOf(const Project& project, const Recording& recording)
{
    UPROAR_TRY(origin, project.originOf(recording.chat.fingerprint));
    return alignmentOf(recording.video, recording.chat, origin);
}

Result<Sync> syncFromStart(const ChatOrigin& origin, std::string_view start)
{
    const std::optional<Date> date = parseDate(start);
    if (!date)
        return failure(
            "\"%1\" is not a date with a time. Write it like 2024-01-05 20:00:00, with +08:00 for another zone",
            excerpt(start));
    if (!origin.zero)
        return failure("This chat has no clock times, so it needs an offset and not a start");
    return Sync{.shift = *origin.zero - WallTime(fromSeconds(date->seconds)), .endsWithVideo = true};
}

Result<> setSync(Project& project, Recording recording, const Sync& sync)
{
    UPROAR_CHECK(refuseAssignment(project));
    UPROAR_CHECK(refuseLive(recording));
    if (!recording.chat.exists())
        return failure("\"%1\" has no chat", recording.name);
    if (!sync.isInOrder())
        return failure("That would put later comments of \"%1\" before earlier ones", recording.name);
    const Sync before = std::exchange(recording.sync, sync);
    if (before == sync)
        return {};
    const bool isTooLate = std::chrono::abs(sync.shift) > longestRecording || recording.duration() > longestRecording;
    if (recording.chatEnd() <= MediaTime{} || isTooLate)
        return failure("That would leave \"%1\" no chat between 0 and %2 hours", recording.name,
                       longestRecording.count());
    UPROAR_TRY(verdicts, project.verdicts(recording.id));
    UPROAR_CHECK(project.setSync(recording.id, sync));
    // A verdict is on an eruption, and goes where that goes. Edges that were set on the picture stay with the picture.
    for (Verdict& verdict : std::views::reverse(verdicts)) {
        Moment& moment = verdict.moment;
        const MediaTime said = before.chatTimeAt(moment.eruption.begin);
        const MediaTime by = sync.shiftOf(said) - before.shiftOf(said);
        const bool isOnPicture = verdict.isTrimmed && recording.video.exists();
        if (by == MediaTime{} || (isOnPicture && verdict.isOwn()))
            continue;
        moment.eruption = {moment.eruption.begin + by, moment.eruption.end + by};
        if (!isOnPicture)
            moment.span = {moment.span.begin + by, moment.span.end + by};
        UPROAR_CHECK(project.save(verdict));
    }
    return {};
}

} // namespace uproar
