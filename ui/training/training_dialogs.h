#pragma once

#include "ui/shell/session.h"
#include "workflow/train.h"

namespace uproar {

/// The loss, the flip, the word vectors, the folds and the seed.
void askTrainingChoices(QWidget* window, const TrainingChoices& choices,
                        const std::function<void(const TrainingChoices&)>& use);

/// Each recording's channel, and whether it is pinned as a test set.
void askRoles(QWidget* window, Session& session);

} // namespace uproar
