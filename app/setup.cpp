#include "app/commands.h"
#include "workflow/agreement_words.h"
#include "workflow/codebook.h"

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

template <class Entry>
Entry& entryCalled(std::vector<Entry>& entries, const std::string& name, Entry fresh)
{
    const auto found
        = std::ranges::find(entries, foldedName(name), [](const Entry& entry) { return foldedName(entry.name); });
    fresh.name = name;
    return found != entries.end() ? *found : entries.emplace_back(std::move(fresh));
}

Study changed(Study study, const Arguments& arguments)
{
    for (const std::string& name : arguments.assessors)
        entryCalled(study.assessors, name, {}).isLeftOut = false;
    for (const std::string& name : arguments.leftOut)
        entryCalled(study.assessors, name, {}).isLeftOut = true;
    for (const std::string& entry : arguments.categories) {
        const std::size_t equals = entry.find('=');
        Category& category = entryCalled(study.categories, entry.substr(0, equals), newCategory(study.categories));
        if (equals != std::string::npos)
            category.definition = entry.substr(equals + 1);
    }
    study.rule = arguments.rule.value_or(study.rule);
    study.vote = arguments.labels.vote.value_or(study.vote);
    return study;
}

} // namespace

Result<Report> runSetup(const Arguments& arguments, const Job& /*job*/)
{
    UPROAR_TRY(project, Project::open(arguments.project));
    UPROAR_TRY(before, project.study());
    for (const std::string& name : arguments.leftOut) {
        if (!std::ranges::contains(changed(before, {.assessors = arguments.assessors}).assessors, foldedName(name),
                                   [](const Assessor& one) { return foldedName(one.name); }))
            return failure("%1 has no assessor \"%2\"", arguments.project, excerpt(name));
    }
    if (const Study wanted = changed(before, arguments); wanted != before)
        UPROAR_CHECK(saveStudy(project, wanted, before));
    UPROAR_TRY(study, project.study());

    Report report{
        .lines = {message("Rule: %1", ruleOf(study)).shown(), message("Consensus: %1", voteText(study.vote)).shown()}};
    QJsonArray assessors;
    QJsonArray leftOut;
    for (const Assessor& assessor : study.assessors) {
        (assessor.isLeftOut ? leftOut : assessors).append(text(assessor.name));
        report.lines.push_back(message(assessor.isLeftOut ? "Left out: %1" : "Assessor: %1", assessor.name).shown());
    }
    QJsonArray categories;
    for (const Category& category : study.categories) {
        categories.append(QJsonObject{{u"name"_s, text(category.name)},
                                      {u"key"_s, text(category.key)},
                                      {u"colour"_s, colourText(category.colour)},
                                      {u"definition"_s, text(category.definition)}});
        report.lines.push_back(
            message("Category [%1] %2: %3", category.key, category.name, category.definition).shown());
    }
    report.json = {{u"assessors"_s, assessors},
                   {u"left_out"_s, leftOut},
                   {u"categories"_s, categories},
                   {u"rule"_s, text(ruleOf(study).text())},
                   {u"vote"_s, text(study.vote.text())}};
    return report;
}

} // namespace uproar
