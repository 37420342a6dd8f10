#pragma once

// Private to this module.

#include "base/time.h"

#include <optional>

namespace uproar {

/// The file beside this one with which its recorder has gone on: the same ending, and the same name but for a later
/// time or the next number. Empty if there is none.
[[nodiscard]] std::string successorOf(const std::string& path);

/// How long after the one the other was begun, if their names say so to the second.
[[nodiscard]] std::optional<MediaTime> timeBetweenNames(const std::string& path, const std::string& next);

/// The chat that has a video's name, even if its recorder has not written to it yet. Empty if there is none.
[[nodiscard]] std::string chatBeside(const std::string& video);

/// The video in a folder that is being written to, or else the chat file. Empty if there is none.
[[nodiscard]] std::string newestIn(const std::string& folder);

} // namespace uproar
