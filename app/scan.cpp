#include "app/commands.h"
#include "base/span_set.h"
#include "workflow/exclusion_text.h"
#include "workflow/typed_text.h"

#include <format>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

QJsonObject driftOf(const Analysis& analysis)
{
    constexpr std::array outcomes{"steady", "updated", "refused"};
    QJsonArray tests;
    for (const DriftTest& test : analysis.driftTests)
        tests.append(QJsonObject{{u"time"_s, test.second},
                                 {u"states"_s, jsonOf(test.drift.states)},
                                 {u"words"_s, jsonOf(test.drift.words)},
                                 {u"outcome"_s, text(outcomes[std::to_underlying(test.outcome)])}});
    return {{u"state_trigger"_s, jsonOf(analysis.driftTrigger.states)},
            {u"word_trigger"_s, jsonOf(analysis.driftTrigger.words)},
            {u"tests"_s, tests}};
}

void addDecisions(const Decisions& decisions, Report& report)
{
    QJsonArray anomalous;
    std::vector<TimeSpan> spans;
    for (const std::optional<bool> decision : decisions.anomalous) {
        if (const std::chrono::seconds start(anomalous.size()); decision == true)
            spans.push_back({start, start + std::chrono::seconds(1)});
        anomalous.append(decision ? QJsonValue(*decision) : QJsonValue());
    }
    report.lines.push_back(message("Segments above the threshold: %1 of %2", spans.size(), anomalous.size()).shown());
    for (const TimeSpan span : united(std::move(spans)))
        report.lines.push_back(std::format("{:>8} - {}", clockText(span.begin), clockText(span.end)));
    QJsonObject counts;
    for (std::size_t index = 0; index < deciderNames.size(); ++index)
        counts[text(deciderNames[index])] = decisions.counts[index];
    report.json[u"anomalous"] = anomalous;
    report.json[u"decided_by"] = counts;
    report.json[u"deciding_seconds"] = decisions.seconds;
}

/// Appends a line for each of `moments` to `report`, and returns them as JSON.
QJsonArray listMoments(std::span<const Moment> moments, Report& report)
{
    QJsonArray list;
    for (const Moment& moment : moments) {
        list.append(jsonOf(moment));
        report.lines.push_back(lineOf(moment));
    }
    return list;
}

QJsonArray listExcludedSpans(std::span<const ExcludedSpan> spans, Report& report)
{
    QJsonArray list;
    for (const ExcludedSpan& excluded : spans) {
        list.append(QJsonObject{{u"start"_s, toSeconds(excluded.span.begin)},
                                {u"end"_s, toSeconds(excluded.span.end)},
                                {u"reason"_s, text(getExclusionName(excluded.reason))},
                                {u"comments"_s, excluded.commentCount}});
        report.lines.push_back(describeExcludedSpan(excluded).shown());
    }
    return list;
}

} // namespace

Result<Report> runScan(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(region, Region::parse(arguments.region.empty() ? "whole" : arguments.region.front()));
    UPROAR_TRY(offset, parseTypedTime(arguments.offset.value_or("0")));
    UPROAR_TRY(
        analysis,
        scan({arguments.file, arguments.chat, arguments.project, arguments.adapt.value_or(false), arguments.backbone,
              arguments.weights, region, arguments.decide ? std::optional(arguments.filter) : std::nullopt,
              arguments.answers, arguments.offset ? std::optional(offset) : std::nullopt, true},
             job));

    Report report{.warnings = analysis.warnings};
    report.lines
        = {analysis.moments.empty() ? message("Nothing stood out").shown() : message("Moments, best first:").shown()};
    const QJsonArray moments = listMoments(analysis.moments, report);
    if (!analysis.candidates.empty())
        report.lines.push_back(getCandidatesHeading());
    const QJsonArray candidates = listMoments(analysis.candidates, report);
    const QJsonArray excluded = listExcludedSpans(analysis.excludedSpans, report);
    report.json = {{u"re_ia"_s, jsonOf(analysis.reIA)},
                   {u"re_i"_s, jsonOf(analysis.reI)},
                   {u"re_a"_s, jsonOf(analysis.reA)},
                   {u"score"_s, jsonOf(analysis.score)},
                   {u"mil"_s, jsonOf(analysis.weak)},
                   {u"omega"_s, jsonOf(analysis.omega)},
                   {u"threshold"_s, jsonOf(analysis.threshold)},
                   {u"moments"_s, moments},
                   {u"candidates"_s, candidates},
                   {u"excluded"_s, excluded}};
    if (arguments.adapt == true)
        report.json[u"drift"] = driftOf(analysis);
    if (analysis.decisions)
        addDecisions(*analysis.decisions, report);
    return report;
}

} // namespace uproar
