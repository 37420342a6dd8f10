#include "store/database.h"

#include <QDateTime>

namespace uproar {

Result<std::vector<Snapshot>> Project::snapshots() const
{
    return m_database->attempt([&] {
        std::vector<Snapshot> snapshots;
        SQLite::Statement row = m_database->query("SELECT id, name, created, vote FROM snapshots ORDER BY created, id");
        while (row.executeStep())
            snapshots.push_back({row.getColumn(0), row.getColumn(1), row.getColumn(2),
                                 VoteRule::parse(row.getColumn(3).getText()).value_or(VoteRule())});
        return snapshots;
    });
}

Result<std::vector<Mark>> Project::marksOf(const Snapshot& snapshot) const
{
    return m_database->attempt([&] {
        std::vector<Mark> marks;
        SQLite::Statement row = m_database->query(
            "SELECT position, recording, assessor_name, kind, start_time, end_time, category, note, blind, ruling FROM "
            "snapshot_marks JOIN recordings AS r ON r.id = recording WHERE snapshot = ? ORDER BY r.rowid, position",
            snapshot.id);
        while (row.executeStep())
            marks.push_back(markIn(row));
        return marks;
    });
}

Result<Snapshot> Project::add(Snapshot snapshot, std::span<const Mark> marks, const Job& job)
{
    snapshot.id = newId();
    snapshot.created = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs).toStdString();
    UPROAR_TRY(insert, m_database->attempt([&] {
        return m_database->query("INSERT INTO snapshot_marks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    }));
    UPROAR_CHECK(m_database->writeInBatches(marks.size(), job, [&](std::size_t index) {
        const Mark& mark = marks[index];
        runAgain(insert, snapshot.id, static_cast<std::int64_t>(index), mark.recording, mark.assessor,
                 std::string(nameOf(mark.kind)), mark.span.begin.count(), mark.span.end.count(), mark.category,
                 mark.note, int{mark.blind}, int{mark.isRuling});
    }));
    // It exists from here on.
    UPROAR_CHECK(m_database->write([&] {
        m_database->run("INSERT INTO snapshots VALUES (?, ?, ?, ?)", snapshot.id, snapshot.name, snapshot.created,
                        snapshot.vote.text());
    }));
    return snapshot;
}

} // namespace uproar
