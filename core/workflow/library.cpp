#include "workflow/library.h"

#include "render/curves.h"
#include "workflow/analyze.h"
#include "workflow/chat_search.h"
#include "workflow/file_names.h"

#include <QFileInfo>
#include <QTimeZone>

namespace uproar {

using namespace std::chrono_literals;

Result<std::map<std::string, Airing>> airingsOf(const Project& project, std::span<const Recording> recordings)
{
    UPROAR_TRY(roles, project.roles());
    std::map<std::string, Airing> airings;
    for (const Recording& recording : recordings) {
        UPROAR_TRY(origin, project.originOf(recording.chat.fingerprint));
        Airing& airing = airings[recording.id];
        airing.channel = roles[recording.id].channel.empty() ? origin.room : roles[recording.id].channel;
        if (origin.zero) {
            airing.start = *origin.zero - recording.sync.shift;
        } else if (const std::optional<NameStamp> stamp = stampIn(recording.name)) {
            QDateTime local = QDateTime::fromMSecsSinceEpoch(stamp->time.time_since_epoch() / 1ms, QTimeZone::UTC);
            local.setTimeZone(QTimeZone::LocalTime);
            airing.start = local.toStdSysMilliseconds();
        }
        const QFileInfo file(
            QString::fromStdString((recording.video.exists() ? recording.video : recording.chat).path));
        airing.day = (airing.start ? QDateTime::fromMSecsSinceEpoch(airing.start->time_since_epoch() / 1ms)
                                   : file.lastModified())
                         .date();
    }
    return airings;
}

bool LibraryFilter::admits(const Recording& recording, const Airing& airing) const
{
    return recording.shelf == shelf && (channel.empty() || foldedName(channel) == foldedName(airing.channel))
        && (!from.isValid() || airing.day >= from) && (!to.isValid() || (airing.day.isValid() && airing.day <= to));
}

Result<QDate> parseDay(const std::string& text)
{
    const QString day = QString::fromStdString(text).trimmed().replace(u'/', u'-').replace(u'.', u'-');
    const QDate date = QDate::fromString(day, u"yyyy-M-d");
    return date.isValid() || day.isEmpty() ? Result<QDate>(date)
                                           : failure("\"%1\" is no day such as 2024-01-05", excerpt(text));
}

std::map<std::string, Digest> digestsOf(const Workspace& workspace, std::span<const Recording> recordings,
                                        std::map<std::string, Digest> known, const Job& job)
{
    std::map<std::string, Digest> digests;
    for (const Recording& recording : recordings) {
        const Result<std::string> key = job.isCancelled() ? cancelled() : analysisKeyOf(workspace.project, recording);
        if (key == known[recording.id].key) {
            digests[recording.id] = std::move(known[recording.id]);
        } else if (std::optional<Analysis> analysis = key && ChatIndex::isCached(workspace.cache, recording)
                       ? cachedAnalysis(workspace, recording)
                       : std::nullopt) {
            analysis->moments.resize(std::min<std::size_t>(analysis->moments.size(), usualMomentCount));
            digests[recording.id]
                = {*key, columnPeaks(analysis->score, {{{}, recording.duration()}, 0, sparklineLength}),
                   std::move(analysis->moments)};
        }
    }
    return digests;
}

Result<Analysis> prepare(const Workspace& workspace, const Recording& recording, const Job& job)
{
    UPROAR_TRY(analysis, analyze(workspace, recording, job));
    UPROAR_CHECK(ChatIndex::of(workspace, recording));
    trimCache(workspace);
    return std::move(analysis);
}

double cacheLimitOf(const Project& project)
{
    const double limit = QByteArray::fromStdString(project.setting("cache limit").value_or("")).toDouble();
    return limit > 0 ? limit : 20;
}

Result<> setCacheLimit(Project& project, double gigabytes)
{
    return project.setSetting("cache limit", QByteArray::number(gigabytes).toStdString());
}

double trimCache(const Workspace& workspace, std::chrono::seconds grace)
{
    // A job that was running when its recording was removed may have written since.
    workspace.cache.removeEntriesOfChats(workspace.project.listRemovedChats().value_or(std::vector<std::string>()));
    return static_cast<double>(
               workspace.cache.trim(static_cast<std::int64_t>(cacheLimitOf(workspace.project) * 1e9), grace))
        / 1e9;
}

} // namespace uproar
