#pragma once

// Values that several formats spell alike. Private to this module.

#include "base/comment.h"

namespace uproar {

/// Bilibili's mode number. Empty for positioned and scripted items, which are not chat.
[[nodiscard]] std::optional<Placement> placementOfMode(std::string_view mode);

/// "#RRGGBB" or a decimal number; white for anything else.
[[nodiscard]] std::uint32_t parseColour(std::string_view text);

/// A number of `unit` seconds.
[[nodiscard]] std::optional<double> secondsIn(std::string_view number, double unit);

/// What a Unix time of this size counts, in seconds: 1, a thousandth or a millionth. Empty if it is too small for one.
[[nodiscard]] std::optional<double> unitOfUnixTime(double number);
/// In seconds, from such a number or from a date.
[[nodiscard]] std::optional<double> unixTimeIn(std::string_view text);

[[nodiscard]] std::unexpected<Error> askWhetherTimeOfDay(const std::string& path, std::string_view firstTime);

/// Counts on from times of day that pass midnight.
class DayClock {
public:
    /// Seconds from the first day's midnight. Empty unless the text is like "20:00:01" or "8:00:01 PM".
    [[nodiscard]] std::optional<double> seconds(std::string_view text);

private:
    double m_last = 0;
};

/// Sets the amount and the currency from a price as YouTube shows it: "CA$25.00", "¥1,000" or "2,50 €".
void setPrice(Event& event, std::string_view price);

/// For one of Twitch's or YouTube's names for an item that is not a comment.
[[nodiscard]] EventKind kindOfNotice(std::string_view name);

/// YouTube's replays put all that was said before the stream at 0, and only show its real time.
[[nodiscard]] std::optional<double> withBacklogInPlace(std::optional<double> offset, std::string_view shownTime);

} // namespace uproar
