#include "store/journal.h"
#include "store/names.h"

#include <sqlite3.h>

#include <map>
#include <set>

namespace uproar {
namespace {

constexpr const char* markColumns
    = "id, recording, assessor, kind, start_time, end_time, category, note, blind, ruling";

/// Reads and writes marks, whose rows name the assessor by id and the category as it was called at the time.
class MarkRows {
public:
    explicit MarkRows(Database& database)
        : m_database(database)
        , m_assessors(database, "assessor")
        , m_categories(database, "category")
        , m_append(database.connection,
                   std::string("INSERT INTO mark_revisions (") + markColumns
                       + ", counter, replica, deleted) "
                         "SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(max(counter), 0) + 1, ?, ? FROM mark_revisions "
                         "WHERE id = ?1")
    {
    }

    [[nodiscard]] const Names& assessors() const { return m_assessors; }

    template <class... Values>
    std::vector<Mark> read(const std::string& from, const Values&... values)
    {
        std::vector<Mark> marks;
        for (SQLite::Statement row
             = m_database.query(std::string("SELECT ") + markColumns + " FROM " + from, values...);
             row.executeStep();) {
            Mark& mark = marks.emplace_back(markIn(row));
            mark.assessor = m_assessors.nameOf(mark.assessor);
            mark.category = m_categories.spellingOf(mark.category);
        }
        return marks;
    }

    void append(const Mark& mark, bool deleted)
    {
        runAgain(m_append, mark.id, mark.recording, mark.isRuling ? "" : m_assessors.ensureAssessor(mark.assessor),
                 std::string(nameOf(mark.kind)), mark.span.begin.count(), mark.span.end.count(), mark.category,
                 mark.note, int{mark.blind}, int{mark.isRuling}, m_database.replica, int{deleted});
    }

