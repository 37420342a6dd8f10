#include "workflow/model_record.h"
#include "store/message_json.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

template <class Enum>
Enum choiceIn(const QJsonValue& value, std::span<const std::string_view> names)
{
    const auto found = std::ranges::find(names, value.toString().toStdString());
    return static_cast<Enum>(found == names.end() ? 0 : found - names.begin());
}

} // namespace

ModelRecord ModelRecord::of(const ModelVersion& version)
{
    const QJsonDocument json = QJsonDocument::fromJson(QByteArray::fromStdString(version.record));
    const QJsonValue test = json[u"test"];
    return {.origin = choiceIn<Origin>(json[u"origin"], originNames),
            .parent = json[u"parent"].toInt(),
            .recipe = {choiceIn<ActionLoss>(json[u"loss"], actionLossNames), json[u"flip"].toBool(),
                       static_cast<unsigned>(json[u"seed"].toInteger(1))},
            .backbone = Backbone::withId(json[u"backbone"].toString().toStdString()).value_or(Backbone()),
            .words = json[u"vectors"].toString().toStdString(),
            .omega = json[u"omega"].toDouble(0.5),
            .delaySeconds = json[u"delay"].toInt(15),
            .hasRanker = json[u"ranker"].toBool(),
            .weakShare = json[u"mil_share"].isDouble() ? std::optional(json[u"mil_share"].toDouble()) : std::nullopt,
            .rival = test[u"against"].toInt(),
            .wasByChannel = test[u"by_channel"].toBool(),
            .trial = {test[u"recordings"].toInt(), test[u"pairs"].toInt(), test[u"average_precision_before"].toDouble(),
                      test[u"average_precision"].toDouble(), test[u"p"].toDouble(1)},
            .verdict = {json[u"verdict"].toString().toStdString(), messagesIn(json[u"verdict_arguments"].toArray())}};
}

QJsonObject ModelRecord::json() const
{
    const QJsonObject test{{u"against"_s, rival},
                           {u"recordings"_s, trial.recordings},
                           {u"pairs"_s, trial.pairs},
                           {u"by_channel"_s, wasByChannel},
                           {u"average_precision_before"_s, trial.before},
                           {u"average_precision"_s, trial.after},
                           {u"p"_s, trial.chance}};
    return {{u"origin"_s, QString::fromUtf8(originNames[std::to_underlying(origin)])},
            {u"parent"_s, parent > 0 ? parent : QJsonValue()},
            {u"loss"_s, QString::fromUtf8(actionLossNames[std::to_underlying(recipe.loss)])},
            {u"flip"_s, recipe.flips},
            {u"seed"_s, qint64{recipe.seed}},
            {u"backbone"_s, QString::fromStdString(backbone.id())},
            {u"vectors"_s, words.empty() ? QJsonValue() : QString::fromStdString(words)},
            {u"omega"_s, std::round(100 * omega) / 100},
            {u"delay"_s, delaySeconds},
            {u"ranker"_s, hasRanker},
            {u"mil_share"_s, weakShare ? *weakShare : QJsonValue()},
            {u"test"_s, trial.recordings > 0 ? test : QJsonValue()}};
}

std::string ModelRecord::text() const
{
    QJsonObject object = json();
    object[u"verdict"] = QString::fromStdString(verdict.pattern);
    object[u"verdict_arguments"] = jsonOf(verdict.arguments);
    return QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString();
}

Message ModelRecord::settings() const
{
    const Message usual
        = message(recipe.flips ? "%6, omega %1, delay %2 s, %3 loss, flipped copies, %4 vectors, seed %5"
                               : "%6, omega %1, delay %2 s, %3 loss, %4 vectors, seed %5",
                  omega, delaySeconds,
                  QString::fromUtf8(actionLossNames[std::to_underlying(recipe.loss)]).toUpper().toStdString(),
                  words.empty() ? message("built-in") : toArgument(excerpt(words)), recipe.seed, backbone.title());
    return weakShare ? message(*weakShare > 0 ? "%1, MIL in the ranking" : "%1, MIL as a lane only", usual) : usual;
}

Message verdictOf(const ModelRecord& record, const Circumstances& circumstances)
{
    const Trial& trial = record.trial;
    const Message ground = circumstances.wasPinned
        ? message(trial.recordings > 1 ? "on the %1 pinned recordings" : "on the pinned recording", trial.recordings)
        : message(trial.recordings > 1 ? "on %1 recordings held out in turn"
                                       : "on blocks of one recording held out in turn",
                  trial.recordings);
    const Message figures = message(record.rival > 0 ? "its average precision is %1, against %2 for model %4, %3"
                                                     : "its average precision is %1, against %2 without labels, %3",
                                    withDecimals(trial.after, 3), withDecimals(trial.before, 3), ground, record.rival);
    const std::string chance = trial.chance < 0.001 ? "< 0.001" : "= " + withDecimals(trial.chance, 3);
    if (const Trial older = circumstances.older.value_or(Trial()); circumstances.outweigh(trial))
        return message("%1, but on older recordings it falls from %2 to %3. Retrain learns from both", figures,
                       withDecimals(older.before, 2), withDecimals(older.after, 2));
    if (trial.isBetter())
        return message("%1 (p %2)", figures, chance);
    if (circumstances.favoursRival)
        return message(
            record.wasByChannel
                ? "%1. That favours model %2, which was not tested by channel"
                : "%1. That favours model %2, which has learned from those labels and has no test scores for them",
            figures, record.rival);
    if (trial.after <= trial.before)
        return message("%1, which is no better", figures);
    if (trial.pairs < Trial::fewestPairs)
        return message("%1, but that is too little to tell. It takes five labels and twenty minutes watched blind",
                       figures);
    return message("%1, but that may be chance (p %2). More blind labels would tell", figures, chance);
}

} // namespace uproar
