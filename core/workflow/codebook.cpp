#include "workflow/codebook.h"

#include "workflow/workspace.h"

#include <QString>

#include <set>

namespace uproar {
namespace {

template <class Entry>
Result<> tidyNames(std::vector<Entry>& entries, const char* ifEmpty)
{
    std::set<std::string> taken;
    for (Entry& entry : entries) {
        entry.name = QString::fromStdString(entry.name).simplified().toStdString();
        if (entry.name.empty())
            return failure(ifEmpty);
        if (!taken.insert(foldedName(entry.name)).second)
            return failure("\"%1\" is there twice", excerpt(entry.name));
    }
    return {};
}

} // namespace

Message ruleOf(const Study& study)
{
    if (!study.rule.empty())
        return message("%1", study.rule);
    return message("Mark what the presenter does that makes the audience erupt, from where the action begins to where "
                   "it ends. Do not mark the eruption in the chat.");
}

Category newCategory(std::span<const Category> others)
{
    // Okabe and Ito's colours, which stay apart under colour blindness, and then three of Paul Tol's.
    constexpr std::array<std::uint32_t, 9> colours{0x56B4E9, 0xE69F00, 0xCC79A7, 0xF0E442, 0x0072B2,
                                                   0xD55E00, 0xAA4499, 0x999933, 0x88CCEE};
    Category category{.colour = *std::ranges::min_element(colours, {}, [&](std::uint32_t colour) {
                          return std::ranges::count(others, colour, &Category::colour);
                      })};
    const auto* free = std::ranges::find_if(
        categoryKeys, [&](char key) { return !std::ranges::contains(others, std::string(1, key), &Category::key); });
    if (free != categoryKeys.end())
        category.key = *free;
    return category;
}

Result<> saveStudy(Project& project, Study study, const Study& before)
{
    UPROAR_CHECK(refuseAssignment(project));
    UPROAR_CHECK(tidyNames(study.assessors, translatable("An assessor has no name")));
    UPROAR_CHECK(tidyNames(study.categories, translatable("A category has no name")));
    for (const Category& category : study.categories) {
        if (std::ranges::contains(before.categories, category))
            continue; // a clash that a merge has left must not block other changes
        if (std::ranges::contains(markKindNames, foldedName(category.name)))
            return failure("\"%1\" has a meaning of its own in exported files. Choose another name", category.name);
        if (!category.key.empty() && std::ranges::count(study.categories, category.key, &Category::key) > 1)
            return failure("Two categories have the key %1", category.key);
    }
    for (const Assessor& old : before.assessors) {
        if (std::ranges::contains(study.assessors, old.id, &Assessor::id))
            continue;
        UPROAR_TRY(marks, project.marks({.assessor = old.name}));
        if (!marks.empty())
            return failure("%1 has labels or watched time, and so cannot be removed, only left out", old.name);
    }
    return project.save(study, before);
}

} // namespace uproar
