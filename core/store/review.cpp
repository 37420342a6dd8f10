// The analysts' verdicts and timed tables.

#include "store/database.h"
#include "store/journal.h"
#include "store/message_json.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <sqlite3.h>

#include <cmath>

namespace uproar {
namespace {

template <class Enum>
Enum valueNamed(std::span<const std::string_view> names, const SQLite::Column& cell)
{
    const auto found = std::ranges::find(names, cell.getText());
    if (found == names.end())
        throw SQLite::Exception("a verdict has no kind", SQLITE_CORRUPT);
    return static_cast<Enum>(found - names.begin());
}

} // namespace

Result<std::vector<Verdict>> Project::verdicts(const std::string& recording) const
{
    return m_database->attempt([&] {
        std::vector<Verdict> verdicts;
        SQLite::Statement row = m_database->query(
            "SELECT id, recording, author, decision, start_time, end_time, eruption_start, eruption_end, score, kind, "
            "reason, comment, trimmed, tags, note FROM verdicts WHERE "
                + std::string(recording.empty() ? "? = ''" : "recording = ?") + " ORDER BY written DESC, id",
            recording);
        const auto spanAt
            = [&](int first) { return TimeSpan{timeIn(row.getColumn(first)), timeIn(row.getColumn(first + 1))}; };
        while (row.executeStep())
            verdicts.push_back(
                {row.getColumn(0), row.getColumn(1), row.getColumn(2),
                 valueNamed<Decision>(decisionNames, row.getColumn(3)),
                 Moment{spanAt(4), spanAt(6), static_cast<float>(row.getColumn(8).getInt()) / 1000,
                        valueNamed<MomentKind>(momentKindNames, row.getColumn(9)),
                        messagesIn(QJsonDocument::fromJson(row.getColumn(10).getText()).array()), row.getColumn(11)},
                 row.getColumn(12).getInt() != 0, row.getColumn(13), row.getColumn(14)});
        return verdicts;
    });
}

Result<> Project::save(const Verdict& verdict)
{
    const Moment& moment = verdict.moment;
    const WallTime now = std::chrono::floor<MediaTime>(std::chrono::system_clock::now());
    UPROAR_CHECK(m_database->write([&] {
        m_database->revise("verdict_revisions", verdict.id, false, verdict.recording, verdict.author,
                           std::string(decisionNames[std::to_underlying(verdict.decision)]), moment.span.begin.count(),
                           moment.span.end.count(), int{verdict.isTrimmed}, verdict.tags, verdict.note,
                           moment.eruption.begin.count(), moment.eruption.end.count(),
                           static_cast<int>(std::lround(1000 * moment.score)), std::string(nameOf(moment.kind)),
                           QJsonDocument(jsonOf(moment.reason)).toJson(QJsonDocument::Compact).toStdString(),
                           moment.typicalComment, now.time_since_epoch().count());
    }));
    noteVerdictInJournal(*m_database, verdict.id);
    return {};
}

Result<std::vector<Series>> Project::seriesOf(const std::string& recording) const
{
    return m_database->attempt([&] {
        std::vector<Series> all;
        SQLite::Statement row
            = m_database->query("SELECT name, points FROM series WHERE recording = ? ORDER BY name", recording);
        while (row.executeStep()) {
            Series& series = all.emplace_back(row.getColumn(0).getString());
            for (const QJsonValue point : QJsonDocument::fromJson(row.getColumn(1).getText()).array())
                series.sums[point[0].toInt()] = point[1].toDouble();
        }
        return all;
    });
}

Result<> Project::setSeries(const std::string& recording, const Series& series)
{
    QJsonArray points;
    for (const auto& [second, sum] : series.sums)
        points.append(QJsonArray{second, sum});
    return m_database->write([&] {
        // The recording may have had another id, and so the series too, in another project.
        std::vector<std::string> ids = textsIn(
            m_database->query("SELECT id FROM series WHERE recording = ? AND name = ?", recording, series.name));
        if (ids.empty())
            ids.push_back(idFrom("series\n" + recording + '\n' + series.name));
        for (const std::string& id : ids)
            m_database->revise("series_revisions", id, series.sums.empty() || id != ids.front(), recording, series.name,
                               QJsonDocument(points).toJson(QJsonDocument::Compact).toStdString());
    });
}

} // namespace uproar
