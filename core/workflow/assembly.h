#pragma once

// Private to this module.

#include "workflow/add.h"
#include "workflow/sources.h"

namespace uproar {

/// The files of one recording, read and put together.
struct Assembly {
    std::size_t pairs = 1; // how many it took
    std::string recording; // the id of the one that these files have changed, if they have
    SourceFile video;
    ChatSource chat;
};

/// Takes as many of the pairs as make one recording. Files that the project has stay where they lie, since labels lie
/// on them: a new part goes into a gap or after the end. What cannot be read is noted in `additions`.
[[nodiscard]] Assembly assemble(std::span<const FilePair> pairs, const Project* project, const ChatAnswers& answers,
                                Answering answering, Additions& additions, const Job& job);

} // namespace uproar
