#pragma once

#include "store/project.h"

#include <set>

namespace uproar {

/// Which labels to measure, export or train on.
struct LabelChoice {
    enum class Round { all, pilot, main };

    std::string snapshot; // its name or id; empty for the labels as they are now
    Round round = Round::all;
    std::optional<VoteRule> vote; // in place of the project's or the snapshot's
    bool keepsLeftOut = false; // the marks of people whom the set-up leaves out
};

struct ChosenLabels {
    std::vector<Mark> marks; // with the rulings, the assisted ones and the verdicts, grouped by recording
    VoteRule vote;
    std::string snapshot; // its name
    Message description;
};

[[nodiscard]] std::vector<Mark> inRound(std::vector<Mark> marks, LabelChoice::Round round, const Study& study);

[[nodiscard]] Result<ChosenLabels> chooseLabels(const Project& project, const LabelChoice& choice);

/// Freezes the labels and rulings outside the pilot round, and the vote rule, under a name that is new.
[[nodiscard]] Result<Snapshot> takeSnapshot(Project& project, const std::string& name, const Job& job);

/// The ids of those on which the assessor has blind work, and has not been shown scores or other people's labels.
[[nodiscard]] Result<std::set<std::string>> recordingsKeptBlind(const Project& project, const std::string& assessor);

} // namespace uproar
