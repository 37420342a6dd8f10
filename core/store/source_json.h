#pragma once

// The columns that hold JSON. Times are microseconds. Private to this module.

#include "store/project.h"

namespace uproar {

/// Its parts and gaps. Empty if it has neither.
[[nodiscard]] std::string layoutText(const SourceFile& file);
void readLayout(const std::string& text, SourceFile& file);

[[nodiscard]] std::string originText(const ChatOrigin& origin);
[[nodiscard]] ChatOrigin originIn(const std::string& text);

} // namespace uproar
