#include "truth/ranking.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

namespace uproar {

std::vector<Scored> ranked(std::vector<Scored> seconds)
{
    for (Scored& second : seconds)
        second.score = std::fmax(second.score, std::numeric_limits<float>::lowest());
    std::ranges::sort(seconds, std::greater(), &Scored::score);
    return seconds;
}

Ranking::Ranking(std::span<const Scored> seconds, std::span<const double> weights)
    : m_points(1)
{
    for (const Scored& second : seconds) {
        const double weight = weights.empty() ? 1 : weights[second.group];
        if (weight == 0)
            continue;
        if (m_points.size() == 1 || m_points.back().threshold != second.score)
            m_points.push_back({second.score, m_points.back().hits, m_points.back().falseAlarms});
        (second.isAnomaly ? m_points.back().hits : m_points.back().falseAlarms) += weight;
    }
}

double Ranking::auroc() const
{
    double area = 0;
    for (std::size_t at = 1; at < m_points.size(); ++at)
        area += (m_points[at].falseAlarms - m_points[at - 1].falseAlarms) * (m_points[at].hits + m_points[at - 1].hits);
    return area / 2 / m_points.back().hits / m_points.back().falseAlarms;
}

double Ranking::averagePrecision() const
{
    double sum = 0;
    for (std::size_t at = 1; at < m_points.size(); ++at) {
        const OperatingPoint& point = m_points[at];
        sum += (point.hits - m_points[at - 1].hits) * point.hits / (point.hits + point.falseAlarms);
    }
    return sum / m_points.back().hits;
}

float Ranking::bestThreshold() const
{
    return std::ranges::max(m_points, {},
                            [anomalies = m_points.back().hits](const OperatingPoint& point) {
                                return point.hits / (point.hits + point.falseAlarms + anomalies);
                            })
        .threshold;
}

std::vector<double> Ranking::rocCurve(int steps) const
{
    std::vector<double> curve;
    for (int step = 0; step <= steps; ++step) {
        const double allowed = m_points.back().falseAlarms * step / steps;
        const auto next = std::ranges::upper_bound(m_points, allowed, {}, &OperatingPoint::falseAlarms);
        const OperatingPoint& last = *std::prev(next);
        const double hits = next == m_points.end()
            ? last.hits
            : std::lerp(last.hits, next->hits, (allowed - last.falseAlarms) / (next->falseAlarms - last.falseAlarms));
        curve.push_back(hits / m_points.back().hits);
    }
    return curve;
}

std::vector<double> Ranking::precisionCurve(int steps) const
{
    std::vector<double> curve;
    for (int step = 0; step <= steps; ++step) {
        const double wanted = std::min(m_points.back().hits * step / steps, m_points.back().hits);
        const auto point
            = std::ranges::lower_bound(m_points.begin() + 1, m_points.end(), wanted, {}, &OperatingPoint::hits);
        curve.push_back(point->hits / (point->hits + point->falseAlarms));
    }
    return curve;
}

double pairedTest(std::span<const double> differences)
{
    constexpr std::size_t mostExact = 16;
    const bool isExact = differences.size() <= mostExact;
    const unsigned draws = 1U << std::min(differences.size(), mostExact);
    std::mt19937 random(1);
    unsigned asLarge = 1; // the signs as they are
    for (unsigned draw = 1; draw < draws; ++draw) {
        double flipped = 0;
        for (std::size_t index = 0; index < differences.size(); ++index)
            flipped += ((isExact ? draw >> index : random()) & 1U) != 0 ? differences[index] : 0;
        asLarge += flipped <= 1e-12 ? 1 : 0;
    }
    return static_cast<double>(asLarge) / draws;
}

} // namespace uproar
