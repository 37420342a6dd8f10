#pragma once

// Recorders write bare "&" and "<", control characters and several roots, and stop in mid-file. An XML parser loses
// everything after the first of those, so this looks only for the few elements that a reader needs.

#include "chat/chat_builder.h"

namespace uproar {

/// Its parts are still escaped.
struct Element {
    std::string_view name;
    std::string_view attributes;
    std::string_view text;

    /// Unescaped. Empty if there is none.
    [[nodiscard]] std::string attribute(std::string_view wanted) const;
};

/// Decodes the entities that are valid, and leaves the rest as text.
[[nodiscard]] std::string unescaped(std::string_view text);

using ElementNames = std::initializer_list<std::string_view>;

/// Where the first of those elements that has attributes starts, or the end of the text.
[[nodiscard]] std::size_t findElement(std::string_view xml, ElementNames names, std::size_t from = 0);

/// The first element of that name, with or without attributes.
[[nodiscard]] Element firstElement(std::string_view xml, std::string_view name);

/// Hands over those that are complete, and tells `chat` of the others, and if the file ends in none of `roots`.
void scanElements(std::string_view xml, ElementNames names, ElementNames roots, ChatBuilder& chat,
                  const std::function<void(const Element&)>& onElement);

} // namespace uproar
