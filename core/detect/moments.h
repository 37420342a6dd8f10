#pragma once

#include "base/moment.h"
#include "detect/chat_findings.h"
#include "detect/model.h"
#include "detect/weak_detector.h"

namespace uproar {

/// A segment sees the picture of this many seconds, the last of them in part.
constexpr int segmentReach = 3;

/// For a stream without chat, where RE_I has reached `peak`.
[[nodiscard]] Moment pictureMoment(TimeSpan span, float peak);

/// Whether a segment reaches into a gap, and so has no score. The first always has one, since it tells which branches
/// there are.
[[nodiscard]] bool isUnscored(int second, std::span<const TimeSpan> gaps);

/// Everything that follows from the two errors, which are equally long. `audience` has no seconds where there is no
/// chat. Without `actionRow`, the weak detector is left out.
[[nodiscard]] Analysis conclude(Curve reI, Curve reA, const Model& model, const Audience& audience,
                                const ChatFindings& findings, const ActionRows& actionRow = {});

} // namespace uproar
