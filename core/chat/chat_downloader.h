#pragma once

// Private to this module.

#include "chat/chat_builder.h"

namespace uproar {

/// One of chat-downloader's items, from its JSON or its CSV. The schema of 2020 has no types.
struct DownloaderItem {
    std::optional<double> offset; // only in a replay
    std::optional<double> sent; // Unix time
    std::string shownTime;
    std::string id;
    std::string type;
    std::string text;
    std::string sender;
    std::string login;
    std::string authorId;
    std::string targetId; // of the message that a deletion removes
    std::string bannedLogin;
    std::string roomId;
    std::string sourceRoomId; // in Twitch's shared chat, the channel that it was written in
    std::string colour;
    Placement placement = Placement::scrolling; // only Uproar writes it
    std::string price;
    std::string currency;
    double amount = 0;
    bool isTicker = false;

    /// Nested keys are joined with dots.
    void take(std::string_view field, std::string_view value);
    void addTo(ChatBuilder& chat);
    /// Returns the key by which a ban names the author: YouTube's channel id, or Twitch's login.
    [[nodiscard]] std::uint64_t computeAuthorKey() const;
};

} // namespace uproar
