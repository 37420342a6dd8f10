#pragma once

#include "base/message.h"
#include "ui/shell/dialogs.h"

namespace uproar {

// What a user can answer about a table, as `ChatAnswers` spells it.

[[nodiscard]] Choices encodingChoices();
[[nodiscard]] Choices timeUnitChoices();
[[nodiscard]] Choices decimalChoices();
/// `first`, and then the columns by their numbers.
[[nodiscard]] Choices columnChoices(const Choices::value_type& first, std::span<const std::string> headings);

/// Without the command line's options, or the folder.
[[nodiscard]] Message plainly(const Error& error, const std::string& path);

} // namespace uproar
