#pragma once

#include "detect/stream.h"
#include "truth/consensus.h"
#include "truth/ranking.h"

namespace uproar {

/// A recording, as far as it may be learned from or tested on. Both labellings are as long as the stream.
struct Lesson {
    std::string recording; // its UUID
    std::string channel;
    std::shared_ptr<const Stream> stream; // with its signals
    Labelling teaching; // with the assisted labels. Time that is withheld counts as disputed
    Labelling truth; // blind labels and rulings: all that may choose or judge
    std::vector<TimeSpan> somewhere; // weak labels, in whole seconds
    std::string original; // where the project has several copies of its broadcast, the UUID of one of them

    /// Returns an id that all copies of one broadcast share.
    [[nodiscard]] const std::string& getBroadcastId() const { return original.empty() ? recording : original; }
    [[nodiscard]] bool teaches() const { return !somewhere.empty() || std::ranges::any_of(teaching, isKnown); }

    /// The same with all but `spans`, which are united, withheld.
    [[nodiscard]] Lesson within(std::span<const TimeSpan> spans) const;
    /// Withholds the seconds that `other`, a copy of the same broadcast, has labels for. Second t here is second
    /// t + `offsetSeconds` there.
    void withholdSharedTime(const Lesson& other, int offsetSeconds);
    [[nodiscard]] TimeSpan whole() const { return {{}, std::chrono::seconds(stream->seconds)}; }
};

/// Returns how many seconds of `labelling` are known, by which a recording is weighted in every mean.
[[nodiscard]] inline double countJudgedSeconds(std::span<const Consensus> labelling)
{
    return static_cast<double>(std::ranges::count_if(labelling, isKnown));
}

[[nodiscard]] bool hasBothKinds(std::span<const Consensus> labelling);

/// The known seconds of `span`, ranked. Their group is their block of `groupSeconds`.
[[nodiscard]] std::vector<Scored> scoredIn(const Curve& score, const Labelling& labelling, TimeSpan span,
                                           int groupSeconds = 1);

/// The segments that are normal by the teaching, or quiet where nobody has watched.
[[nodiscard]] TrainingSet normalSetOf(std::span<const Lesson> lessons, int delaySeconds, bool flips, const Job& job);

/// What a detector makes of one recording.
struct Detection {
    Curve score;
    std::vector<TimeSpan> flagged;
};

/// Polls, giveaways and the like are no alarms.
[[nodiscard]] Detection detectionOf(Analysis analysis);

} // namespace uproar
