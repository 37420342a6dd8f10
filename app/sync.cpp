#include "app/commands.h"
#include "workflow/syncing.h"
#include "workflow/typed_text.h"

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

Result<std::vector<SyncPoint>> pointsOf(const std::vector<std::string>& anchors)
{
    std::vector<SyncPoint> points;
    for (const std::string& anchor : anchors) {
        const std::size_t sign = anchor.find('=');
        if (sign == std::string::npos)
            return failure("\"%1\" is not a sync point. Write the chat's time and the video's, like 1:02:30=59:10",
                           excerpt(anchor));
        UPROAR_TRY(inChat, parseTypedTime(anchor.substr(0, sign)));
        UPROAR_TRY(inVideo, parseTypedTime(anchor.substr(sign + 1)));
        points.push_back({inChat, inVideo - inChat});
    }
    std::ranges::sort(points);
    return points;
}

/// Without an offset of its own, the chat before the first point goes with that point.
Result<Sync> wantedSync(const Arguments& arguments, const Project& project, const Recording& recording, Report& report)
{
    Sync sync = recording.sync;
    if (arguments.automatic) {
        UPROAR_TRY(found, alignmentOf(project, recording));
        sync = found.sync;
        report.warnings = found.warnings;
    } else if (arguments.start) {
        UPROAR_TRY(origin, project.originOf(recording.chat.fingerprint));
        UPROAR_TRY(found, syncFromStart(origin, *arguments.start));
        sync = found;
    } else if (arguments.offset) {
        UPROAR_TRY(offset, parseTypedTime(*arguments.offset));
        sync = {offset, {}, sync.endsWithVideo};
    }
    if (!arguments.anchors.empty()) {
        UPROAR_TRY(points, pointsOf(arguments.anchors));
        if (!Sync{{}, points}.isInOrder())
            return failure("Those sync points contradict each other: a later comment would come before an earlier one");
        if (!arguments.automatic && !arguments.start && !arguments.offset) {
            sync.shift = points.front().shift;
            points.erase(points.begin());
        }
        sync.points = points;
    }
    UPROAR_TRY(nudge, parseTypedTime(arguments.nudge.value_or("0")));
    sync.shift += nudge;
    for (SyncPoint& point : sync.points)
        point.shift += nudge;
    return sync;
}

} // namespace

Result<Report> runSync(const Arguments& arguments, const Job& /*job*/)
{
    const bool writes
        = arguments.automatic || arguments.start || arguments.offset || arguments.nudge || !arguments.anchors.empty();
    UPROAR_TRY(project, writes ? Project::open(arguments.project) : Project::openToRead(arguments.project));
    UPROAR_TRY(recordings, project.recordings());
    UPROAR_TRY(recording, RecordingNames(recordings).require(arguments.recording));
    Report report;
    UPROAR_TRY(sync, wantedSync(arguments, project, recording, report));
    if (writes)
        UPROAR_CHECK(setSync(project, recording, sync));

    if (recording.video.exists() && sync.shift >= recording.video.end && sync.points.empty())
        report.warnings.push_back(
            message("The chat now begins after the end of the video, at %1", clockText(recording.video.end)));

    const auto exact = [](MediaTime time) { return clockText(time, Precision::milliseconds); };
    report.lines = {message("Offset: %1", exact(sync.shift)).shown()};
    QJsonArray points;
    for (const auto& [from, shift] : sync.points) {
        points.append(QJsonObject{{u"chat"_s, toSeconds(from)}, {u"video"_s, toSeconds(from + shift)}});
        report.lines.push_back(
            message("From %1 in the chat, which is %2 in the video: %3", exact(from), exact(from + shift), exact(shift))
                .shown());
    }
    report.json = {{u"offset"_s, toSeconds(sync.shift)}, {u"points"_s, points}};
    return report;
}

} // namespace uproar
