#pragma once

#include "base/file_part.h"

#include <memory>
#include <vector>

namespace uproar {

class Tape;

/// What to read as one video: a file on its own clock, or else `parts`, one after the other, with their clocks mended.
struct Footage {
    Footage(std::string firstFile, std::vector<FilePart> allParts = {}, std::shared_ptr<const Tape> growing = {})
        : path(std::move(firstFile))
        , parts(std::move(allParts))
        , tape(std::move(growing))
    {
    }

    std::string path;
    std::vector<FilePart> parts;
    std::shared_ptr<const Tape> tape; // if that file is still being recorded. Reading then waits for the recorder
};

} // namespace uproar
