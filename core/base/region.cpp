#include "base/region.h"

#include <charconv>
#include <cmath>
#include <format>
#include <ranges>

namespace uproar {

std::string Region::text() const
{
    return std::format("{},{},{},{}", left / 10.0, top / 10.0, right / 10.0, bottom / 10.0);
}

Result<Region> Region::parse(std::string_view text)
{
    if (text == "whole")
        return Region();
    const auto isDecoration = [](char letter) { return letter == ' ' || letter == '%'; };
    std::vector<int> edges;
    for (const auto part : std::views::split(text, ',')) {
        std::string number(part.begin(), part.end());
        std::erase_if(number, isDecoration);
        double percent = -1;
        const char* end = number.data() + number.size();
        const bool isWholeText = std::from_chars(number.data(), end, percent).ptr == end;
        edges.push_back(isWholeText && percent >= 0 && percent <= 100 ? static_cast<int>(std::lround(10 * percent))
                                                                      : -1);
    }
    if (edges.size() == 4) {
        if (const Region region{edges[0], edges[1], edges[2], edges[3]}; region.isValid())
            return region;
    }
    return failure(R"("%1" is not a region. Give LEFT,TOP,RIGHT,BOTTOM in percent, at least 5 apart, or "whole")",
                   excerpt(text));
}

} // namespace uproar
