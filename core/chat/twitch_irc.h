#pragma once

// Private to this module.

#include "chat/chat_builder.h"

namespace uproar {

/// "[a logger's time] @tags :login!host COMMAND #channel :text"
struct IrcLine {
    explicit IrcLine(std::string_view line);

    [[nodiscard]] std::string tag(std::string_view name) const;
    /// Unix time.
    [[nodiscard]] std::optional<double> seconds() const;

    std::string_view stamp;
    std::string_view tags;
    std::string_view login;
    std::string_view command;
    std::string_view channel;
    std::string_view text;
};

/// Gives a builder the comments, notices and removals among IRC lines.
class IrcLog {
public:
    explicit IrcLog(ChatBuilder& chat)
        : m_chat(chat)
    {
    }

    /// At `arrival` if that is given, and else at the line's own time. False for a line with tags and no command.
    bool add(const IrcLine& line, std::optional<double> arrival = {});

private:
    void noteChannel(std::string_view channel);

    ChatBuilder& m_chat;
    std::string m_channel;
    bool m_isMixed = false;
};

} // namespace uproar
