#pragma once

#include "truth/agreement.h"
#include "truth/disagreements.h"
#include "workflow/label_choice.h"
#include "workflow/workspace.h"

namespace uproar {

struct AssessorProgress {
    std::string name;
    MediaTime assigned{};
    MediaTime watched{}; // of that, blind
    int labels = 0; // blind
    int assistedLabels = 0;
};

struct AgreementReport {
    AgreementSettings settings;
    Message labels; // which were measured
    VoteRule vote;
    int recordings = 0; // that have ground truth
    std::vector<AssessorProgress> progress;
    Agreement agreement;
    Message model; // what stands as the model's labels, or why nothing does
    std::vector<Disagreement> disagreements;
    std::vector<Message> warnings;
};

/// The model is rated from the cache: this analyses nothing.
[[nodiscard]] Result<AgreementReport> measureAgreement(const Workspace& workspace, const LabelChoice& choice,
                                                       const AgreementSettings& settings, const Job& job);

struct Queue {
    std::vector<Disagreement> disagreements; // in the order of the recordings
    int withheld = 0; // on recordings where the assessor is still at work blind
};

/// Among the labels as they are now.
[[nodiscard]] Result<Queue> queueFor(const Project& project, const std::string& assessor, LabelChoice::Round round,
                                     MediaTime tolerance);

} // namespace uproar
