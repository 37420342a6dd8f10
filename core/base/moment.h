#pragma once

#include "base/comment.h"
#include "base/decisions.h"
#include "base/message.h"
#include "base/statistics.h"
#include "base/time.h"

#include <array>
#include <utility>

namespace uproar {

/// In rank order: any reaction comes before any moment of another kind.
enum class MomentKind { reaction, picture, raid, poll, greeting, giveaway };

constexpr std::array<std::string_view, 6> momentKindNames{translatable("reaction"), translatable("picture"),
                                                          translatable("raid"),     translatable("poll"),
                                                          translatable("greeting"), translatable("giveaway")};

[[nodiscard]] constexpr std::string_view nameOf(MomentKind kind)
{
    return momentKindNames[std::to_underlying(kind)];
}

struct Moment {
    TimeSpan span; // when it happened: the eruption, moved back by the chat's delay
    TimeSpan eruption; // when the chat answered
    float score = 0;
    MomentKind kind = MomentKind::reaction;
    std::vector<Message> reason; // clauses, to be joined by commas
    std::string typicalComment;
    MediaTime raised{}; // of a live stream's: how much of the stream it took to tell

    friend bool operator==(const Moment&, const Moment&) = default;
};

/// A run of comments that were excluded from the features for one reason, in the chat's own time.
struct ExcludedSpan {
    TimeSpan span;
    Exclusion reason = Exclusion::none;
    int commentCount = 0;

    friend bool operator==(const ExcludedSpan&, const ExcludedSpan&) = default;
};

/// How far a stream has moved from a model's history. Either may be undefined.
struct Drift {
    float states = undefined; // 1 less the cosine between the mean hidden states
    float words = undefined; // the share of the chat's words that are unfamiliar
};

/// One round of the automatic update, the paper's Figure 5.
struct DriftTest {
    enum class Outcome {
        steady,
        updated,
        refused, // the update would have harmed older data
    };

    int second = 0; // at which the buffer was full
    Drift drift;
    Outcome outcome = Outcome::steady;
};

/// What the detector makes of one recording. The curves that it has are equally long.
struct Analysis {
    Curve reI; // Equations 14 and 15, each over its usual size in normal segments
    Curve reA;
    Curve reIA; // Equation 16; the one branch alone where the other is undefined
    Curve score; // smoothed and moved back, with hindsight
    Curve weak; // the multiple-instance detector's, from 0 to 1. Empty if the model has none
    float omega = 0;
    float threshold = 0; // for `reIA`
    std::vector<Moment> moments; // best first
    std::vector<Moment> candidates; // the strongest stretches that are not significant, best first
    std::vector<ExcludedSpan> excludedSpans; // sorted by start; spans of different reasons may overlap
    std::vector<DriftTest> driftTests; // empty unless the model adapts
    Drift driftTrigger;
    bool isComplete = false; // false while the video pass is under way
    std::vector<Message> warnings;
    std::vector<Message>
        incidents; // of this computation, and not of its result. They join the warnings once it is stored
    std::optional<Decisions> decisions; // only a scan asks for them, and they are never stored
};

} // namespace uproar
