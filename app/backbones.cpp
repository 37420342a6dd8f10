#include "app/commands.h"

#include <QCoreApplication>

#include <format>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

Result<std::optional<Backbone>> obtain(const Arguments& arguments, const Job& job)
{
    if (!arguments.weights.empty())
        return installBackbone(arguments.weights, job);
    if (!arguments.download)
        return std::nullopt;
    int count = 1;
    std::string name = "uproar";
    std::array<char*, 2> words{name.data()};
    const QCoreApplication events(count, words.data()); // Qt Network needs them
    return downloadBackbone(*arguments.download, job);
}

} // namespace

Result<Report> runBackbones(const Arguments& arguments, const Job& job)
{
    std::optional<Project> project;
    if (!arguments.project.empty()) {
        UPROAR_TRY(opened,
                   arguments.backbone ? Project::open(arguments.project) : Project::openToRead(arguments.project));
        if (arguments.backbone)
            UPROAR_CHECK(refuseAssignment(opened));
        project = std::move(opened);
    }
    UPROAR_TRY(obtained, obtain(arguments, job));
    if (arguments.backbone) {
        if (obtained && obtained->kind != arguments.backbone)
            return failure("%1 has been installed, but is not %2", obtained->title(),
                           Backbone::kindNames[std::to_underlying(*arguments.backbone)]);
        UPROAR_TRY(wanted, obtained ? *obtained : newestBackbone(*arguments.backbone));
        UPROAR_CHECK(setBackbone(*project, wanted));
    }

    Report report;

    std::string used;
    if (project) {
        UPROAR_TRY(chosen, backboneOf(*project));
        used = chosen.id();
        report.warnings = backboneCaveats(*project);
    }
    QJsonArray list;
    for (const Backbone& backbone : project ? backbonesFor(*project) : installedBackbones()) {
        const bool isAtHand = backbone.checkAtHand().has_value();
        const auto orNull = [](const std::string& value) { return value.empty() ? QJsonValue() : text(value); };
        list.append(QJsonObject{{u"name"_s, text(Backbone::kindNames[std::to_underlying(backbone.kind)])},
                                {u"hash"_s, orNull(backbone.hash)},
                                {u"file"_s, orNull(isAtHand ? backbone.file : "")},
                                {u"used"_s, backbone.id() == used}});
        const std::string& place = backbone.file.empty() ? message("built in").shown() : backbone.file;
        report.lines.push_back(std::format("{} {:<14}  {}", backbone.id() == used ? '*' : ' ', backbone.title().shown(),
                                           isAtHand ? place : message("not on this machine").shown()));
    }
    report.json[u"backbones"] = list;
    return report;
}

} // namespace uproar
