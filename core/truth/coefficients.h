#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace uproar {

/// The sums behind Krippendorff's alpha and Fleiss' kappa, for nominal values. Both are undefined while there is no
/// item, or only one value has been given.
class Tally {
public:
    /// Adds `items` alike, given each rater's value for them: from 0, or negative for none. One value alone adds
    /// nothing.
    void add(std::span<const int> values, double items = 1);
    Tally& operator+=(const Tally& other);

    [[nodiscard]] double items() const { return m_items; }
    /// Of all the values given.
    [[nodiscard]] double shareOf(std::size_t value) const;
    /// How often two values for the same item are equal.
    [[nodiscard]] double observed() const;
    [[nodiscard]] std::optional<double> alpha() const;
    /// Every item must have the same number of raters.
    [[nodiscard]] std::optional<double> fleiss() const;

private:
    double m_items = 0;
    double m_values = 0;
    double m_differing = 0; // the coincidence matrix, off its diagonal
    std::vector<double> m_totals;
};

/// Two raters' items: [a][b] counts those to which the first gave a and the second b.
struct PairTable {
    std::array<std::array<double, 2>, 2> counts{};

    [[nodiscard]] double items() const { return counts[0][0] + counts[0][1] + counts[1][0] + counts[1][1]; }
    /// Undefined where both always gave the same one value.
    [[nodiscard]] std::optional<double> cohen() const;
};

struct Interval {
    double low = 0;
    double high = 0;
};

/// The central 95% of alpha over 2,000 seeded draws of as many blocks, with replacement. Empty if over 5% of the draws
/// have no alpha.
[[nodiscard]] std::optional<Interval> bootstrapAlpha(std::span<const Tally> blocks);

} // namespace uproar
