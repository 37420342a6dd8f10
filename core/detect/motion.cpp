#include "detect/motion.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace uproar {
namespace {

constexpr std::size_t pairsPerSegment = 20; // 21 pictures fall inside 2.56 s
constexpr int cellsPerSide = 5;
constexpr int binsPerCell = 16;
constexpr int firstMovingBin = 4;
constexpr int firstChangingBin = 12;
constexpr int noise = 5; // grey levels that compression alone may change a pixel by

/// Where the picture's slope explains the change as a shift of under two pixels, the pixel is moving.
int binOfChange(int change, int slopeX, int slopeY)
{
    const int slope = std::max(std::abs(slopeX), std::abs(slopeY)); // over two pixels and two pictures
    if (2 * std::abs(change) > slope)
        return firstChangingBin + (change > 0 ? 2 : 0) + (std::abs(change) > 32 ? 1 : 0);
    const bool horizontal = std::abs(slopeX) >= std::abs(slopeY);
    const bool forwards = (change > 0) != ((horizontal ? slopeX : slopeY) > 0);
    return firstMovingBin + (horizontal ? 0 : 4) + (forwards ? 2 : 0) + (6 * std::abs(change) > slope ? 1 : 0);
}

std::array<float, actionSize> histogramOf(const std::uint8_t* before, const std::uint8_t* after)
{
    constexpr int width = MotionBackbone::width;
    constexpr int height = MotionBackbone::height;
    const auto both = [&](int at) { return before[at] + after[at]; };
    std::array<float, actionSize> votes{};
    for (int y = 1; y < height - 1; ++y) {
        for (int x = 1; x < width - 1; ++x) {
            const int at = (y * width) + x;
            const int cell = ((y * cellsPerSide / height * cellsPerSide) + (x * cellsPerSide / width)) * binsPerCell;
            if (const int change = after[at] - before[at]; std::abs(change) > noise) {
                ++votes[cell + binOfChange(change, both(at + 1) - both(at - 1), both(at + width) - both(at - width))];
                continue;
            }
            // Shared between two brightness bins, so that a slight drift in the light moves little weight.
            const float level = static_cast<float>(after[at]) * (firstMovingBin - 1) / 256;
            const int darker = static_cast<int>(level);
            votes[cell + darker] += 1 - (level - static_cast<float>(darker));
            votes[cell + darker + 1] += level - static_cast<float>(darker);
        }
    }
    return votes;
}

} // namespace

void MotionBackbone::add(std::span<const std::uint8_t> picture)
{
    if (!m_previous.empty())
        m_pairs.push_back(histogramOf(m_previous.data(), picture.data()));
    m_previous.assign(picture.begin(), picture.end());
    if (m_pairs.size() == pairsPerSegment)
        emitSegment();
}

void MotionBackbone::finish()
{
    while (m_pairs.size() >= picturesPerSecond)
        emitSegment();
    m_pairs.clear();
    m_previous.clear();
}

void MotionBackbone::emitSegment()
{
    std::array<float, actionSize> shares{};
    for (const auto& votes : m_pairs)
        std::ranges::transform(shares, votes, shares.begin(), std::plus());
    // The root lets a gesture in one corner count beside a picture that is mostly still.
    std::ranges::transform(shares, shares.begin(), [](float votes) { return std::sqrt(votes); });
    const float sum = std::accumulate(shares.begin(), shares.end(), 0.0F);
    std::ranges::transform(shares, shares.begin(), [sum](float root) { return root / sum; });
    m_ready.append(shares);
    m_pairs.erase(m_pairs.begin(), m_pairs.begin() + picturesPerSecond);
}

Matrix MotionBackbone::take()
{
    return std::exchange(m_ready, Matrix(0, actionSize));
}

std::vector<float> MotionBackbone::flipped(std::span<const float> feature)
{
    std::vector<float> result(feature.size());
    for (int at = 0; at < std::ssize(feature); ++at) {
        const int column = at / binsPerCell % cellsPerSide;
        const int bin = at % binsPerCell;
        const bool isSideways = bin >= firstMovingBin && bin < firstMovingBin + 4;
        result[at - bin + ((cellsPerSide - 1 - (2 * column)) * binsPerCell) + (isSideways ? bin ^ 2 : bin)]
            = feature[at];
    }
    return result;
}

} // namespace uproar
