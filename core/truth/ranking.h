#pragma once

#include <span>
#include <vector>

// How well scores put anomalous seconds above normal ones.

namespace uproar {

struct Scored {
    float score = 0;
    bool isAnomaly = false;
    int group = 0; // for weighting
};

/// What is flagged at or above a threshold.
struct OperatingPoint {
    float threshold = 0;
    double hits = 0;
    double falseAlarms = 0;
};

/// Highest first. An undefined score ranks last.
[[nodiscard]] std::vector<Scored> ranked(std::vector<Scored> seconds);

/// A point for each distinct score. Every figure needs both kinds of second.
class Ranking {
public:
    /// `seconds` are `ranked`. Each counts as its group's weight, or as 1 where there are none.
    explicit Ranking(std::span<const Scored> seconds, std::span<const double> weights = {});

    [[nodiscard]] bool hasBothKinds() const { return m_points.back().hits > 0 && m_points.back().falseAlarms > 0; }
    /// Ties count half.
    [[nodiscard]] double auroc() const;
    /// Precision weighted by each step in recall, without interpolation.
    [[nodiscard]] double averagePrecision() const;
    /// The threshold with the highest F1.
    [[nodiscard]] float bestThreshold() const;
    /// The two curves, as the value at each of `steps` + 1 even steps from 0 to 1: recall by the rate of false alarms,
    /// and precision by recall.
    [[nodiscard]] std::vector<double> rocCurve(int steps) const;
    [[nodiscard]] std::vector<double> precisionCurve(int steps) const;

private:
    std::vector<OperatingPoint> m_points; // the first flags nothing
};

/// The chance of a mean gain this large if each difference were as likely to have the other sign: a one-sided paired
/// permutation test. It is exact up to 16 differences, and takes 65,536 seeded draws beyond.
[[nodiscard]] double pairedTest(std::span<const double> differences);

} // namespace uproar
