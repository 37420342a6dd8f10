#include "workflow/evaluate.h"
#include "app/commands.h"

#include <format>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

QJsonObject entryOf(const DetectorFigures& figures)
{
    QJsonObject json{{u"name"_s, text(figures.name)},
                     {u"roc"_s, jsonOf(figures.roc)},
                     {u"precision_recall"_s, jsonOf(figures.precision)}};
    for (const auto& [key, estimate] :
         {std::pair(u"auroc"_s, figures.auroc), std::pair(u"average_precision"_s, figures.averagePrecision),
          std::pair(u"event_recall"_s, figures.eventRecall),
          std::pair(u"false_alarms_an_hour"_s, figures.falseAlarms)}) {
        json[key] = jsonOf(estimate.value);
        json[key + u"_interval"_s]
            = std::isnan(estimate.low) ? QJsonValue() : jsonOf(std::vector{estimate.low, estimate.high});
    }
    return json;
}

QJsonArray mistakesJson(std::span<const Mistake> mistakes, const std::string& heading,
                        std::span<const Recording> recordings, Report& report)
{
    constexpr qsizetype mostPrinted = 5;
    QJsonArray list;
    for (const Mistake& mistake : mistakes) {
        const std::string& name = std::ranges::find(recordings, mistake.recording, &Recording::id)->name;
        if (list.isEmpty())
            report.lines.insert(report.lines.end(), {"", heading});
        if (list.size() < mostPrinted)
            report.lines.push_back(
                std::format("{:>9} - {:<8} {}", clockText(mistake.span.begin), clockText(mistake.span.end), name));
        list.append(QJsonObject{{u"recording"_s, text(name)},
                                {u"start"_s, toSeconds(mistake.span.begin)},
                                {u"end"_s, toSeconds(mistake.span.end)},
                                {u"score"_s, jsonOf(mistake.score)}});
    }
    return list;
}

} // namespace

Result<Report> runEvaluate(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(workspace, Workspace::openToRead(arguments.project));
    UPROAR_TRY(evaluation, evaluate(workspace, {arguments.training, arguments.folds}, job));
    UPROAR_TRY(recordings, workspace.project.recordings());

    constexpr std::string_view row = "{:<18} {:<24} {:<24} {:<21} {}";
    Report report{.lines = {evaluation.extent().shown(), "",
                            std::format(row, "", "AUROC", message("Average precision").shown(),
                                        message("Event recall").shown(), message("False alarms an hour").shown())},
                  .warnings = evaluation.warnings};
    QJsonArray detectors;
    for (const DetectorFigures& figures : evaluation.detectors) {
        detectors.append(entryOf(figures));
        report.lines.push_back(std::format(row, message(figures.name).shown(), figures.auroc.words(3).shown(),
                                           figures.averagePrecision.words(3).shown(),
                                           figures.eventRecall.words(2).shown(), figures.falseAlarms.words(1).shown()));
    }
    report.lines.emplace_back();
    QJsonArray method;
    for (const Message& sentence : evaluation.method) {
        report.lines.push_back(sentence.shown());
        method.append(text(sentence.text()));
    }
    if (!evaluation.aurocByOmega.empty()) {
        std::string& line = report.lines.emplace_back(message("The CLSTM's AUROC as omega goes from 0 to 1:").shown());
        for (const double auroc : evaluation.aurocByOmega)
            line += ' ' + withDecimals(auroc, 3);
    }
    report.json = {{u"detectors"_s, detectors},
                   {u"recordings"_s, evaluation.recordings},
                   {u"events"_s, evaluation.events},
                   {u"seconds"_s, toSeconds(evaluation.judged)},
                   {u"auroc_by_omega"_s, jsonOf(evaluation.aurocByOmega)},
                   {u"misses"_s, mistakesJson(evaluation.misses, message("Worst misses:").shown(), recordings, report)},
                   {u"false_alarms"_s,
                    mistakesJson(evaluation.falseAlarms, message("Worst false alarms:").shown(), recordings, report)},
                   {u"method"_s, method}};
    return report;
}

} // namespace uproar
