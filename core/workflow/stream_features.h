#pragma once

#include "detect/stream.h"
#include "workflow/action_features.h"

namespace uproar {

/// One recording's stream. The audience's features are there from the start, the action's after their pass.
struct StreamFeatures : Stream {
    StreamFeatures(const Recording& recording, const Chat& chat, Listening listening, const Backbone& backbone,
                   const Cache& cache, const Job& job)
        : Stream(chat, secondsIn(recording.duration()), listening, job, recording.unscored())
        , action(cache, {recording.video, backbone, recording.region})
    {
        actionRow = [this](int second) { return action.row(second); };
        if (backbone.kind == Backbone::Kind::motion) {
            mirroredActionRow = [this](int second) { return MotionBackbone::flipped(action.row(second)); };
        } else {
            mirrored.emplace(cache, Watching{recording.video, backbone, recording.region, true});
            mirroredActionRow = [this](int second) { return Curve(std::from_range, mirrored->row(second)); };
        }
    }
    StreamFeatures(const StreamFeatures&) = delete;
    StreamFeatures& operator=(const StreamFeatures&) = delete;

    ActionFeatures action;
    std::optional<ActionFeatures> mirrored; // for a network, which must look again. It has a pass of its own
};

} // namespace uproar
