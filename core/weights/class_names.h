#pragma once

#include "base/message.h"

namespace uproar {

/// What PyTorchVideo's makers call the file.
constexpr std::string_view classNamesFile = "kinetics_classnames.json";

/// Reads a JSON object that gives each name its number, from 0 to below `count`.
[[nodiscard]] Result<std::vector<std::string>> readClassNames(const std::string& path, int count);

} // namespace uproar
