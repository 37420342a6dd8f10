#pragma once

#include "base/message.h"
#include "base/time.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <ranges>
#include <span>
#include <tuple>

namespace uproar {

// The values of these enumerations are stored in project files.
enum class Placement : std::uint8_t { scrolling = 0, top = 1, bottom = 2 };
enum class EventKind : std::uint8_t { paid = 0, gift = 1, notice = 2, raid = 3 };

/// Why a comment is not counted as the audience's reaction. Readers set `moderated` and `sharedChat`, which are stored.
/// The detector derives the other reasons from the comments each time.
enum class Exclusion : std::uint8_t {
    none = 0,
    moderated = 1, // deleted by a moderator, or by a ban of its sender
    sharedChat = 2, // mirrored from a partner channel
    replayed = 3, // part of a backlog that the recorder received twice
    giveaway = 4, // the phrase that enters a draw
    botWave = 5, // a sentence pasted by many accounts that have written nothing else
};

constexpr std::uint32_t white = 0xFFFFFF;

/// A viewer's text that is not blank. Strings are UTF-8.
struct Comment {
    MediaTime time{};
    std::string text;
    std::string sender; // empty where unknown or masked: such comments are not one person's
    std::uint32_t colour = white; // 0xRRGGBB
    Placement placement = Placement::scrolling;
    Exclusion exclusion = Exclusion::none;
    /// Hashes of the ids by which a `Removal` refers to the comment, or 0. They are neither stored nor compared.
    std::uint64_t messageKey = 0;
    std::uint64_t authorKey = 0;

    friend bool operator==(const Comment& a, const Comment& b)
    {
        return std::tie(a.time, a.text, a.sender, a.colour, a.placement, a.exclusion)
            == std::tie(b.time, b.text, b.sender, b.colour, b.placement, b.exclusion);
    }
};

/// A moderator's deletion of one message, or a ban that deletes an author's messages. The unused key is 0.
struct Removal {
    MediaTime time{};
    std::uint64_t messageKey = 0;
    std::uint64_t authorKey = 0;

    friend bool operator==(const Removal&, const Removal&) = default;
};

/// Something in a chat that is not a comment, and so is not counted as one.
struct Event {
    MediaTime time{};
    EventKind kind = EventKind::notice;
    std::string text;
    std::string sender;
    double amount = 0;
    std::string currency;

    friend bool operator==(const Event&, const Event&) = default;
};

/// What a chat file says about its own clock.
struct ChatOrigin {
    std::optional<WallTime> zero; // when its time 0 was
    bool isWallClock = false; // that moment has nothing to do with the start of the video
    std::optional<std::chrono::seconds> utcOffset; // of the machine that wrote it
    std::optional<TimeSpan> trimmedTo; // the part of a broadcast that it covers. Time 0 is that part's start
    std::string room;

    friend bool operator==(const ChatOrigin&, const ChatOrigin&) = default;
};

/// The lists are sorted by time, with ties in file order. Times may be negative.
struct Chat {
    std::string format;
    std::vector<Comment> comments;
    std::vector<Event> events;
    std::vector<Message> warnings;
    ChatOrigin origin;
    bool isAnswered = false; // it was read as the user said, and not only as the file does
    std::vector<Removal> removals; // not stored. In a chat that is read in chunks, they may refer to earlier chunks

    void sort()
    {
        if (!std::ranges::is_sorted(comments, {}, &Comment::time))
            std::ranges::stable_sort(comments, {}, &Comment::time);
        if (!std::ranges::is_sorted(events, {}, &Event::time))
            std::ranges::stable_sort(events, {}, &Event::time);
        std::ranges::stable_sort(removals, {}, &Removal::time);
    }

    /// Adds `by` to every time.
    void shift(MediaTime by)
    {
        for (Comment& comment : comments)
            comment.time += by;
        for (Event& event : events)
            event.time += by;
        for (Removal& removal : removals)
            removal.time += by;
    }

    /// Takes the other's comments, events and removals. They may have to be sorted then.
    void append(Chat other)
    {
        comments.append_range(std::views::as_rvalue(other.comments));
        events.append_range(std::views::as_rvalue(other.events));
        removals.append_range(other.removals);
    }

    /// Just past the last comment.
    [[nodiscard]] MediaTime end() const
    {
        return comments.empty() ? MediaTime{} : std::max(MediaTime{}, comments.back().time + MediaTime(1));
    }
};

[[nodiscard]] inline std::span<const Comment> commentsIn(std::span<const Comment> sorted, TimeSpan span)
{
    const auto first = std::ranges::lower_bound(sorted, span.begin, {}, &Comment::time);
    return {first, std::ranges::lower_bound(first, sorted.end(), span.end, {}, &Comment::time)};
}

} // namespace uproar
