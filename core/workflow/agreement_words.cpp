#include "workflow/agreement_words.h"

#include <format>

namespace uproar {
namespace {

Message meaningOf(const Figure& figure, const Message& ifDefined)
{
    return figure ? ifDefined : message("Undefined, because %1.", figure.error());
}

/// The bounds are Krippendorff's own.
Message verdictOn(double alpha, bool hasInterval)
{
    if (alpha >= 0.667 && !hasInterval)
        return message(
            "Too little is shared to tell whether the labels are reliable. 1 is perfect agreement, and 0 is chance.");
    if (alpha >= 0.8)
        return message("The labels are reliable: from 0.8 on, conclusions can rest on them. 1 is perfect agreement, "
                       "and 0 is chance.");
    if (alpha >= 0.667)
        return message(
            "The labels allow tentative conclusions; 0.8 would be reliable. 1 is perfect agreement, and 0 is chance.");
    if (alpha > 0)
        return message("The assessors agree better than chance (0), but below the 0.667 that conclusions need. Play "
                       "the disagreements, and sharpen the codebook.");
    return message("The assessors agree no better than chance (0). Check that they follow the same rule, and look at "
                   "their offsets.");
}

std::string timeOf(double bins, MediaTime bin)
{
    return clockText(bin * static_cast<std::int64_t>(bins));
}

Message intervalText(const Agreement& agreement)
{
    if (!agreement.headline.alpha)
        return {};
    if (!agreement.interval)
        return message("No interval: %1", agreement.interval.error());
    return message("95% interval %1 to %2", figureText(agreement.interval->low), figureText(agreement.interval->high));
}

} // namespace

Message figureText(const Figure& figure)
{
    return figure ? message("%1", std::format("{:.3f}", std::abs(*figure) < 0.0005 ? 0 : *figure))
                  : message("undefined");
}

Message shareText(const Figure& share)
{
    return share ? message("%1%", std::format("{:.0f}", 100 * *share)) : message("undefined");
}

Message offsetText(const Figure& offset)
{
    return offset ? message("%1 s", std::format("{:+.1f}", std::abs(*offset) < 0.05 ? 0 : *offset))
                  : message("undefined");
}

Message lengthText(MediaTime length)
{
    return message("%1 s", std::format("{}", toSeconds(length)));
}

Message voteText(VoteRule rule)
{
    if (rule.kind == VoteRule::Kind::atLeast)
        return rule.votes == 1 ? message("anyone who watched") : message("at least %1 assessors", rule.votes);
    return message(rule.kind == VoteRule::Kind::all ? "all who watched" : "the majority of those who watched");
}

std::vector<Finding> findingsOf(const AgreementReport& report)
{
    const Agreement& agreement = report.agreement;
    const BinAgreement& headline = agreement.headline;
    const EventMatch events = agreement.events;
    return {{message("Krippendorff's alpha"), figureText(headline.alpha), intervalText(agreement),
             meaningOf(headline.alpha, verdictOn(headline.alpha.value_or(0), agreement.interval.has_value()))},
            {message("Fleiss' kappa"), figureText(headline.fleiss),
             headline.fleiss ? message("On the %1 that everyone watched", timeOf(headline.commonBins, headline.bin))
                             : Message(),
             meaningOf(headline.fleiss,
                       message("The same idea as alpha, for readers who expect it. It leaves out all that anyone "
                               "skipped, so report alpha first."))},
            {message("Events matched"), shareText(shareOf(events)),
             shareOf(events) ? message("Pairs found: %1. Left alone: %2", events.matched, events.unmatched) : Message(),
             meaningOf(shareOf(events),
                       message("How often one assessor's label has a partner, starting within %1, from another who was "
                               "watching. Its length does not matter.",
                               lengthText(report.settings.tolerance)))},
            {message("Alpha of categories"),
             figureText(agreement.categoryAlpha),
             {},
             meaningOf(agreement.categoryAlpha,
                       message("Where assessors marked the same time, how well they agree on its category, on the same "
                               "scale as alpha."))}};
}

Message meaningOfPairs()
{
    return message("Cohen's kappa of each pair, on the time that both watched: 1 is perfect and 0 is chance. One low "
                   "row points to a person, low values everywhere to the codebook.");
}

Message meaningOfOffsets()
{
    return message("The offset is how much later than the others a person's labels start, at the median. Ten seconds "
                   "or more suggests that they mark the chat's eruption.");
}

Message meaningOfBinSizes()
{
    return message("Larger bins forgive small differences in timing. A steep rise means that people see the same "
                   "events but draw different edges.");
}

std::vector<Message> methodsOf(const AgreementReport& report)
{
    const Agreement& agreement = report.agreement;
    const BinAgreement& headline = agreement.headline;
    if (!headline.alpha)
        return {};
    const auto people = std::ranges::count(agreement.raters, false, &RaterAgreement::isModel);
    std::vector sentences{
        message(report.recordings == 1 ? "%1 assessors labelled one recording independently."
                                       : "%1 assessors labelled %2 recordings independently.",
                people, report.recordings),
        message("Agreement was measured on %1, in bins of %2. A bin was anomalous for an assessor if a label of theirs "
                "touched it, normal if they had "
                "otherwise watched at least half of it, and missing if not.",
                report.labels, lengthText(headline.bin)),
        message("Two or more watched %1 bins (%2), and %3% of their judgements were anomalous.",
                static_cast<std::int64_t>(headline.sharedBins), timeOf(headline.sharedBins, headline.bin),
                100 * headline.prevalence),
        agreement.interval ? message("Krippendorff's nominal alpha was %1 (%2, from 2,000 resamples of blocks of %3).",
                                     figureText(headline.alpha), intervalText(agreement), lengthText(agreement.block))
                           : message("Krippendorff's nominal alpha was %1.", figureText(headline.alpha))};
    if (headline.fleiss)
        sentences.push_back(message("Fleiss' kappa was %1 on the %2 bins that all watched.",
                                    figureText(headline.fleiss), static_cast<std::int64_t>(headline.commonBins)));
    const auto ruled = std::ssize(report.disagreements) - openIn(report.disagreements);
    sentences.push_back(
        message("The consensus counts a bin as anomalous if %1 marked it; rulings settled %2 of %3 disagreements.",
                voteText(report.vote), ruled, report.disagreements.size()));
    return sentences;
}

} // namespace uproar
