#pragma once

#include "base/comment.h"

namespace uproar {

/// What neither the overlay nor the detector is to see. Both lists are sorted, and spelled as `foldedName` does.
struct Mutes {
    std::vector<std::string> words; // or phrases
    std::vector<std::string> senders;

    [[nodiscard]] static Mutes of(std::vector<std::string> words, std::vector<std::string> senders);
    /// Empty for none.
    [[nodiscard]] std::string digest() const;
    /// A word does not match inside a longer Latin one.
    void applyTo(Chat& chat) const;

    friend bool operator==(const Mutes&, const Mutes&) = default;
};

} // namespace uproar
