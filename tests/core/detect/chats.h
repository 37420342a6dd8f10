#pragma once

#include "base/comment.h"

#include <functional>
#include <random>

namespace uproar {

/// Builds a synthetic chat from stretches of comments at random times.
class ChatMaker {
public:
    explicit ChatMaker(unsigned seed = 1)
        : m_random(seed)
    {
    }

    /// Without a text, each comment is different. Without a sender, each has its own.
    ChatMaker& add(int from, int to, double perSecond, const std::string& text = {}, const std::string& sender = {})
    {
        std::exponential_distribution<double> pause(perSecond);
        for (double time = from + pause(m_random); time < to;) {
            const std::string word = "w" + std::to_string(m_random());
            m_chat.comments.push_back({fromSeconds(time), text.empty() ? word : text, sender.empty() ? word : sender});
            time += pause(m_random);
        }
        std::ranges::stable_sort(m_chat.comments, {}, &Comment::time);
        return *this;
    }

    /// Adds comments by `senderCount` senders whose names start with `senderPrefix`. `makeText` takes a random number.
    ChatMaker& addFromGroup(int from, int to, double perSecond, const std::string& senderPrefix, unsigned senderCount,
                            const std::function<std::string(unsigned)>& makeText)
    {
        std::exponential_distribution<double> pause(perSecond);
        for (double time = from + pause(m_random); time < to;) {
            const std::string text = makeText(static_cast<unsigned>(m_random()));
            m_chat.comments.push_back(
                {fromSeconds(time), text, senderPrefix + std::to_string(m_random() % senderCount)});
            time += pause(m_random);
        }
        m_chat.sort();
        return *this;
    }

    /// Adds distinct comments by 200 regular viewers.
    ChatMaker& addRegulars(int from, int to, double perSecond)
    {
        return addFromGroup(from, to, perSecond, "viewer", 200,
                            [](unsigned number) { return "w" + std::to_string(number); });
    }

    [[nodiscard]] Chat& chat() { return m_chat; }

private:
    std::mt19937 m_random;
    Chat m_chat;
};

} // namespace uproar
