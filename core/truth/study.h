#pragma once

#include "truth/consensus.h"

namespace uproar {

/// An entry of the codebook. A label names its category, and follows it when it is renamed.
struct Category {
    std::string id; // empty until it is saved
    std::string name;
    std::string key; // one character, or none
    std::uint32_t colour = 0; // 0xRRGGBB
    std::string definition;

    friend bool operator==(const Category&, const Category&) = default;
};

struct Assessor {
    std::string id; // empty until they are saved
    std::string name;
    bool isLeftOut = false; // of agreement, the consensus, snapshots and training

    friend bool operator==(const Assessor&, const Assessor&) = default;
};

/// A span of one recording.
struct Range {
    std::string recording; // its UUID
    TimeSpan span;

    friend auto operator<=>(const Range&, const Range&) = default;
};

/// What the lead sets up.
struct Study {
    std::vector<Assessor> assessors; // by name
    std::string rule; // what to mark; empty for the default
    std::vector<Category> categories;
    VoteRule vote;
    std::vector<Range> pilot;

    friend bool operator==(const Study&, const Study&) = default;
};

[[nodiscard]] std::vector<Mark> withoutLeftOut(std::vector<Mark> marks, const Study& study);

/// Someone with no blind label who has watched under ten seconds is no rater, and must not empty the time that all have
/// watched.
[[nodiscard]] std::vector<Mark> withoutGlances(std::vector<Mark> marks);

/// Whether seeing the recording's scores would end work that the assessor has begun, or has been asked to do, blind.
[[nodiscard]] bool hasBlindWork(const std::string& assessor, const std::string& recording, std::span<const Mark> marks,
                                std::span<const Range> ranges);

/// The spans of one recording among `ranges`, united.
[[nodiscard]] std::vector<TimeSpan> spansOf(std::span<const Range> ranges, const std::string& recording);

/// The parts of `marks` that lie inside, or outside, the ranges.
enum class Side { inside, outside };
[[nodiscard]] std::vector<Mark> cutTo(std::span<const Mark> marks, Side side, std::span<const Range> ranges);

} // namespace uproar
