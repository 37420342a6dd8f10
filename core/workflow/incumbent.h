#pragma once

#include "workflow/curriculum.h"

namespace uproar {

/// The active model, as it is judged: on recordings that it has learned from, by the scores that its test stored.
class Incumbent {
public:
    /// A model that cannot be loaded, which retraining mends, counts as none, and `problem` says why.
    [[nodiscard]] static Result<Incumbent> of(const Project& project);

    [[nodiscard]] int number() const { return version ? version->number : 0; }
    /// Whether its ranker's own scores there say nothing about how good it is.
    [[nodiscard]] bool hasLearned(const Recording& recording) const;
    /// Whether there are scores from a test, by it or by a version that it is an update of.
    [[nodiscard]] bool hasStandIn(const Recording& recording) const;
    [[nodiscard]] bool canBeJudgedOn(const Recording& recording) const
    {
        return !hasLearned(recording) || hasStandIn(recording);
    }
    [[nodiscard]] bool wasTestedByChannel() const;
    /// The stand-in where there is one, and otherwise its own analysis. An older version's stand-in is moved by what
    /// the updates since have changed in that recording's scores.
    [[nodiscard]] Result<Detections> detect(const Curriculum& curriculum, std::span<const Lesson> lessons,
                                            const Workspace& workspace, const Job& job) const;

    std::optional<ModelVersion> version;
    std::optional<Model> model;
    Provenance provenance;
    std::optional<Error> problem;

private:
    struct StandIn {
        Detection detection;
        std::size_t source = 0; // its place in `m_line`
    };

    std::vector<ModelVersion> m_line; // the active one, its parent, and so on
    std::map<std::string, StandIn> m_standIns; // by `featuresKeyOf`
};

} // namespace uproar
