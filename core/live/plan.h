#pragma once

// Private to this module.

#include "chat/twitch_socket.h"
#include "live/address.h"
#include "live/reception.h"
#include "live/watch.h"

namespace uproar {

/// What a request means. There is at most one video and one chat, and at least one of them.
struct Plan {
    [[nodiscard]] bool hasVideo() const { return address || !videoFile.empty(); }
    [[nodiscard]] bool hasChat() const { return room || !chatFile.empty(); }

    std::optional<Address> address;
    std::string videoFile;
    std::optional<TwitchRoom> room;
    std::string chatFile;
    ChatAnswers answers;
    MediaTime chatZero{}; // in the recording, of a chat file that nothing else places
};

/// Fails while a file that it needs is missing or empty.
[[nodiscard]] Result<Plan> planFor(const LiveRequest& request);

/// Writes the chat into the journal until `stop` is requested, and then closes it. `tape` is null without video.
[[nodiscard]] Result<> takeInChat(const Plan& plan, ChatJournal& journal, const Tape* tape, Reception& reception,
                                  const std::stop_token& stop);

} // namespace uproar
