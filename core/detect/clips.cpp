#include "detect/clips.h"

#include <algorithm>
#include <set>

namespace uproar {

using namespace std::chrono_literals;

ClipCutter::ClipCutter(ClipFormat format)
{
    std::set<MediaTime> offsets;
    for (int frame = 0; frame < format.extent.frames; ++frame)
        offsets.insert(frame * format.step % 1s);
    m_offsets.assign_range(offsets);
    for (int frame = 0; frame < format.extent.frames; ++frame) {
        const MediaTime time = frame * format.step;
        m_places.push_back((time / 1s * m_offsets.size())
                           + (std::ranges::find(m_offsets, time % 1s) - m_offsets.begin()));
    }
}

void ClipCutter::add(std::span<const std::uint8_t> picture)
{
    m_pictures.emplace_back(picture.begin(), picture.end());
}

std::optional<std::vector<std::uint8_t>> ClipCutter::next()
{
    if (m_pictures.size() <= (m_isFinished ? m_offsets.size() : m_places.back()))
        return std::nullopt;
    std::vector<std::uint8_t> clip;
    clip.reserve(m_places.size() * m_pictures.front().size());
    for (const std::size_t place : m_places)
        clip.append_range(m_pictures[std::min(place, m_pictures.size() - 1)]);
    m_pictures.erase(m_pictures.begin(), m_pictures.begin() + std::ssize(m_offsets));
    return clip;
}

} // namespace uproar
