#pragma once

#include "base/comment.h"

#include <functional>
#include <stop_token>

namespace uproar {

/// A channel on a server that speaks Twitch's IRC over a WebSocket.
struct TwitchRoom {
    /// From "twitch:NAME", "#NAME", a channel's page on twitch.tv, or "wss://HOST/PATH#NAME".
    [[nodiscard]] static std::optional<TwitchRoom> parse(const std::string& text);

    std::string server;
    std::string channel; // in lower case, without the "#"
};

struct Hearing {
    /// Since the last call, all at time zero.
    Chat chat;
    /// Why nothing can be heard, while the room is not joined. Empty while first connecting.
    std::optional<Message> trouble;
    bool isJoined = false;
};

/// Listens anonymously until it is stopped, and reconnects whenever it must. Calls `onHearing` twenty times a second,
/// on this thread. It needs a QCoreApplication.
void listenTo(const TwitchRoom& room, const std::stop_token& stop, const std::function<void(Hearing)>& onHearing);

} // namespace uproar
