#pragma once

#include "base/time.h"

namespace uproar {

/// One of the files that make up a video or a chat.
struct FilePart {
    std::string path;
    std::string fingerprint;
    MediaTime start{}; // in the recording

    friend bool operator==(const FilePart&, const FilePart&) = default;
};

/// A video's timestamps that leap further than this are taken to be wrong, and parts further apart to be of two
/// broadcasts. Anything shorter is time that passed, in the chat as well.
constexpr std::chrono::minutes longestGap{10};
constexpr std::chrono::seconds shortestGap{2};

} // namespace uproar
