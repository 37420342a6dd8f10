#include "truth/coefficients.h"

#include "base/statistics.h"

#include <algorithm>
#include <random>
#include <ranges>

namespace uproar {

void Tally::add(std::span<const int> values, double items)
{
    const auto isGiven = [](int value) { return value >= 0; };
    const auto raters = static_cast<double>(std::ranges::count_if(values, isGiven));
    if (raters < 2)
        return;
    for (const int value : values | std::views::filter(isGiven)) {
        m_totals.resize(std::max(m_totals.size(), static_cast<std::size_t>(value) + 1));
        m_totals[value] += items;
        m_differing += items * (raters - static_cast<double>(std::ranges::count(values, value))) / (raters - 1);
    }
    m_values += items * raters;
    m_items += items;
}

Tally& Tally::operator+=(const Tally& other)
{
    m_totals.resize(std::max(m_totals.size(), other.m_totals.size()));
    std::ranges::transform(other.m_totals, m_totals, m_totals.begin(), std::plus());
    m_items += other.m_items;
    m_values += other.m_values;
    m_differing += other.m_differing;
    return *this;
}

double Tally::shareOf(std::size_t value) const
{
    return value < m_totals.size() ? m_totals[value] / m_values : 0;
}

double Tally::observed() const
{
    return m_values > 0 ? 1 - (m_differing / m_values) : 0;
}

std::optional<double> Tally::fleiss() const
{
    double differingByChance = 0;
    for (const double total : m_totals)
        differingByChance += total * (m_values - total) / m_values;
    return differingByChance > 0 ? std::optional(1 - (m_differing / differingByChance)) : std::nullopt;
}

/// The same but for chance being drawn without replacement.
std::optional<double> Tally::alpha() const
{
    return fleiss().transform([this](double kappa) { return 1 - ((1 - kappa) * (m_values - 1) / m_values); });
}

std::optional<double> PairTable::cohen() const
{
    const auto& [no, yes] = counts;
    const double differingByChance = ((no[0] + no[1]) * (no[1] + yes[1])) + ((yes[0] + yes[1]) * (no[0] + yes[0]));
    return differingByChance > 0 ? std::optional(1 - ((no[1] + yes[0]) * items() / differingByChance)) : std::nullopt;
}

std::optional<Interval> bootstrapAlpha(std::span<const Tally> blocks)
{
    constexpr int draws = 2000;
    std::mt19937_64 random(1);
    std::vector<float> alphas;
    for (int draw = 0; draw < draws; ++draw) {
        Tally sum;
        for (std::size_t count = 0; count < blocks.size(); ++count)
            sum += blocks[random() % blocks.size()];
        if (const std::optional<double> alpha = sum.alpha())
            alphas.push_back(static_cast<float>(*alpha));
    }
    if (std::ssize(alphas) < draws * 95 / 100)
        return std::nullopt;
    return Interval{quantile(alphas, 0.025), quantile(alphas, 0.975)};
}

} // namespace uproar
