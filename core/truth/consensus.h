#pragma once

#include "base/message.h"
#include "truth/track.h"

#include <cstdint>

namespace uproar {

/// How many of those who watched must have marked a bin for it to be anomalous.
struct VoteRule {
    enum class Kind { majority, all, atLeast };
    Kind kind = Kind::majority;
    int votes = 0; // for `atLeast`

    /// "majority", "all", "any" or a number of votes.
    [[nodiscard]] static Result<VoteRule> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    friend bool operator==(const VoteRule&, const VoteRule&) = default;
};

enum class Consensus : std::uint8_t {
    unwatched,
    normal,
    anomaly,
    disputed, // a tie, too few voters for the rule, or inside a weak label
};

/// `opinions` are those of `opinionsOf`, one for each assessor.
[[nodiscard]] Consensus vote(std::span<const int> opinions, VoteRule rule);

/// Of one recording: the ruling where there is one, and the vote elsewhere. The runs' values are `Consensus`.
[[nodiscard]] Track consensusTrack(std::span<const Mark> marks, VoteRule rule, MediaTime bin = std::chrono::seconds(1));

/// The same for each second.
[[nodiscard]] std::vector<Consensus> consensusOf(std::span<const Mark> marks, int seconds, VoteRule rule = {});

/// The same as the marks of one assessor called `name`. What is disputed stays unwatched.
[[nodiscard]] std::vector<Mark> consensusMarks(std::span<const Mark> marks, VoteRule rule, MediaTime bin,
                                               const std::string& name);

/// What is known of each second of one recording.
using Labelling = std::vector<Consensus>;

[[nodiscard]] constexpr bool isKnown(Consensus second)
{
    return second == Consensus::normal || second == Consensus::anomaly;
}

/// What a model may learn from: the vote of all the marks, and the majority of the assisted ones where there is no
/// ground truth.
[[nodiscard]] Labelling teachingOf(std::span<const Mark> marks, int seconds, VoteRule rule);

/// The spans of weak labels, each once, without those that the teaching calls normal throughout.
[[nodiscard]] std::vector<TimeSpan> weakSpansOf(std::span<const Mark> marks, const Labelling& teaching);

/// The unbroken runs of anomalous seconds.
[[nodiscard]] std::vector<TimeSpan> eventsIn(std::span<const Consensus> labelling);

} // namespace uproar
