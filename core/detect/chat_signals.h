#pragma once

#include "base/statistics.h"
#include "base/time.h"
#include "text/tokens.h"

#include <array>
#include <cstdint>
#include <optional>

namespace uproar {

/// What the ranker and the drift test know of a chat beyond the audience features. Stored rankers depend on every
/// definition here.
struct ChatSignals {
    enum Count {
        all,
        returning, // from a sender who has written before
        brief,
        lengthy,
        conversation,
        rare, // from a sender who has been silent for five minutes
        capitals,
        echo, // the same phrase was written in the last 20 s
        countKinds,
    };

    /// One word in one comment.
    struct Use {
        int second = 0;
        std::uint32_t word = 0; // its hash
        float weight = 0; // less in a long comment
    };

    struct Remark {
        MediaTime time{};
        std::string_view text;
        const Tokens& tokens;
        float voice = 1; // how far it counts: less for a flood, and not at all for a bot
        float length = 0;
        bool isConversation = false;
        std::optional<MediaTime> silence; // since the sender's last comment
    };

    /// In order of time.
    void add(const Remark& remark);
    void resize(int seconds);

    std::array<Curve, countKinds> counts; // for each second
    std::vector<Use> uses;

private:
    struct Said {
        std::uint64_t phrase = 0;
        MediaTime time{};
    };
    std::vector<Said> m_lately; // each phrase has one slot, by its hash
};

} // namespace uproar
