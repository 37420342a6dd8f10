#include "app/commands.h"
#include "workflow/agreement_words.h"

#include <format>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

QJsonValue figuresJson(const Figure& figure)
{
    return figure ? QJsonValue(*figure) : QJsonValue();
}

QJsonObject figuresJson(EventMatch events)
{
    return {
        {u"matched"_s, events.matched}, {u"unmatched"_s, events.unmatched}, {u"share"_s, figuresJson(shareOf(events))}};
}

QJsonObject figuresJson(const BinAgreement& figures)
{
    const auto ifShared = [&](double value) { return figures.sharedBins > 0 ? QJsonValue(value) : QJsonValue(); };
    return {{u"bin"_s, toSeconds(figures.bin)},         {u"alpha"_s, figuresJson(figures.alpha)},
            {u"fleiss"_s, figuresJson(figures.fleiss)}, {u"alpha_bins"_s, figures.sharedBins},
            {u"fleiss_bins"_s, figures.commonBins},     {u"prevalence"_s, ifShared(figures.prevalence)},
            {u"observed"_s, ifShared(figures.observed)}};
}

/// The pairs of people, or those with the model.
QJsonArray pairsOf(const Agreement& agreement, bool withModel)
{
    QJsonArray pairs;
    for (const PairAgreement& pair : agreement.pairs) {
        if (agreement.raters[pair.b].isModel() != withModel)
            continue;
        QJsonObject entry{{u"a"_s, text(agreement.raters[pair.a].name)},
                          {u"kappa"_s, figuresJson(pair.kappa)},
                          {u"bins"_s, pair.bins},
                          {u"events"_s, figuresJson(pair.events)}};
        if (!withModel)
            entry[u"b"] = text(agreement.raters[pair.b].name);
        if (!pair.kappa)
            entry[u"undefined"] = text(pair.kappa.error().text());
        pairs.append(entry);
    }
    return pairs;
}

QJsonObject reasonsOf(const Agreement& agreement)
{
    QJsonObject reasons;
    const auto note = [&](const QString& key, const auto& figure) {
        if (!figure)
            reasons[key] = text(figure.error().text());
    };
    note(u"alpha"_s, agreement.headline.alpha);
    note(u"alpha_interval"_s, agreement.interval);
    note(u"fleiss"_s, agreement.headline.fleiss);
    note(u"category_alpha"_s, agreement.categoryAlpha);
    note(u"events"_s, shareOf(agreement.events));
    return reasons;
}

QJsonObject figuresJson(const AgreementReport& report)
{
    const Agreement& agreement = report.agreement;
    QJsonArray sizes;
    for (const BinAgreement& figures : agreement.bySize)
        sizes.append(figuresJson(figures));
    QJsonArray assessors;
    for (const AssessorProgress& progress : report.progress)
        assessors.append(QJsonObject{{u"name"_s, text(progress.name)},
                                     {u"assigned"_s, toSeconds(progress.assigned)},
                                     {u"watched"_s, toSeconds(progress.watched)},
                                     {u"labels"_s, progress.labels},
                                     {u"assisted_labels"_s, progress.assistedLabels},
                                     {u"offset"_s, figuresJson(agreement.rater(progress.name).offset)}});

    QJsonObject json = figuresJson(agreement.headline);
    json[u"alpha_interval"]
        = agreement.interval ? QJsonArray{agreement.interval->low, agreement.interval->high} : QJsonValue();
    json[u"category_alpha"] = figuresJson(agreement.categoryAlpha);
    json[u"cohen"] = pairsOf(agreement, false);
    json[u"events"] = figuresJson(agreement.events);
    json[u"bin_sizes"] = sizes;
    json[u"assessors"] = assessors;
    json[u"model"] = QJsonObject{{u"note"_s, text(report.model.text())},
                                 {u"cohen"_s, pairsOf(agreement, true)},
                                 {u"offset"_s, figuresJson(agreement.rater({}).offset)}};
    json[u"open_disagreements"] = openIn(report.disagreements);
    json[u"undefined"] = reasonsOf(agreement);
    return json;
}

std::vector<std::string> linesOf(const AgreementReport& report)
{
    const Agreement& agreement = report.agreement;
    std::vector lines{
        message("Agreement on %1, in bins of %2", report.labels, lengthText(report.settings.bin)).shown()};
    for (const Finding& finding : findingsOf(report)) {
        const std::string detail = finding.detail.shown();
        lines.append_range(
            std::array<std::string, 3>{"",
                                       std::format("{}: {}{}", finding.name.shown(), finding.value.shown(),
                                                   detail.empty() ? "" : " (" + detail + ')'),
                                       "  " + finding.meaning.shown()});
    }
    lines.append_range(std::array<std::string, 2>{"", meaningOfOffsets().shown()});
    for (const AssessorProgress& person : report.progress)
        lines.push_back(message("  %1: watched %2 of %3, labels %4, assisted and left out %5, offset %6", person.name,
                                clockText(person.watched), clockText(person.assigned), person.labels,
                                person.assistedLabels, offsetText(agreement.rater(person.name).offset))
                            .shown());
    lines.append_range(std::array<std::string, 2>{"", meaningOfPairs().shown()});
    for (const PairAgreement& pair : agreement.pairs)
        lines.push_back(message("  %1 and %2: %3%4", agreement.raters[pair.a].name,
                                agreement.raters[pair.b].isModel() ? message("the model")
                                                                   : toArgument(agreement.raters[pair.b].name),
                                figureText(pair.kappa),
                                pair.kappa ? Message() : message(", because %1", pair.kappa.error()))
                            .shown());
    lines.append_range(std::array<std::string, 3>{"  " + report.model.shown(), "", meaningOfBinSizes().shown()});
    for (const BinAgreement& figures : agreement.bySize)
        lines.push_back(message("  %1: alpha %2, Fleiss %3", lengthText(figures.bin), figureText(figures.alpha),
                                figureText(figures.fleiss))
                            .shown());
    return lines;
}

} // namespace

Result<Report> runAgreement(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(workspace, Workspace::openToRead(arguments.project));
    UPROAR_TRY(measured,
               measureAgreement(workspace, arguments.labels,
                                {fromSeconds(arguments.bin), fromSeconds(arguments.tolerance)}, job));
    Report report{figuresJson(measured), linesOf(measured), measured.warnings};
    Message methods;
    for (const Message& sentence : methodsOf(measured))
        methods = methods.pattern.empty() ? sentence : message("%1 %2", methods, sentence);
    report.json[u"methods"] = text(methods.text());
    if (!methods.pattern.empty())
        report.lines.append_range(std::array<std::string, 2>{"", methods.shown()});
    return report;
}

} // namespace uproar
