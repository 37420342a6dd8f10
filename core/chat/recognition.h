#pragma once

// Private to this module.

#include "chat/chat_file.h"
#include "chat/readers.h"

namespace uproar {

/// How to read a file.
struct Recognised {
    FileKind kind = FileKind::otherText;
    std::string format; // empty if it is no chat
    Result<> (*read)(const Reading&, ChatBuilder&) = nullptr;
    std::string list; // in JSON, the path of its comments
};

/// From the piece that the file will give next.
[[nodiscard]] Recognised recognise(const TextFile& file);

} // namespace uproar
