#include "workflow/backbone.h"

#include "detect/motion.h"
#include "weights/class_names.h"
#include "workflow/backbone_weights.h"
#include "workflow/model_record.h"
#include "workflow/stored_model.h"
#include "workflow/workspace.h"

#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace uproar {

std::optional<Backbone> Backbone::withId(std::string_view id)
{
    if (id == MotionBackbone::name)
        return Backbone();
    // The 1 stands for how pictures are chosen and prepared.
    const QRegularExpressionMatch match
        = QRegularExpression(uR"(\A(x3d|i3d)-1-([0-9a-f]{64})\z)"_s).match(QString::fromUtf8(id));
    if (!match.hasMatch())
        return std::nullopt;
    return Backbone{match.captured(1) == u"x3d" ? Kind::x3d : Kind::i3d, match.captured(2).toStdString(),
                    backboneFolder() + '/' + std::string(id) + ".weights"};
}

std::string Backbone::id() const
{
    return kind == Kind::motion ? std::string(MotionBackbone::name)
                                : std::string(kindNames[std::to_underlying(kind)]) + "-1-" + hash;
}

Message Backbone::title() const
{
    const Message name = message(kindTitles[std::to_underlying(kind)]);
    return hash.empty() ? name : message("%1 %2", name, hash.substr(0, 8));
}

Result<> Backbone::checkAtHand() const
{
    if (kind == Kind::motion || QFileInfo::exists(QString::fromStdString(file)))
        return {};
    return failure("The weights %1 are not on this machine. Download them or choose their file, under Video network in "
                   "the Model menu or with \"uproar backbones\"",
                   title());
}

std::string backboneFolder()
{
    return dataFolder() + "/backbones";
}

std::vector<Backbone> installedBackbones()
{
    std::vector<Backbone> backbones{Backbone()};
    for (const QFileInfo& file :
         QDir(QString::fromStdString(backboneFolder())).entryInfoList({u"?3d-*.weights"_s}, QDir::Files, QDir::Time)) {
        if (std::optional<Backbone> backbone = Backbone::withId(file.completeBaseName().toStdString()))
            backbones.push_back(std::move(*backbone));
    }
    return backbones;
}

Result<Backbone> newestBackbone(Backbone::Kind kind)
{
    const std::vector<Backbone> installed = installedBackbones();
    if (const auto found = std::ranges::find(installed, kind, &Backbone::kind); found != installed.end())
        return *found;
    return failure("%1 needs weights. Name their file after --weights, or run \"uproar backbones --download %2\"",
                   Backbone::kindTitles[std::to_underlying(kind)], Backbone::kindNames[std::to_underlying(kind)]);
}

Result<Backbone> backboneOf(const Project& project)
{
    UPROAR_TRY(id, project.setting("backbone"));
    if (const std::optional<Backbone> backbone = id.empty() ? Backbone() : Backbone::withId(id))
        return *backbone;
    return failure("%1 uses a video network that this Uproar does not know (%2). Choose another", project.path(),
                   excerpt(id));
}

Result<> setBackbone(Project& project, const Backbone& backbone)
{
    UPROAR_CHECK(refuseAssignment(project));
    UPROAR_CHECK(backbone.checkAtHand());
    return project.setSetting("backbone", backbone.id());
}

std::vector<Backbone> backbonesFor(const Project& project)
{
    const std::optional<ModelVersion> active = activeVersion(project).value_or(std::nullopt);
    std::vector<Backbone> backbones;
    for (const Backbone& needed :
         {active ? ModelRecord::of(*active).backbone : Backbone(), backboneOf(project).value_or(Backbone())}) {
        if (!needed.checkAtHand() && !std::ranges::contains(backbones, needed.hash, &Backbone::hash))
            backbones.push_back(needed);
    }
    backbones.append_range(installedBackbones());
    return backbones;
}

std::vector<Message> backboneCaveats(const Project& project)
{
    const std::optional<ModelVersion> active = activeVersion(project).value_or(std::nullopt);
    const Backbone chosen = backboneOf(project).value_or(Backbone());
    const Backbone scoring = active ? ModelRecord::of(*active).backbone : chosen;
    if (!scoring.checkAtHand())
        return {message(active ? "Model %1 cannot watch a video until its weights, %2, are on this machine"
                               : "No video can be watched until the weights %2 are on this machine",
                        active ? active->number : 0, scoring.title())};
    std::vector<Message> caveats;
    if (scoring.id() != chosen.id())
        caveats.push_back(
            message("Model %1 goes on scoring with %2, which it was trained on. Retrain makes one with %3",
                    active->number, scoring.title(), chosen.title()));
    if (scoring.kind != Backbone::Kind::motion && classNamesOf(scoring).value_or(std::vector<std::string>()).empty())
        caveats.push_back(
            message("Reasons will name no actions until a sound %1 is in %2", classNamesFile, backboneFolder()));
    return caveats;
}

Result<> setRegion(Project& project, std::span<const Recording> recordings, Region region)
{
    UPROAR_CHECK(refuseAssignment(project));
    for (const Recording& recording : recordings) {
        if (!recording.video.exists())
            return failure("\"%1\" has no video", recording.name);
    }
    for (const Recording& recording : recordings) {
        if (recording.region != region)
            UPROAR_CHECK(project.setRegion(recording.id, region));
    }
    return {};
}

} // namespace uproar
