#include "base/span_set.h"

#include <algorithm>

namespace uproar {

std::vector<TimeSpan> united(std::vector<TimeSpan> spans)
{
    std::ranges::sort(spans);
    std::vector<TimeSpan> joined;
    for (const TimeSpan span : spans) {
        if (span.end <= span.begin)
            continue;
        if (!joined.empty() && span.begin <= joined.back().end)
            joined.back().end = std::max(joined.back().end, span.end);
        else
            joined.push_back(span);
    }
    return joined;
}

MediaTime coveredTime(std::vector<TimeSpan> spans)
{
    MediaTime total{};
    for (const TimeSpan span : united(std::move(spans)))
        total += span.length();
    return total;
}

std::span<const TimeSpan> overlapping(std::span<const TimeSpan> spans, TimeSpan span)
{
    const auto first = std::ranges::upper_bound(spans, span.begin, {}, &TimeSpan::end);
    return {first, std::ranges::lower_bound(first, spans.end(), span.end, {}, &TimeSpan::begin)};
}

std::vector<TimeSpan> without(std::span<const TimeSpan> spans, std::span<const TimeSpan> removed)
{
    std::vector<TimeSpan> left;
    for (TimeSpan span : spans) {
        for (const TimeSpan hole : overlapping(removed, span)) {
            if (span.begin < hole.begin)
                left.push_back({span.begin, hole.begin});
            span.begin = hole.end;
        }
        if (span.begin < span.end)
            left.push_back(span);
    }
    return left;
}

std::vector<TimeSpan> within(std::span<const TimeSpan> spans, std::span<const TimeSpan> bounds)
{
    return without(spans, without(spans, bounds));
}

} // namespace uproar
