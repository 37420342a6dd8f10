#pragma once

#include "base/comment.h"

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <unordered_map>

namespace uproar {

/// Replaces viewers' names in comment text by "@…": whatever follows an "@", and the name of any sender of the chat.
/// A sender's name that is also an ordinary word or an emote is kept.
class NameRedactor {
public:
    /// Collects the senders of `chat`'s comments and events. Takes time linear in the size of `chat`.
    explicit NameRedactor(const Chat& chat);

    [[nodiscard]] std::string redactNames(const std::string& text) const;

private:
    struct Name {
        std::u32string spelling; // as the sender writes it
        bool isDictionaryText = false; // redacted only where it is capitalised as a name
        bool isChatVocabulary = false; // an emote or a word that this chat uses throughout; never redacted
    };
    /// Lets the map be searched with a string view.
    struct TextHash : std::hash<std::u32string_view> {
        using is_transparent = void;
    };
    using NameMap = std::unordered_map<std::u32string, Name, TextHash, std::equal_to<>>;

    void addName(const std::string& sender);
    void markOrdinaryWords(std::span<const Comment> comments);
    /// Returns the longest name that starts at `index` of `folded` and lies on word boundaries, or null.
    [[nodiscard]] const NameMap::value_type* findNameAt(std::u32string_view folded, std::size_t index) const;

    NameMap m_names; // by the folded name
    /// By a name's first two code points: bit n - 1 is set if such a name has length n.
    std::unordered_map<std::uint64_t, std::uint64_t> m_lengthMasks;
};

} // namespace uproar
