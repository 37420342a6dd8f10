// Assessors, the codebook, the rules, and who is to watch what.

#include "store/names.h"

#include <set>

namespace uproar {
namespace {

std::string ruleIn(Database& database, const std::string& id)
{
    SQLite::Statement row
        = database.query("SELECT text FROM rule_revisions WHERE id = ? ORDER BY counter DESC, replica DESC", id);
    return row.executeStep() ? row.getColumn(0).getString() : std::string();
}

/// The pilot round's ranges have no assessor.
constexpr const char* nobody = R"([""])";

std::vector<std::pair<Range, std::string>> rangesIn(Database& database, const std::string& assessorIds)
{
    std::vector<std::pair<Range, std::string>> ranges;
    SQLite::Statement row = database.query(
        "SELECT recording, start_time, end_time, ranges.id FROM ranges JOIN recordings AS r ON r.id = recording "
        "WHERE assessor IN (SELECT value FROM json_each(?)) ORDER BY r.rowid, start_time, end_time",
        assessorIds);
    while (row.executeStep())
        ranges.emplace_back(Range{row.getColumn(0), {timeIn(row.getColumn(1)), timeIn(row.getColumn(2))}},
                            row.getColumn(3).getString());
    return ranges;
}

void replaceRanges(Database& database, const std::string& assessorIds, const std::string& assessor,
                   std::span<const Range> ranges)
{
    std::set<Range> wanted(ranges.begin(), ranges.end());
    const auto revise = [&](const std::string& id, bool deleted, const Range& range) {
        database.revise("range_revisions", id, deleted, range.recording, assessor, range.span.begin.count(),
                        range.span.end.count());
    };
    for (const auto& [range, id] : rangesIn(database, assessorIds)) {
        if (wanted.erase(range) == 0)
            revise(id, true, range);
    }
    for (const Range& range : wanted)
        revise(newId(), false, range);
}

/// Calls `revise(id, deleted, entry)` for each entry that is new, changed or gone.
template <class Entry, class Revise>
void reviseChanged(const std::vector<Entry>& entries, const std::vector<Entry>& before, const Names& names,
                   Revise revise)
{
    for (const Entry& old : before) {
        if (!std::ranges::contains(entries, old.id, &Entry::id))
            revise(old.id, true, old);
    }
    for (const Entry& entry : entries) {
        if (!std::ranges::contains(before, entry))
            revise(entry.id.empty() ? names.idOf(entry.name) : entry.id, false, entry);
    }
}

/// A former name still leads to its bearer, in old labels and in files, so nothing else may take it.
template <class Entry>
Result<> checkNames(const std::vector<Entry>& entries, const Names& names)
{
    for (const Entry& entry : entries) {
        const std::string bearer = names.idOf(entry.name);
        const std::string present = names.nameOf(bearer);
        const bool isSame = entry.id.empty() ? !std::ranges::contains(entries, bearer, &Entry::id)
                                             : present == names.nameOf(entry.id);
        if (!present.empty() && !isSame)
            return failure("\"%1\" has been in use before, and labels may still carry it. Choose another name",
                           entry.name);
    }
    return {};
}

} // namespace

Result<Study> Project::study() const
{
    Database& database = *m_database;
    return database.attempt([&] {
        Study study{.rule = ruleIn(database, "marking"),
                    .vote = VoteRule::parse(ruleIn(database, "vote")).value_or(VoteRule())};
        const Names names(database, "assessor");
        SQLite::Statement row = database.query("SELECT id, left_out FROM assessors ORDER BY name COLLATE NOCASE, id");
        while (row.executeStep()) {
            const std::string id = row.getColumn(0).getString();
            if (!std::ranges::contains(study.assessors, names.nameOf(id), &Assessor::name))
                study.assessors.push_back({id, names.nameOf(id), row.getColumn(1).getInt() != 0});
        }
        row = database.query("SELECT * FROM categories ORDER BY key = '', key, name");
        while (row.executeStep())
            study.categories.push_back(
                {row.getColumn(0), row.getColumn(1), row.getColumn(2), row.getColumn(3), row.getColumn(4)});
        for (const auto& [range, id] : rangesIn(database, nobody))
            study.pilot.push_back(range);
        return study;
    });
}

Result<> Project::save(const Study& study, const Study& before)
{
    Database& database = *m_database;
    UPROAR_TRY(people, database.attempt([&] { return Names(database, "assessor"); }));
    UPROAR_TRY(categories, database.attempt([&] { return Names(database, "category"); }));
    UPROAR_CHECK(checkNames(study.assessors, people));
    UPROAR_CHECK(checkNames(study.categories, categories));
    return database.write([&] {
        reviseChanged(study.assessors, before.assessors, people,
                      [&](const auto& id, bool deleted, const Assessor& entry) {
                          database.revise("assessor_revisions", id, deleted, entry.name, int{entry.isLeftOut});
                      });
        reviseChanged(study.categories, before.categories, categories,
                      [&](const auto& id, bool deleted, const Category& entry) {
                          database.revise("category_revisions", id, deleted, entry.name, entry.key, entry.colour,
                                          entry.definition);
                      });
        if (study.rule != before.rule)
            database.revise("rule_revisions", "marking", false, study.rule);
        if (study.vote != before.vote)
            database.revise("rule_revisions", "vote", false, study.vote.text());
        if (study.pilot != before.pilot)
            replaceRanges(database, nobody, {}, study.pilot);
    });
}

Result<std::string> Project::spellingOf(const std::string& name) const
{
    return m_database->attempt([&] { return Names(*m_database, "assessor").spellingOf(name); });
}

Result<std::vector<Range>> Project::rangesOf(const std::string& assessor) const
{
    return m_database->attempt([&] {
        std::vector<Range> ranges;
        for (const auto& [range, id] : rangesIn(*m_database, Names(*m_database, "assessor").idsOf(assessor)))
            ranges.push_back(range);
        return ranges;
    });
}

Result<> Project::setRanges(const std::string& assessor, std::span<const Range> ranges)
{
    return m_database->write([&] {
        Names names(*m_database, "assessor");
        const std::string id = names.ensureAssessor(assessor);
        if (!m_database->query("SELECT 1 FROM assessors WHERE id = ?", id).executeStep())
            m_database->revise("assessor_revisions", id, false, names.nameOf(id), 0);
        replaceRanges(*m_database, names.idsOf(assessor), id, ranges);
    });
}

Result<bool> Project::isExposed(const std::string& recording, const std::string& assessor) const
{
    return m_database->attempt([&] {
        return m_database
            ->query("SELECT 1 FROM exposures WHERE recording = ? AND assessor IN (SELECT value FROM json_each(?))",
                    recording, Names(*m_database, "assessor").idsOf(assessor))
            .executeStep();
    });
}

Result<> Project::expose(const std::string& recording, const std::string& assessor)
{
    return m_database->write([&] {
        m_database->run("INSERT OR IGNORE INTO exposures VALUES (?, ?)", recording,
                        Names(*m_database, "assessor").idOf(assessor));
    });
}

Result<std::string> Project::assignee() const
{
    UPROAR_TRY(id, setting("assignee"));
    return m_database->attempt([&] { return Names(*m_database, "assessor").nameOf(id); });
}

Result<> Project::becomeAssignment(const Project& lead, const std::string& assessor)
{
    UPROAR_TRY(id, lead.m_database->attempt([&] { return Names(*lead.m_database, "assessor").idOf(assessor); }));
    UPROAR_TRY(study, lead.setting("study"));
    UPROAR_CHECK(setSetting("study", study));

    return setSetting("assignee", id);
}

} // namespace uproar
