#include "app/commands.h"
#include "workflow/backbone.h"
#include "workflow/label_news.h"
#include "workflow/model_files.h"

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

Result<> carryOut(const Arguments& arguments, Project& project, Report& report, const Job& job)
{
    if (!arguments.file.empty()) {
        UPROAR_TRY(imported, importModel(project, arguments.file, job));
        report.json[u"imported"] = imported.number;
        report.lines.push_back(message("%1 is model %2 here", arguments.file, imported.number).shown());
    }
    if (!arguments.output.empty()) {
        UPROAR_TRY(exported, exportModel(project, arguments.model, arguments.output));
        report.lines.push_back(message("Wrote model %1 to %2", exported.number, arguments.output).shown());
    }
    if (arguments.use)
        UPROAR_CHECK(project.activate(*arguments.use));
    if (arguments.back)
        UPROAR_CHECK(project.rollBack());
    return {};
}

QJsonObject versionJson(const ModelVersion& version, const ModelRecord& record)
{
    QJsonArray recordings;
    for (const std::string& id : version.recordings)
        recordings.append(text(id));
    QJsonObject json = record.json();
    json[u"id"] = version.number;
    json[u"active"] = version.isActive;
    json[u"created"] = text(version.created);
    json[u"segments"] = version.segments;
    json[u"labels"] = version.labels;
    json[u"snapshot"] = version.snapshot.empty() ? QJsonValue() : text(version.snapshot);
    json[u"held_out_loss"] = version.heldOutLoss;
    json[u"recordings"] = recordings;
    json[u"reason"] = text(record.verdict.text());
    return json;
}

} // namespace

Result<Report> runModels(const Arguments& arguments, const Job& job)
{
    const bool writes = arguments.use || arguments.back || !arguments.file.empty();
    UPROAR_TRY(project, writes ? Project::open(arguments.project) : Project::openToRead(arguments.project));
    Report report;
    UPROAR_CHECK(carryOut(arguments, project, report, job));
    UPROAR_TRY(versions, project.models());

    if (writes)
        report.warnings = backboneCaveats(project);
    QJsonArray models;
    int active = 0;
    for (const ModelVersion& version : versions) {
        const ModelRecord record = ModelRecord::of(version);
        active = version.isActive ? version.number : active;
        models.append(versionJson(version, record));
        report.lines.push_back(message("%1 %2  %3  %4; labels: %5. %6", version.isActive ? "*" : " ", version.number,
                                       version.created,
                                       message(ModelRecord::originNames[std::to_underlying(record.origin)]),
                                       version.labels, record.settings())
                                   .shown());
        if (!record.verdict.pattern.empty())
            report.lines.push_back("     " + record.verdict.shown());
    }
    report.json[u"models"] = models;
    if (active == 0)
        report.lines.emplace_back(
            message("No model is active. Each recording is scored by one fitted to itself").shown());
    if (const Result<LabelNews> news = labelNewsIn(project)) { // an assignment has none
        report.json[u"new"] = QJsonObject{{u"recordings"_s, news->recordings},
                                          {u"moments"_s, news->events},
                                          {u"weak"_s, news->weak},
                                          {u"watched"_s, toSeconds(news->judged)}};
        report.lines.push_back(wordsFor(*news, active).shown());
    }
    return report;
}

} // namespace uproar
