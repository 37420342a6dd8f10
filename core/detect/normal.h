#pragma once

#include <span>
#include <vector>

namespace uproar {

/// A history ends this many seconds before its target, so that the two share no comment and no frame.
constexpr int predictionLead = 9;
constexpr int historySteps = 9;
constexpr int historyReach = historySteps + predictionLead - 1;

/// What people have said about one second.
enum class Judgement { none, normal, suspect };

/// The seconds that may serve as normal targets, rising. Where people have judged, that decides; elsewhere the audience
/// must be quiet, as in the paper's Figure 5, and must not erupt after the delay. A suspect second rules out itself,
/// the chat's delayed answer and a margin, both as targets and inside a target's history. `excitement` is empty without
/// chat; otherwise both lists are equally long.
[[nodiscard]] std::vector<int> normalSeconds(std::span<const Judgement> judgements, std::span<const float> excitement,
                                             int delaySeconds);

} // namespace uproar
