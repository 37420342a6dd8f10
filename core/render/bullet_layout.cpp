#include "render/bullet_layout.h"

#include <utility>

namespace uproar {

BulletLayout::BulletLayout(std::span<const Comment> comments, BulletStage stage,
                           const std::function<float(const Comment&)>& widthOf, const std::stop_token& stop)
    : m_stage(stage)
{
    extend(comments, 0, widthOf, stop);
}

void BulletLayout::extend(std::span<const Comment> comments, int dropped,
                          const std::function<float(const Comment&)>& widthOf, const std::stop_token& stop)
{
    const BulletStage& stage = m_stage;
    if (stage.lines <= 0 || stage.lineHeight <= 0)
        return;
    // Standing comments choose first: in a busy chat they would otherwise never find a line free for long enough.
    std::vector<std::vector<Placed>> standing(
        static_cast<std::size_t>(std::max(stage.lines, stage.bottom / stage.lineHeight)));
    std::vector<std::optional<Placed>> lastInLine(standing.size());
    m_count = std::max(0, m_count - dropped);
    std::erase_if(m_placed, [dropped](const Placed& bullet) { return bullet.comment < dropped; });
    for (Placed& bullet : m_placed) {
        bullet.comment -= dropped;
        if (bullet.scrolls)
            lastInLine[bullet.line] = bullet;
        else
            standing[bullet.line].push_back(bullet);
    }
    placeStanding(comments, widthOf, standing, lastInLine);

    for (int index = std::exchange(m_count, static_cast<int>(comments.size()));
         index < m_count && !stop.stop_requested(); ++index) {
        const Comment& comment = comments[index];
        if (comment.placement != Placement::scrolling || comment.exclusion == Exclusion::moderated)
            continue;
        Placed bullet{comment.time, index, widthOf(comment), 0, true};
        const auto isBlocked = [&] {
            if (lastInLine[bullet.line] && collide(*lastInLine[bullet.line], bullet))
                return true;
            const std::vector<Placed>& obstacles = standing[bullet.line];
            return std::any_of(std::ranges::upper_bound(obstacles, bullet.time, {}, &Placed::end),
                               std::ranges::upper_bound(obstacles, bullet.end(), {}, &Placed::time),
                               [&](const Placed& obstacle) { return collide(obstacle, bullet); });
        };
        while (bullet.line < stage.lines && isBlocked())
            ++bullet.line;
        if (bullet.line < stage.lines)
            m_placed.push_back(*(lastInLine[bullet.line] = bullet));
    }
    std::ranges::sort(m_placed, {}, &Placed::comment);
}

void BulletLayout::placeStanding(std::span<const Comment> comments, const std::function<float(const Comment&)>& widthOf,
                                 std::vector<std::vector<Placed>>& standing,
                                 std::span<const std::optional<Placed>> lastInLine)
{
    const int depth = std::max(1, m_stage.lines / 3); // from either edge, so that scrolling ones keep some room
    for (int index = m_count; index < std::ssize(comments); ++index) {
        const Comment& comment = comments[index];
        if (comment.exclusion == Exclusion::moderated)
            continue;
        for (int step = 0; step < depth && comment.placement != Placement::scrolling; ++step) {
            const int line = comment.placement == Placement::top ? step : static_cast<int>(standing.size()) - 1 - step;
            if ((!standing[line].empty() && standing[line].back().end() > comment.time)
                || (lastInLine[line] && lastInLine[line]->end() > comment.time))
                continue;
            const float width = std::min(widthOf(comment), static_cast<float>(m_stage.width));
            m_placed.push_back(standing[line].emplace_back(comment.time, index, width, line, false));
            break;
        }
    }
}

QRectF BulletLayout::boxOf(const Placed& bullet, MediaTime time) const
{
    const double width = bullet.width;
    const double crossed = toSeconds(time - bullet.time) / toSeconds(crossingTime);
    const double left
        = bullet.scrolls ? m_stage.width - (crossed * (m_stage.width + width)) : (m_stage.width - width) / 2;
    return {left, static_cast<double>(bullet.line) * m_stage.lineHeight, width,
            static_cast<double>(m_stage.lineHeight)};
}

/// Both move steadily, so they stay apart if one is on the same side of the other at both ends of their shared time.
bool BulletLayout::collide(const Placed& first, const Placed& second) const
{
    const TimeSpan shared{std::max(first.time, second.time), std::min(first.end(), second.end())};
    const double gap = m_stage.lineHeight / 2.0;
    const auto staysLeft = [&](const Placed& left, const Placed& right) {
        return boxOf(left, shared.begin).right() + gap <= boxOf(right, shared.begin).left()
            && boxOf(left, shared.end).right() + gap <= boxOf(right, shared.end).left();
    };
    return shared.begin < shared.end && !staysLeft(first, second) && !staysLeft(second, first);
}

std::span<const BulletLayout::Placed> BulletLayout::enteredIn(TimeSpan span) const
{
    return {std::ranges::lower_bound(m_placed, span.begin, {}, &Placed::time),
            std::ranges::lower_bound(m_placed, span.end, {}, &Placed::time)};
}

std::vector<Bullet> BulletLayout::at(MediaTime time) const
{
    return during({time, time + MediaTime(1)});
}

std::vector<Bullet> BulletLayout::during(TimeSpan span) const
{
    std::vector<Bullet> bullets;
    for (const Placed& bullet : enteredIn({span.begin - crossingTime, span.end})) {
        if (span.begin < bullet.end())
            bullets.push_back({bullet.comment, boxOf(bullet, std::max(bullet.time, span.begin))});
    }
    return bullets;
}

} // namespace uproar
