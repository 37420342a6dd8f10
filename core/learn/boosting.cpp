#include "learn/boosting.h"

#include <LightGBM/c_api.h>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <format>

namespace uproar {
namespace {

using Handle = std::unique_ptr<void, int (*)(void*)>;

Result<> resultOf(int status)
{
    if (status != 0)
        return failure("The ranker could not be trained: %1", LGBM_GetLastError());
    return {};
}

void addNodes(Forest& forest, const QJsonValue& node)
{
    const std::size_t place = forest.nodes.size();
    const int cue = node[u"split_feature"].toInt(-1);
    forest.nodes.push_back({cue, static_cast<float>(node[cue < 0 ? u"leaf_value" : u"threshold"].toDouble())});
    if (cue < 0)
        return;
    addNodes(forest, node[u"left_child"]);
    forest.nodes[place].other = static_cast<int>(forest.nodes.size());
    addNodes(forest, node[u"right_child"]);
}

/// Projects hold trees in a form of their own, so that opening one never depends on the library's parser.
Result<> addTrees(Forest& forest, BoosterHandle booster)
{
    std::int64_t length = 0;
    UPROAR_CHECK(resultOf(LGBM_BoosterDumpModel(booster, 0, 0, 0, 0, &length, nullptr)));
    QByteArray json(length, '\0');
    UPROAR_CHECK(resultOf(LGBM_BoosterDumpModel(booster, 0, 0, 0, length, &length, json.data())));
    for (const QJsonValue tree : QJsonDocument::fromJson(json.chopped(1))[u"tree_info"].toArray()) {
        forest.roots.push_back(static_cast<int>(forest.nodes.size()));
        addNodes(forest, tree[u"tree_structure"]);
    }
    return {};
}

} // namespace

Result<> boost(Forest& forest, const Matrix& rows, std::span<const float> outcomes, std::span<const double> start,
               int trees, unsigned seed, const Job& job)
{
    // Neighbouring seconds are near copies, so there is far less evidence than there are rows: small trees with random
    // cuts and large leaves.
    const std::string options = std::format(
        "objective=binary learning_rate=0.03 num_leaves=8 min_data_in_leaf=100 feature_fraction=0.3 extra_trees=true "
        "lambda_l2=5 max_bin=31 bin_construct_sample_cnt=10000 use_missing=false feature_pre_filter=false "
        "deterministic=true "
        "force_col_wise=true verbosity=-1 seed={}",
        seed % 1'000'000'007U);
    Handle data(nullptr, LGBM_DatasetFree);
    UPROAR_CHECK(resultOf(LGBM_DatasetCreateFromMat(rows.values().data(), C_API_DTYPE_FLOAT32, rows.rows(),
                                                    rows.columns(), 1, options.c_str(), nullptr, std::out_ptr(data))));
    UPROAR_CHECK(
        resultOf(LGBM_DatasetSetField(data.get(), "label", outcomes.data(), rows.rows(), C_API_DTYPE_FLOAT32)));
    UPROAR_CHECK(
        resultOf(LGBM_DatasetSetField(data.get(), "init_score", start.data(), rows.rows(), C_API_DTYPE_FLOAT64)));
    Handle booster(nullptr, LGBM_BoosterFree);
    UPROAR_CHECK(resultOf(LGBM_BoosterCreate(data.get(), options.c_str(), std::out_ptr(booster))));
    for (int tree = 0, isFinished = 0; tree < trees && isFinished == 0; ++tree) {
        job.report(message("Learning from the labels"), static_cast<double>(tree) / trees);
        if (job.isCancelled())
            return cancelled();
        UPROAR_CHECK(resultOf(LGBM_BoosterUpdateOneIter(booster.get(), &isFinished)));
    }
    return addTrees(forest, booster.get());
}

} // namespace uproar
