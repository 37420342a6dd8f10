#include "app/commands.h"

#include <format>

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runMil(const Arguments& arguments, const Job& job)
{
    UPROAR_TRY(study, studyBags(arguments.file, arguments.bags.index, arguments.mil, job));
    QJsonArray scores;
    for (const Curve& bag : study.scores)
        scores.append(jsonOf(bag));
    const std::string_view name = milKindNames[std::to_underlying(arguments.mil.kind)];
    Report report{.json = {{u"model"_s, text(name)},
                           {u"scores"_s, scores},
                           {u"roc"_s, jsonOf(study.roc)},
                           {u"threshold"_s, MilStudy::threshold},
                           {u"steps"_s, study.steps}},
                  .lines = {message("%1, after %2 steps. Test bags scored: %3; --json lists their scores", name,
                                    study.steps, scores.size())
                                .shown()},
                  .warnings = study.warnings};
    for (const auto& [key, words, share] :
         {std::tuple(u"held_out_auc"_s, translatable("AUC of the held-out training bags"), study.heldOutAuc),
          {u"auc_bags"_s, translatable("AUC of the test bags"), study.bagAuc},
          {u"auc"_s, translatable("AUC of their frames"), study.auc},
          {u"auc_anomalous"_s, translatable("  in anomalous videos alone"), study.anomalousAuc},
          {u"false_alarm_rate"_s, translatable("False alarms in normal videos, at 0.5"), study.falseAlarms},
          {u"recall"_s, translatable("Recall of anomalous frames, at 0.5"), study.recall}}) {
        report.json[key] = jsonOf(share);
        if (!std::isnan(share))
            report.lines.push_back(std::format("{:<38}{:6.2f}%", message(words).shown(), 100 * share));
    }
    return report;
}

} // namespace uproar
