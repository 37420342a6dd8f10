#pragma once

#include "learn/lesson.h"

namespace uproar {

/// Gives the model the history of Figure 5, and triggers just above the drift that its own training data show against
/// it. A model that has a history keeps three quarters of it, and its triggers.
void giveHistory(Model& model, std::span<const Lesson> lessons);

} // namespace uproar
