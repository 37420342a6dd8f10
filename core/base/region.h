#pragma once

#include "base/message.h"

namespace uproar {

/// A rectangle of the picture as a player shows it, in thousandths of its width and height.
struct Region {
    static constexpr int whole = 1000;
    static constexpr int smallest = 50; // side

    int left = 0;
    int top = 0;
    int right = whole;
    int bottom = whole;

    [[nodiscard]] constexpr bool isWhole() const { return *this == Region(); }
    [[nodiscard]] constexpr bool isValid() const
    {
        const auto spans
            = [](int from, int to) { return from >= 0 && to <= whole && from < to && to - from >= smallest; };
        return spans(left, right) && spans(top, bottom);
    }
    /// "70,60.5,100,100": percentages, as the command line takes them.
    [[nodiscard]] std::string text() const;
    /// That, or "whole".
    [[nodiscard]] static Result<Region> parse(std::string_view text);

    friend constexpr bool operator==(const Region&, const Region&) = default;
};

} // namespace uproar
