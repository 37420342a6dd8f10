#pragma once

#include "workflow/model_record.h"
#include "workflow/workspace.h"

namespace uproar {

constexpr std::string_view builtInVectors = "built-in";

/// What training and evaluation are both told.
struct TrainingChoices {
    std::string snapshot; // whose labels to use; empty for the current ones
    Recipe recipe;
    std::string vectors; // a file, or `builtInVectors`; empty for those of the active model
    bool byChannel = false; // whether folds keep a channel's recordings together
};

struct TrainRequest {
    TrainingChoices choices;
    bool incremental = false; // Update: from the active model, and from what it has not seen
    bool untested = false; // activates it whatever it is worth
    /// Called on the worker's thread after each round.
    std::function<void(float trainingLoss, float heldOutLoss)> onLosses;
};

struct Trained {
    /// Stored, whether or not it became active. If an update found nothing new, it is the active one.
    ModelVersion version;
    bool isNew = true;
    Message verdict; // why it did or did not become active
    std::vector<Message> warnings;
};

/// Learns from every recording that is not pinned. The result becomes active if its average precision beats the active
/// model's on labels that neither has learned from; docs/learning.md has the rules. Until it returns, the project's
/// models are unchanged.
[[nodiscard]] Result<Trained> train(Workspace& workspace, const TrainRequest& request, const Job& job);

/// Writes the channels and pins that differ from `before`.
[[nodiscard]] Result<> saveRoles(Project& project, const std::map<std::string, Role>& roles,
                                 std::map<std::string, Role> before);

} // namespace uproar
