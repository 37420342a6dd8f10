#pragma once

#include "base/recipe.h"
#include "learn/results.h"
#include "workflow/backbone.h"

class QJsonObject;

namespace uproar {

/// How a version was made, and how its test went.
struct ModelRecord {
    enum class Origin { retrained, updated, imported };
    static constexpr std::array<std::string_view, 3> originNames{translatable("retrained"), translatable("updated"),
                                                                 translatable("imported")};

    /// A version from before format 3 has the defaults, and no verdict.
    [[nodiscard]] static ModelRecord of(const ModelVersion& version);
    [[nodiscard]] QJsonObject json() const;
    [[nodiscard]] std::string text() const;
    /// One sentence on the choices that went into it.
    [[nodiscard]] Message settings() const;

    Origin origin = Origin::retrained;
    int parent = 0; // the number of the version that it is an update of
    Recipe recipe;
    Backbone backbone;
    std::string words; // the name of the file of word vectors, if any
    double omega = 0.5;
    int delaySeconds = 15;
    bool hasRanker = false;
    std::optional<double> weakShare; // of `score`, if it has a multiple-instance detector
    int rival = 0; // the number of the version that it was tested against, or 0 for none
    bool wasByChannel = false; // the test's folds
    Trial trial;
    Message verdict; // why it did or did not become active
};

/// What a reader needs to know about a test, beside its figures.
struct Circumstances {
    bool wasPinned = false;
    bool favoursRival = false; // it has learned from the same labels, or had easier folds
    std::optional<Trial> older; // an update against its parent, on some recordings that both have learned from

    /// Whether the update loses on those more than half of what it gains in `trial`.
    [[nodiscard]] bool outweigh(const Trial& trial) const
    {
        return older && older->before - older->after > std::max(0.02, (trial.after - trial.before) / 2);
    }
};

/// Why `record.trial` does or does not activate the model.
[[nodiscard]] Message verdictOf(const ModelRecord& record, const Circumstances& circumstances);

} // namespace uproar
