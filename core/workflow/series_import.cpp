#include "chat/timed_table.h"
#include "workflow/file_names.h"
#include "workflow/library.h"
#include "workflow/side_lanes.h"

#include <QDateTime>

#include <cmath>

namespace uproar {
namespace {

/// What the table's clock read when the recording began.
double startBy(const TimedTable& table, WallTime start)
{
    if (table.clock == TimedTable::Clock::date)
        return toSeconds(start.time_since_epoch());
    constexpr double day = 24 * 3600;
    const double time
        = QDateTime::fromMSecsSinceEpoch(start.time_since_epoch().count() / 1000).time().msecsSinceStartOfDay() / 1e3;
    return time - table.rows.front().seconds > day / 2 ? time - day : time; // its first row is after midnight
}

} // namespace

Result<SeriesImport> importSeries(Project& project, const SeriesRequest& request)
{
    UPROAR_CHECK(refuseAssignment(project));
    UPROAR_TRY(table, readTimedTable(request.file, request.answers));
    UPROAR_TRY(recordings, project.recordings());
    if (table.clock != TimedTable::Clock::date && request.recording.empty() && recordings.size() != 1)
        return failure("%1 has no dates that would tell its recording. Pass --recording", request.file);
    if (!request.recording.empty() && (table.clock != TimedTable::Clock::date || request.isOnlyThere))
        std::erase_if(recordings, [&](const Recording& recording) { return recording.id != request.recording; });
    UPROAR_TRY(airings, airingsOf(project, recordings));

    SeriesImport done{
        QString::fromStdString(request.name.empty() ? stemOf(request.file) : request.name).simplified().toStdString()};
    bool knowsAStart = table.clock == TimedTable::Clock::offset;
    for (const Recording& recording : recordings) {
        const std::optional<WallTime> start = airings[recording.id].start;
        if (table.clock != TimedTable::Clock::offset && !start)
            continue;
        knowsAStart = true;
        const double zero = table.clock == TimedTable::Clock::offset ? 0 : startBy(table, *start);
        Series series{done.name};
        for (const auto& [seconds, value] : table.rows) {
            if (const double time = seconds - zero; time >= 0 && time < secondsIn(recording.duration())) {
                series.sums[static_cast<int>(time)] += value;
                ++done.rows;
            }
        }
        if (!series.sums.empty()) {
            UPROAR_CHECK(project.setSeries(recording.id, series));
            ++done.recordings;
        }
    }
    if (done.recordings == 0)
        return failure(knowsAStart
                           ? "No row of %1 lies within a recording. A date that names no zone is read in this machine's"
                           : "%1 goes by the clock, but neither the recording's chat nor its name says when it began. "
                             "Give the times as offsets from its start",
                       request.file);
    UPROAR_TRY(hidden, readHiddenLanes(project));
    if (hidden.tables.erase(done.name) > 0)
        UPROAR_CHECK(saveHiddenLanes(project, hidden));
    done.unreadable = table.skipped;
    done.summary = message(
        "The lane \"%1\" %2. Rows in it: %3, in recordings: %4. Outside them: %5. Unreadable: %6.", done.name,
        table.valueHeading.empty() ? message("counts the rows")
                                   : message("adds up \"%1\"", excerpt(table.valueHeading)),
        done.rows, done.recordings, std::max<std::ptrdiff_t>(0, std::ssize(table.rows) - done.rows), table.skipped);
    return done;
}

Result<std::vector<std::string>> headingsOfSeries(const SeriesRequest& request)
{
    return headingsOfTimedTable(request.file, request.answers.encoding);
}

} // namespace uproar
