#pragma once

#include "base/comment.h"

#include <array>

namespace uproar {

/// A sample of a chat's texts by which another copy of the same broadcast is recognised, whatever its format, its
/// senders' names and its time 0, and although either copy is trimmed or lacks some comments.
struct ChatSignature {
    /// A text, or a run of texts, that occurs once in the chat.
    struct Anchor {
        std::uint64_t hash = 0;
        MediaTime time{};
    };
    /// Those with the lowest hashes, in ascending order.
    struct Sample {
        std::size_t size = 0;
        std::array<Anchor, 128> anchors{};
    };

    TimeSpan span;
    std::array<Sample, 2> samples; // of single texts, and of runs for a chat with few distinct texts
};

/// `comments` is sorted by time.
[[nodiscard]] ChatSignature computeSignature(std::span<const Comment> comments);

/// Two chats of one broadcast, by their indexes. Time t of the second is time t + `offset` of the first.
struct ChatMatch {
    std::size_t first = 0;
    std::size_t second = 0; // greater than `first`
    MediaTime offset{};
};

/// Returns the pairs of which, where they overlap, at least half of the anchors agree at one offset. The time is linear
/// in the number of `signatures`.
[[nodiscard]] std::vector<ChatMatch> matchSignatures(std::span<const ChatSignature> signatures);

} // namespace uproar
