#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace uproar {

/// Approximate counts of keys over the last thousand or so comments, in constant memory. A key's count starts again
/// after it has been absent for two minutes and 30 comments.
class UsageCounts {
public:
    /// Counts one comment of `second`, which has each of `keys`.
    void addComment(int second, std::span<const std::uint64_t> keys)
    {
        constexpr int maxCommentCount = 1000;
        m_second = second;
        ++m_index;
        for (const std::uint64_t key : keys)
            m_slots[key % m_slots.size()] = {getCount(key) + 1, m_second, m_index};
        if (++m_commentCount < maxCommentCount)
            return;
        m_commentCount /= 2;
        for (Slot& slot : m_slots)
            slot.count /= 2;
    }

    /// Returns whether the chat has enough comments to tell that fewer than 30% of them have `key`. A phrase that a
    /// chat has always been full of is no giveaway and no wave.
    [[nodiscard]] bool isUncommon(std::uint64_t key) const
    {
        return m_commentCount >= 5 && 10 * getCount(key) < 3 * m_commentCount;
    }

private:
    struct Slot {
        int count = 0;
        int lastSecond = 0;
        std::int64_t lastIndex = 0;
    };

    [[nodiscard]] int getCount(std::uint64_t key) const
    {
        const Slot& slot = m_slots[key % m_slots.size()];
        return m_second - slot.lastSecond > 120 && m_index - slot.lastIndex > 30 ? 0 : slot.count;
    }

    std::vector<Slot> m_slots = std::vector<Slot>(8191);
    int m_commentCount = 0;
    int m_second = 0; // of the last comment
    std::int64_t m_index = 0;
};

} // namespace uproar
