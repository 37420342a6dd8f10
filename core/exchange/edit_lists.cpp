#include "exchange/moment_files.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cmath>
#include <format>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

/// Frames of one file.
struct Shot {
    QString path;
    std::int64_t first = 0;
    std::int64_t count = 0;
    const QuotedMoment* item = nullptr;
    bool hasVideo = false; // otherwise `path` is the recording's name
};

/// Editors read `target_url` as a plain path, and OpenTimelineIO's tools as a URL, so only what would change the
/// meaning of a URL is escaped.
QString escapeTargetUrl(QString path)
{
    return path.replace(u'%', u"%25"_s).replace(u'#', u"%23"_s).replace(u'?', u"%3F"_s);
}

std::vector<Shot> shotsOf(std::span<const ReviewedRecording> recordings, double frameRate)
{
    std::vector<Shot> shots;
    for (const ReviewedRecording& recording : recordings) {
        // A chat alone can still be laid over its video in the editor.
        std::vector<FilePart> files = recording.videos;
        if (files.empty())
            files.emplace_back().path = recording.name;
        for (const QuotedMoment& item : recording.moments) {
            for (std::size_t part = 0; part < files.size(); ++part) {
                const TimeSpan held{files[part].start,
                                    part + 1 < files.size() ? files[part + 1].start : MediaTime::max()};
                const TimeSpan span = item.moment.span;
                if (!span.overlaps(held))
                    continue;
                // The frames that show the span, whose edges may have been rounded to a millisecond.
                const auto frameAt
                    = [&](MediaTime time, double slack) { return (toSeconds(time - held.begin) + slack) * frameRate; };
                const auto first = static_cast<std::int64_t>(frameAt(std::max(span.begin, held.begin), 0.001));
                const auto end = static_cast<std::int64_t>(std::ceil(frameAt(std::min(span.end, held.end), -0.001)));
                shots.push_back({QString::fromStdString(files[part].path), first,
                                 std::max<std::int64_t>(end - first, 1), &item, !recording.videos.empty()});
            }
        }
    }
    return shots;
}

} // namespace

Result<std::string> edlOf(std::span<const ReviewedRecording> recordings, const std::string& title, double frameRate)
{
    const std::int64_t base = std::llround(frameRate);
    const auto timecode = [base](std::int64_t frame) {
        return std::format("{:%T}:{:02}", std::chrono::seconds(frame / base), frame % base);
    };
    std::string text = "TITLE: " + oneLine(title, 70) + "\nFCM: NON-DROP FRAME\n";
    std::int64_t recorded = 3600 * base;
    for (int number = 0; const auto& [path, first, count, item, hasVideo] : shotsOf(recordings, frameRate)) {
        if (++number > 999 || std::max(first, recorded) + count >= 24 * 3600 * base)
            return failure("An EDL holds at most 999 moments, within 24 hours. OpenTimelineIO has no such limits");
        text += std::format("\n{:03}  AX       AA/V  C        {} {} {} {}\n* FROM CLIP NAME: {}\n* COMMENT: {}\n",
                            number, timecode(first), timecode(first + count), timecode(recorded),
                            timecode(recorded + count), oneLine(QFileInfo(path).fileName().toStdString(), 255),
                            item->title());
        recorded += count;
    }
    return text;
}

std::string otioOf(std::span<const ReviewedRecording> recordings, const std::string& title, double frameRate)
{
    const auto object = [](const QString& schema, QJsonObject fields) {
        fields[u"OTIO_SCHEMA"] = schema;
        return fields;
    };
    const auto frames = [&](std::int64_t count) {
        return object(u"RationalTime.1"_s, {{u"rate"_s, frameRate}, {u"value"_s, static_cast<double>(count)}});
    };
    QJsonArray clips;
    for (const auto& [path, first, count, item, hasVideo] : shotsOf(recordings, frameRate)) {
        const QJsonObject said{{u"reason"_s, QString::fromStdString(listOf(item->moment.reason).shown())},
                               {u"tags"_s, QString::fromStdString(item->tags)},
                               {u"note"_s, QString::fromStdString(item->note)}};
        clips.append(
            object(u"Clip.1"_s,
                   {{u"name"_s, QString::fromStdString(item->title())},
                    {u"metadata"_s, QJsonObject{{u"uproar"_s, said}}},
                    {u"media_reference"_s,
                     hasVideo ? object(u"ExternalReference.1"_s, {{u"target_url"_s, escapeTargetUrl(path)}})
                              : object(u"MissingReference.1"_s, {{u"name"_s, path}})},
                    {u"source_range"_s,
                     object(u"TimeRange.1"_s, {{u"start_time"_s, frames(first)}, {u"duration"_s, frames(count)}})}}));
    }
    // One track, since LosslessCut would list each moment once for every track.
    const QJsonObject track
        = object(u"Track.1"_s, {{u"name"_s, u"Moments"_s}, {u"kind"_s, u"Video"_s}, {u"children"_s, clips}});
    return QJsonDocument(object(u"Timeline.1"_s,
                                {{u"name"_s, QString::fromStdString(title)},
                                 {u"tracks"_s, object(u"Stack.1"_s, {{u"children"_s, QJsonArray{track}}})}}))
        .toJson()
        .toStdString();
}

} // namespace uproar