    /// All that tells one mark from another, but for its recording and its span.
    [[nodiscard]] std::string contentOf(const Mark& mark) const
    {
        const auto line
            = [](const std::string& text) { return QByteArray::fromStdString(text).trimmed().toStdString() + '\n'; };
        return line(m_assessors.idOf(mark.assessor)) + line(std::string(nameOf(mark.kind)))
            + line(m_categories.spellingOf(mark.category)) + line(mark.note);
    }

private:
    Database& m_database;
    Names m_assessors;
    Names m_categories;
    SQLite::Statement m_append;
};

bool hasNear(const std::set<TimeSpan>& spans, TimeSpan span, MediaTime precision)
{
    return std::any_of(spans.lower_bound({span.begin - precision, span.end - precision}),
                       spans.upper_bound({span.begin + precision, span.end + precision}),
                       [&](TimeSpan other) { return std::chrono::abs(other.end - span.end) <= precision; });
}

} // namespace

Mark markIn(const SQLite::Statement& row)
{
    const auto* kind = std::ranges::find(markKindNames, row.getColumn(3).getText());
    if (kind == markKindNames.end())
        throw SQLite::Exception("a mark has no kind", SQLITE_CORRUPT);
    return {row.getColumn(0).getString(),
            row.getColumn(1).getString(),
            row.getColumn(2).getString(),
            static_cast<MarkKind>(kind - markKindNames.begin()),
            {timeIn(row.getColumn(4)), timeIn(row.getColumn(5))},
            row.getColumn(6).getString(),
            row.getColumn(7).getString(),
            row.getColumn(8).getInt() != 0,
            row.getColumn(9).getInt() != 0};
}

Result<std::vector<Mark>> Project::marks(const MarkQuery& query) const
{
    return m_database->attempt([&] {
        const ReadLock lock(*m_database);
        MarkRows rows(*m_database);
        const std::string assessor
            = query.recording.empty() ? "assessor" : "+assessor"; // the recording's index is the narrower
        const std::string from = std::string("marks_and_rulings WHERE (NOT ruling OR ?1) AND ")
            + (query.recording.empty() ? "?2 = ''" : "recording = ?2")
            + (query.assessor.empty() ? " AND ?3 != ''" : " AND " + assessor + " IN (SELECT value FROM json_each(?3))");
        std::unordered_map<std::string, std::vector<Mark>> byId;
        for (Mark& mark :
             rows.read(from, int{query.withRulings}, query.recording, rows.assessors().idsOf(query.assessor)))
            byId[mark.recording].push_back(std::move(mark));

        std::vector<Mark> marks;
        for (const std::string& id : textsIn(m_database->query(std::string("SELECT id FROM recordings AS r WHERE ")
                                                               + shelfOfRecording + " < 2 ORDER BY rowid"))) {
            std::vector<Mark>& own = byId[id];
            std::ranges::sort(own, isBefore);
            marks.insert(marks.end(), std::move_iterator(own.begin()), std::move_iterator(own.end()));
        }
        return marks;
    });
}

Result<> Project::edit(std::span<const Mark> saved, std::span<const Mark> removed)
{
    UPROAR_CHECK(m_database->write([&] {
        MarkRows rows(*m_database);
        for (const Mark& mark : removed)
            rows.append(mark, true);
        for (const Mark& mark : saved) {
            rows.append(mark, false);
            // A watched span is revised every second while it grows. Only the newest revision can win a merge.
            if (mark.kind == MarkKind::watched)
                m_database->run("DELETE FROM mark_revisions WHERE id = ?1 AND replica = ?2 AND counter < "
                                "(SELECT max(counter) FROM mark_revisions WHERE id = ?1)",
                                mark.id, m_database->replica);
        }
    }));
    noteInJournal(*m_database, removed);
    noteInJournal(*m_database, saved);
    return {};
}

Result<int> Project::addNew(std::vector<Mark> marks, const Job& job, MediaTime precision)
{
    UPROAR_TRY(all, recordings());
    // Not by the recording's id: two projects that import one table for one file then get the same marks.
    std::map<std::string, std::string> identities;
    for (const Recording& recording : all)
        identities[recording.id] = recording.name + '\n' + recording.video.fingerprint + recording.chat.fingerprint;

    std::optional<MarkRows> rows;
    std::unordered_map<std::string, std::set<TimeSpan>> known;
    UPROAR_CHECK(m_database->attempt([&] {
        for (const Mark& mark : rows.emplace(*m_database).read("mark_revisions WHERE NOT ruling"))
            known[mark.recording + rows->contentOf(mark)].insert(mark.span);
    }));
    // A row that differs from a label only in its category or note corrects it, unless the file has that label too.
    UPROAR_TRY(present, this->marks());
    std::unordered_map<std::string, std::set<TimeSpan>> offered;
    for (const Mark& mark : marks)
        offered[mark.recording + rows->contentOf(mark)].insert(mark.span);
    const auto placeOf = [&](const Mark& mark) {
        return std::tuple(mark.recording, rows->assessors().idOf(mark.assessor), mark.kind, mark.span);
    };
    std::map<decltype(placeOf({})), const Mark*> correctable;
    for (const Mark& mark : present) {
        if (!hasNear(offered[mark.recording + rows->contentOf(mark)], mark.span, precision))
            correctable[placeOf(mark)] = &mark;
    }
    std::erase_if(marks, [&](const Mark& mark) {
        return hasNear(known[mark.recording + rows->contentOf(mark)], mark.span, precision);
    });

    for (Mark& mark : marks) {
        const auto old = correctable.extract(placeOf(mark));
        if (!old || old.mapped()->blind != mark.blind)
            mark.id = idFrom(identities[mark.recording] + '\n' + rows->contentOf(mark)
                             + std::to_string(mark.span.begin.count()) + '-' + std::to_string(mark.span.end.count()));
        else // a bare row, as from a table without those columns, erases nothing
            mark.id = mark.category.empty() && mark.note.empty() ? std::string() : old.mapped()->id;
    }
    std::erase_if(marks, [](const Mark& mark) { return mark.id.empty(); });
    // Watched spans go last: without their labels, after a crash, they would say that nothing happened. In the order of
    // the ids, a batch touches few pages.
    std::ranges::stable_sort(marks, {}, [](const Mark& mark) {
        return std::pair(mark.kind == MarkKind::watched, std::string_view(mark.id));
    });
    marks.erase(std::ranges::unique(marks, {}, &Mark::id).begin(), marks.end());
    UPROAR_CHECK(
        m_database->writeInBatches(marks.size(), job, [&](std::size_t index) { rows->append(marks[index], false); }));
    return static_cast<int>(marks.size());
}

} // namespace uproar
