#include "workflow/stored_model.h"

#include "detect/audience.h"
#include "detect/normal.h"
#include "workflow/backbone.h"
#include "workflow/model_parts.h"

#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

QJsonObject branchJson(bool trained, int size, int hidden, ErrorScale scale)
{
    return {{u"trained"_s, trained},
            {u"size"_s, size},
            {u"hidden"_s, hidden},
            {u"scale"_s, scale.usual},
            {u"threshold"_s, scale.threshold}};
}

ErrorScale scaleIn(const QJsonValue& branch)
{
    return {static_cast<float>(branch[u"scale"].toDouble()), static_cast<float>(branch[u"threshold"].toDouble())};
}

bool isWhole(const Model& model)
{
    const ClstmShape& shape = model.network.shape;
    const auto isSane = [](int size) { return size >= 1 && size <= 4096; };
    const bool hasNetwork = shape.action == actionSize && shape.audience == audienceSize && shape.steps == historySteps
        && shape.lead == predictionLead && isSane(shape.actionHidden) && isSane(shape.audienceHidden)
        && std::ssize(model.network.parameters) == ClstmLayout(shape).size()
        && std::ranges::all_of(model.network.parameters, [](float value) { return std::isfinite(value); });
    return (hasNetwork || (model.trained == Branches{} && (model.ranker || model.weak))) && model.action.usual > 0
        && model.audience.usual > 0 && model.delaySeconds >= 0 && model.delaySeconds <= 600;
}

} // namespace

StoredModel storedFormOf(const Model& model)
{
    const ClstmShape& shape = model.network.shape;
    const QJsonObject settings{
        {u"backbone"_s, QString::fromStdString(model.backbone)},
        {u"word_vectors"_s, QString::fromUtf8(wordVectorsName)},
        {u"action"_s, branchJson(model.trained.action, shape.action, shape.actionHidden, model.action)},
        {u"audience"_s, branchJson(model.trained.audience, shape.audience, shape.audienceHidden, model.audience)},
        {u"steps"_s, shape.steps},
        {u"lead"_s, shape.lead},
        {u"omega"_s, model.omega},
        {u"delay"_s, model.delaySeconds},
        {u"state_trigger"_s, model.driftTrigger.states},
        {u"word_trigger"_s, model.driftTrigger.words}};
    StoredModel stored{QJsonDocument(settings).toJson(QJsonDocument::Compact).toStdString(), model.network.parameters};
    writeParts(model, stored);
    return stored;
}

Result<std::optional<ModelVersion>> activeVersion(const Project& project)
{
    UPROAR_TRY(versions, project.models());
    const auto active = std::ranges::find_if(versions, &ModelVersion::isActive);
    return active == versions.end() ? std::nullopt : std::optional(*active);
}

Result<std::optional<Model>> loadModel(const Project& project, const std::optional<ModelVersion>& version)
{
    if (!version)
        return std::nullopt;
    UPROAR_TRY(stored, project.model(version->number));
    const QJsonDocument settings = QJsonDocument::fromJson(QByteArray::fromStdString(stored.settings));
    const QJsonValue action = settings[u"action"];
    const QJsonValue audience = settings[u"audience"];
    const ClstmShape shape{action[u"size"].toInt(),     audience[u"size"].toInt(),  action[u"hidden"].toInt(),
                           audience[u"hidden"].toInt(), settings[u"steps"].toInt(), settings[u"lead"].toInt()};
    Model model{.network = {shape, std::move(stored.parameters)},
                .trained = {action[u"trained"].toBool(), audience[u"trained"].toBool()},
                .action = scaleIn(action),
                .audience = scaleIn(audience),
                .omega = static_cast<float>(settings[u"omega"].toDouble()),
                .delaySeconds = settings[u"delay"].toInt(),
                .backbone = settings[u"backbone"].toString().toStdString(),
                .driftTrigger = {static_cast<float>(settings[u"state_trigger"].toDouble(Model().driftTrigger.states)),
                                 static_cast<float>(settings[u"word_trigger"].toDouble(Model().driftTrigger.words))}};
    const std::string wordVectors = settings[u"word_vectors"].toString().toStdString();
    if (!Backbone::withId(model.backbone) || wordVectors != wordVectorsName)
        return failure("%1: model %2 was trained on other features (%3, %4). Retrain it", project.path(),
                       version->number, excerpt(model.backbone), excerpt(wordVectors));
    if (!readParts(stored, model) || !isWhole(model))
        return failure("%1: model %2 is damaged. Retrain it", project.path(), version->number);
    return model;
}

} // namespace uproar
