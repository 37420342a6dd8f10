#pragma once

#include "store/project.h"

namespace uproar {

/// What the files say about where a chat lies in its video.
struct Alignment {
    Sync sync;
    std::vector<Message> notes; // how it was found
    std::vector<Message> warnings; // that it could not be
};
[[nodiscard]] Alignment alignmentOf(const SourceFile& video, const SourceFile& chat, const ChatOrigin& origin);
[[nodiscard]] Result<Alignment> alignmentOf(const Project& project, const Recording& recording);

/// For a chat of clock times, if the video began at `start`, which is an ISO 8601 date and time.
[[nodiscard]] Result<Sync> syncFromStart(const ChatOrigin& origin, std::string_view start);

/// Moves the chat against the video. No label moves.
[[nodiscard]] Result<> setSync(Project& project, Recording recording, const Sync& sync);

} // namespace uproar
