#pragma once

#include "workflow/agreement_report.h"

namespace uproar {

/// A figure with a plain sentence on what it means, or on why it is undefined.
struct Finding {
    Message name;
    Message value;
    Message detail;
    Message meaning;
};

/// Alpha, Fleiss' kappa, event matching, and the categories' alpha.
[[nodiscard]] std::vector<Finding> findingsOf(const AgreementReport& report);

/// Three decimals, or "undefined".
[[nodiscard]] Message figureText(const Figure& figure);
/// "85%", or "undefined".
[[nodiscard]] Message shareText(const Figure& share);
/// "+1.2 s", or "undefined".
[[nodiscard]] Message offsetText(const Figure& offset);
/// "0.5 s".
[[nodiscard]] Message lengthText(MediaTime length);
[[nodiscard]] Message voteText(VoteRule rule);

/// What the tables mean.
[[nodiscard]] Message meaningOfPairs();
[[nodiscard]] Message meaningOfOffsets();
[[nodiscard]] Message meaningOfBinSizes();

/// Sentences for the methods section of a paper.
[[nodiscard]] std::vector<Message> methodsOf(const AgreementReport& report);

} // namespace uproar
