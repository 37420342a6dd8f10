#pragma once

#include "learn/folds.h"
#include "store/project.h"

namespace uproar {

/// One recording as a model, or the models that it is an update of, learned from it.
struct Taught {
    Recording recording; // its id, fingerprints, sync and region at the time
    bool hadLabels = false;
    Labelling
        teaching; // empty in a model from another project. Time whose labels have since been withdrawn is disputed

    [[nodiscard]] bool mayKnow(std::size_t second) const
    {
        return teaching.empty() ? hadLabels : second < teaching.size() && teaching[second] != Consensus::unwatched;
    }
};

/// A model's data and its snapshot of the labels.
struct Provenance {
    /// None without a version.
    [[nodiscard]] static Result<Provenance> of(const Project& project, const std::optional<ModelVersion>& version);

    /// By id, or by a fingerprint if the model came from another project. Null if it was not learned from.
    [[nodiscard]] const Taught* find(const Recording& recording) const;
    [[nodiscard]] bool knowsLabelsOf(const Recording& recording) const;
    /// Whether it was learned from with the same files, sync and region.
    [[nodiscard]] bool knowsAsItIs(const Recording& recording) const;
    /// The seconds that are known now, and were otherwise or unknown then.
    [[nodiscard]] std::vector<TimeSpan> newlyKnown(const Recording& recording, const Labelling& teaching) const;
    /// How many of the lesson's weak labels lie where the labels have changed since.
    [[nodiscard]] int newWeakLabels(const Recording& recording, const Lesson& lesson) const;
    void add(const Recording& recording, Labelling teaching);
    void writeTo(StoredModel& stored) const;

    std::vector<Taught> taught;
};

/// What a version's test made of recordings without having learned from them, by `featuresKeyOf`.
[[nodiscard]] Result<Detections> heldOutOf(const Project& project, const ModelVersion& version);
void writeHeldOut(const Detections& byFeatures, StoredModel& stored);

/// Removes all that would tell another project where the labels lie.
[[nodiscard]] Result<StoredModel> withoutLabels(const Project& project, const ModelVersion& version);

} // namespace uproar
