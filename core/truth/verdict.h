#pragma once

#include "base/moment.h"
#include "truth/mark.h"

namespace uproar {

enum class Decision {
    open, // none yet, though it may have been trimmed, tagged or noted
    kept,
    skipped, // of no use to the analyst, which says nothing about the detector
    rejected, // not a reaction
};

/// As exports and project files spell them.
constexpr std::array<std::string_view, 4> decisionNames{translatable("unreviewed"), translatable("kept"),
                                                        translatable("skipped"), translatable("not a reaction")};

/// The only reason clause of a moment that the analyst marked.
constexpr const char* ownMomentReason = translatable("marked by the analyst");

/// An analyst's word on a moment. It holds the moment as they saw it, so that it outlives the scores.
struct Verdict {
    std::string id; // a UUID. Empty until something has been said
    std::string recording;
    std::string author;
    Decision decision = Decision::open;
    Moment moment; // with the analyst's edges, if it is trimmed
    bool isTrimmed = false;
    std::string tags; // joined by ", "
    std::string note;

    /// The analyst has marked it, and not the detector.
    [[nodiscard]] bool isOwn() const
    {
        return !moment.reason.empty() && moment.reason.front().pattern == ownMomentReason;
    }
    [[nodiscard]] bool isBlank() const
    {
        return decision == Decision::open && !isTrimmed && tags.empty() && note.empty();
    }
    friend bool operator==(const Verdict&, const Verdict&) = default;
};

/// A moment as the review shows it.
struct ReviewItem : Verdict {
    int rank = 0; // from 1, among the flagged moments. 0 if the detector does not flag it, or no longer
    bool isCandidate = false; // from `Analysis::candidates`; its rank is 0

    /// An undecided candidate is neither counted as a moment nor exported.
    [[nodiscard]] bool isUndecidedCandidate() const { return isCandidate && decision == Decision::open; }
    friend bool operator==(const ReviewItem&, const ReviewItem&) = default;
};

/// How many moments of a recording are put before the analyst, until they ask for more.
constexpr int usualMomentCount = 20;

/// Returns one recording's `moments` in their order, then the verdicts that match nothing, then its `candidates`. Each
/// moment and candidate carries its verdict. `verdicts` are newest first, and of two on one moment, as after a merge,
/// the newer holds.
[[nodiscard]] std::vector<ReviewItem> reviewOf(const std::string& recording, std::span<const Moment> moments,
                                               std::span<const Verdict> verdicts,
                                               std::span<const Moment> candidates = {});

/// Whether it is among the best `count`, or has been kept or worked on.
[[nodiscard]] bool isAmongBest(const ReviewItem& item, int count);

/// What one recording's verdicts teach a model, as assisted marks. Skipping teaches nothing.
[[nodiscard]] std::vector<Mark> marksFrom(std::span<const Verdict> verdicts);

} // namespace uproar
