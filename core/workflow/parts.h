#pragma once

#include "workflow/pairing.h"

namespace uproar {

/// Puts the consecutive parts of each broadcast together, in order, and marks the later ones as continuing. They lie in
/// one folder, and are known by the times in their names or their chats, or by being called parts.
[[nodiscard]] Pairing withPartsJoined(Pairing pairing, const Job& job = {});

/// The pairs of each recording.
[[nodiscard]] std::vector<std::span<const FilePair>> recordingsIn(const Pairing& pairing);

/// Of the recording that these pairs make.
[[nodiscard]] std::string nameOf(std::span<const FilePair> parts);

} // namespace uproar
