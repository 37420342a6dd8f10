#include "base/sync.h"

#include <format>
#include <sstream>

namespace uproar {
namespace {

MediaTime placeOf(const SyncPoint& point)
{
    return point.from + point.shift;
}

} // namespace

MediaTime Sync::shiftOf(MediaTime chatTime) const
{
    const auto next = std::ranges::upper_bound(points, chatTime, {}, &SyncPoint::from);
    return next == points.begin() ? shift : std::prev(next)->shift;
}

MediaTime Sync::chatTimeAt(MediaTime time) const
{
    const auto next = std::ranges::upper_bound(points, time, {}, placeOf);
    const MediaTime found = time - (next == points.begin() ? shift : std::prev(next)->shift);
    return next == points.end() ? found : std::min(found, next->from - MediaTime(1));
}

bool Sync::isInOrder() const
{
    return std::ranges::adjacent_find(
               points,
               [](const SyncPoint& a, const SyncPoint& b) { return a.from >= b.from || placeOf(a) >= placeOf(b); })
        == points.end();
}

Sync Sync::nudged(MediaTime chatTime, MediaTime by) const
{
    Sync moved = *this;
    const auto next = std::ranges::upper_bound(moved.points, chatTime, {}, &SyncPoint::from);
    (next == moved.points.begin() ? moved.shift : std::prev(next)->shift) += by;
    return moved;
}

Sync Sync::withPoint(MediaTime chatTime, MediaTime time) const
{
    Sync with = *this;
    std::erase_if(with.points, [&](const SyncPoint& point) {
        return !(point.from < chatTime && placeOf(point) < time) && !(point.from > chatTime && placeOf(point) > time);
    });
    with.points.push_back({chatTime, time - chatTime});
    std::ranges::sort(with.points);
    return with;
}

void Sync::applyTo(Chat& chat) const
{
    const auto move = [this](auto& items) {
        std::erase_if(items,
                      [this](const auto& item) { return chatTimeAt(item.time + shiftOf(item.time)) != item.time; });
        for (auto& item : items)
            item.time += shiftOf(item.time);
    };
    move(chat.comments);
    move(chat.events);
}

std::string Sync::pointsText() const
{
    std::string text;
    for (const SyncPoint& point : points)
        text += std::format("{}{}:{}", text.empty() ? "" : ",", point.from.count(), point.shift.count());
    return text;
}

std::vector<SyncPoint> Sync::pointsIn(const std::string& text)
{
    std::istringstream numbers(text);
    Sync sync;
    for (MediaTime::rep from = 0, by = 0; (numbers >> from).ignore() >> by; numbers.ignore()) {
        if (isWithinLimit(toSeconds(MediaTime(from)) / 2) && isWithinLimit(toSeconds(MediaTime(by)) / 2))
            sync.points.push_back({MediaTime(from), MediaTime(by)});
    }
    return sync.isInOrder() ? sync.points : std::vector<SyncPoint>();
}

} // namespace uproar
