#pragma once

#include "detect/audience.h"

namespace uproar {

/// Gives the features of `audienceOf` for a chat that arrives a second at a time, in bounded memory. They differ only
/// where a moderator removes a comment after its second.
class LiveAudience {
public:
    /// It is told of each second once that has been taken in.
    using OnSecond = std::function<void(float weight, float dispersion, const Chat& recent)>;

    explicit LiveAudience(Listening listening)
        : m_stream(listening)
    {
    }

    /// All that was said from `heard()` until `seconds`.
    void add(Chat chat, int seconds);
    [[nodiscard]] int heard() const { return m_heard; }

    /// The segments that can now be completed. The gaps before `settled` are final, and with `isOver` the chat is.
    [[nodiscard]] Audience advance(int settled, const std::vector<TimeSpan>& gaps, bool isOver,
                                   const OnSecond& onSecond);

private:
    [[nodiscard]] bool mayYetBeExplained(std::span<const Comment> pile) const;
    void forget();

    AudienceStream m_stream;
    Chat m_recent;
    int m_heard = 0;
    int m_taken = 0;
};

} // namespace uproar
