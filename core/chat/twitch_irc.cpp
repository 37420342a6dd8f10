#include "chat/twitch_irc.h"

#include "chat/fields.h"
#include "chat/json_records.h"
#include "table/time_text.h"

#include <ranges>

namespace uproar {
namespace {

constexpr std::size_t noPlace = std::string_view::npos;

std::string_view takeWord(std::string_view& text)
{
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    return word;
}

} // namespace

IrcLine::IrcLine(std::string_view line)
{
    if (!line.starts_with('@') && !line.starts_with(':')) {
        stamp = line.substr(0, std::min(line.find(" @"), line.find(" :")));
        line.remove_prefix(std::min(stamp.size() + 1, line.size()));
    }
    if (line.starts_with('@'))
        tags = takeWord(line).substr(1);
    if (line.starts_with(':'))
        login = takeWord(line).substr(1);
    login = login.contains('!') ? login.substr(0, login.find('!')) : "";
    command = takeWord(line);
    channel = takeWord(line);
    text = line.substr(line.starts_with(':') ? 1 : 0); // a text of one word may lack the colon
    if (constexpr std::string_view action = "\001ACTION "; text.starts_with(action))
        text.remove_prefix(action.size());
}

std::string IrcLine::tag(std::string_view name) const
{
    std::size_t at = tags.find(name);
    while (at != noPlace && ((at > 0 && tags[at - 1] != ';') || !tags.substr(at + name.size()).starts_with('=')))
        at = tags.find(name, at + 1);
    std::string value;
    for (at = at == noPlace ? noPlace : at + name.size() + 1; at < tags.size() && tags[at] != ';'; ++at) {
        constexpr std::string_view escapes = ":srn";
        if (tags[at] != '\\')
            value += tags[at];
        else if (at + 1 < tags.size() && tags[at + 1] != ';')
            value += escapes.contains(tags[++at]) ? "; \r\n"[escapes.find(tags[at])] : tags[at];
    }
    return value;
}

std::optional<double> IrcLine::seconds() const
{
    if (const std::optional<double> sent = secondsIn(tag("tmi-sent-ts"), 1e-3))
        return sent;
    const bool isBracketed = stamp.starts_with('[') && stamp.ends_with(']');
    return TimeSpelling().seconds(isBracketed ? stamp.substr(1, stamp.size() - 2) : stamp);
}

bool IrcLog::add(const IrcLine& line, std::optional<double> arrival)
{
    if (line.command == "CLEARMSG")
        m_chat.add(arrival ? arrival : line.seconds(), Removal{.messageKey = hashId(line.tag("target-msg-id"))});
    else if (line.command == "CLEARCHAT") // without a login it only clears the screen, and is ignored
        m_chat.add(arrival ? arrival : line.seconds(), Removal{.authorKey = hashId(line.text)});
    const bool isComment = line.command == "PRIVMSG";
    if (!isComment && line.command != "USERNOTICE")
        return line.tags.empty() || !line.channel.empty() || line.command == "GLOBALUSERSTATE";
    const std::optional<double> sent = line.seconds();
    const std::optional<double> seconds = arrival ? arrival : sent;
    const std::string id = line.tag("id");
    if (m_chat.isRepeat(id, sent, line.text))
        return true;
    noteChannel(line.channel);
    std::string sender = line.tag("display-name");
    if (sender.empty())
        sender = line.login;
    std::string text(line.text);
    // In a shared chat, every line names the channel that it was written in.
    const std::string sourceRoom = line.tag("source-room-id");
    const bool isMirrored = !sourceRoom.empty() && sourceRoom != line.tag("room-id");
    if (!isComment) {
        const EventKind kind = isMirrored ? EventKind::notice : kindOfNotice(line.tag("msg-id"));
        m_chat.add(seconds, Event{{}, kind, line.tag("system-msg") + ' ' + text, sender});
        return !line.channel.empty();
    }
    if (const double bits = parseNumber(line.tag("bits")).value_or(0); bits > 0 && !isMirrored)
        m_chat.add(seconds, Event{{}, EventKind::paid, text, sender, bits, "bits"});
    m_chat.add(seconds,
               Comment{.text = std::move(text),
                       .sender = std::move(sender),
                       .colour = parseColour(line.tag("color")),
                       .exclusion = isMirrored ? Exclusion::sharedChat : Exclusion::none,
                       .messageKey = hashId(id),
                       .authorKey = hashId(line.login)});
    return !line.channel.empty();
}

void IrcLog::noteChannel(std::string_view channel)
{
    if (m_channel.empty())
        m_channel = channel;
    if (channel.starts_with('#') && !m_channel.starts_with(channel) && !std::exchange(m_isMixed, true))
        m_chat.warn(message("%1 mixes the chats of several channels, such as %2 and %3", m_chat.path(),
                            excerpt(m_channel), excerpt(channel)));
}

bool looksLikeIrc(std::string_view opening)
{
    return std::ranges::any_of(std::views::split(opening, '\n') | std::views::take(200), [](const auto& text) {
        const IrcLine line{std::string_view(text)};
        return line.channel.starts_with('#') && (line.command == "PRIVMSG" || !line.tags.empty());
    });
}

Result<> readIrcLog(const Reading& reading, ChatBuilder& chat)
{
    IrcLog log(chat);
    bool isWhole = true;
    for (std::optional<std::string_view> line; !chat.mustStop() && (line = reading.file.nextLine());) {
        if (!trimmed(*line).empty() && !std::exchange(isWhole, log.add(IrcLine(trimmed(*line)))))
            chat.skipUnreadable();
    }
    if (!isWhole)
        chat.warnOfCut();
    return {};
}

Result<> readIrcJson(const Reading& reading, ChatBuilder& chat)
{
    IrcLog log(chat);
    return walkRecords(reading, chat,
                       {.onField =
                            [&](std::string_view /*path*/, std::string_view line) {
                                if (!log.add(IrcLine(line)))
                                    chat.skipUnreadable();
                            },
                        .onRecordEnd = [](bool /*isWhole*/) {}});
}

} // namespace uproar
