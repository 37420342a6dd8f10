#pragma once

#include "store/project.h"

namespace uproar {

/// What the active model has not learned from, outside the pinned recordings. Without one, that is everything.
struct LabelNews {
    int recordings = 0;
    int events = 0; // of the consensus: new, or with new seconds
    MediaTime judged{}; // time whose consensus is new or has changed
    int pinned = 0; // recordings
    int weak = 0; // labels

    friend bool operator==(const LabelNews&, const LabelNews&) = default;
};

[[nodiscard]] Result<LabelNews> labelNewsIn(const Project& project, const std::string& snapshot = {});

/// As one sentence.
[[nodiscard]] Message wordsFor(const LabelNews& news, int activeModel);

} // namespace uproar
