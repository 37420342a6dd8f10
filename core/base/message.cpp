#include "base/message.h"

#include <algorithm>
#include <atomic>
#include <format>

namespace uproar {

namespace {

std::string untranslated(const std::string& pattern)
{
    return pattern;
}

std::atomic translation = &untranslated;

std::string filledIn(const Message& message, std::string (*translate)(const std::string&))
{
    if (message.isVerbatim)
        return message.pattern;
    const std::string pattern = translate(message.pattern);
    const std::size_t count = message.arguments.size();
    std::string filled;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const bool marked = pattern[at] == '%' && at + 1 < pattern.size();
        const std::size_t index = marked ? static_cast<std::size_t>(pattern[at + 1] - '1') : count;
        if (index < count) {
            filled += filledIn(message.arguments[index], translate);
            ++at;
        } else {
            filled += pattern[at];
        }
    }
    return filled;
}

} // namespace

std::string Message::text() const
{
    return filledIn(*this, untranslated);
}

std::string Message::shown() const
{
    return filledIn(*this, translation);
}

void setTranslation(std::string (*translate)(const std::string&))
{
    translation = translate;
}

Message toArgument(double number)
{
    return toArgument(withDecimals(number, 1));
}

Message listOf(const std::vector<Message>& clauses)
{
    Message list;
    for (const Message& clause : clauses)
        list = list.pattern.empty() ? clause : message("%1, %2", list, clause);
    return list;
}

std::string excerpt(std::string_view text)
{
    std::size_t length = std::min<std::size_t>(text.size(), 48);
    while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U)
        ++length;
    std::string cut(text.substr(0, length));
    std::ranges::replace_if(cut, [](unsigned char byte) { return byte < ' '; }, ' ');
    return length < text.size() ? cut + "…" : cut;
}

std::string withDecimals(double number, int decimals)
{
    return std::format("{:.{}f}", number, decimals);
}

} // namespace uproar
