#pragma once

#include "store/project.h"

namespace uproar {

/// The keys that Label mode leaves free for categories.
constexpr std::string_view categoryKeys = "123456789ADHQTVZ";

constexpr int usualAssessors = 5;

/// The project's rule for what to mark, or the default.
[[nodiscard]] Message ruleOf(const Study& study);

/// With the first key and the first colour that `others` have left.
[[nodiscard]] Category newCategory(std::span<const Category> others);

/// Tidies the names, and refuses any that is empty or there twice, a key used twice, and the removal of someone who has
/// worked on the project.
[[nodiscard]] Result<> saveStudy(Project& project, Study study, const Study& before);

} // namespace uproar
