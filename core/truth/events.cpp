#include "truth/events.h"

#include "base/span_set.h"

#include <algorithm>

namespace uproar {
namespace {

MediaTime nearestStart(std::span<const TimeSpan> events, MediaTime time)
{
    const auto after = std::ranges::lower_bound(events, time, {}, &TimeSpan::begin);
    if (after == events.begin())
        return after->begin;
    const MediaTime before = std::prev(after)->begin;
    return after == events.end() || time - before <= after->begin - time ? before : after->begin;
}

bool couldHaveMarked(const Rating& rating, MediaTime time)
{
    const TimeSpan instant{time, time + MediaTime(1)};
    return !overlapping(rating.seen, instant).empty() && overlapping(rating.unsure, instant).empty();
}

} // namespace

EventMatch& EventMatch::operator+=(EventMatch other)
{
    matched += other.matched;
    unmatched += other.unmatched;
    return *this;
}

EventMatch matchEvents(const Rating& a, const Rating& b, MediaTime tolerance)
{
    EventMatch match;
    auto first = a.labelled.begin();
    auto second = b.labelled.begin();
    while (first != a.labelled.end() || second != b.labelled.end()) {
        const bool haveBoth = first != a.labelled.end() && second != b.labelled.end();
        if (haveBoth && std::chrono::abs(first->begin - second->begin) <= tolerance) {
            ++match.matched;
            ++first;
            ++second;
        } else if (haveBoth ? first->begin < second->begin : first != a.labelled.end()) {
            match.unmatched += int{couldHaveMarked(b, first++->begin)};
        } else {
            match.unmatched += int{couldHaveMarked(a, second++->begin)};
        }
    }
    return match;
}

std::vector<double> startOffsets(const Rating& own, std::span<const Rating* const> others)
{
    std::vector<double> offsets;
    for (const TimeSpan event : own.labelled) {

        for (const Rating* other : others) {
            if (other == &own || other->labelled.empty())
                continue;
            const MediaTime start = nearestStart(other->labelled, event.begin);
            if (std::chrono::abs(start - event.begin) <= widestOffset
                && nearestStart(own.labelled, start) == event.begin)
                offsets.push_back(toSeconds(event.begin - start));
        }
    }
    return offsets;
}

double medianOf(std::vector<double> values)
{
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

} // namespace uproar
