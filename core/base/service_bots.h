#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace uproar {

/// Returns whether `sender` is the account of a public chat bot service, in any ASCII case.
[[nodiscard]] inline bool isServiceBot(std::string_view sender)
{
    constexpr std::array<std::string_view, 7> bots{"nightbot", "streamelements", "streamlabs", "moobot",
                                                   "fossabot", "wizebot",        "sery_bot"};
    return std::ranges::any_of(bots, [sender](std::string_view bot) {
        return std::ranges::equal(sender, bot, [](char left, char right) { return (left | 0x20) == (right | 0x20); });
    });
}

} // namespace uproar
