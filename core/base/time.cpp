#include "base/time.h"

#include <format>

namespace uproar {

std::string clockText(MediaTime time, Precision precision)
{
    const std::chrono::hh_mm_ss parts(std::chrono::duration_cast<std::chrono::milliseconds>(time));
    std::string text = parts.is_negative() ? "-" : "";
    if (parts.hours().count() > 0)
        text += std::format("{}:{:02}", parts.hours().count(), parts.minutes().count());
    else
        text += std::to_string(parts.minutes().count());
    text += std::format(":{:02}", parts.seconds().count());
    if (precision == Precision::milliseconds)
        text += std::format(".{:03}", parts.subseconds().count());
    return text;
}

} // namespace uproar
