#pragma once

#include "detect/audience.h"

namespace uproar {

// Everything here uses hindsight: a value may depend on the whole stream.

/// How strongly the audience answers what happened at each second: RE_A and the weighted rate, smoothed and moved back.
/// The stream's mean is about 1. `genuine` is that of `ChatFindings`.
[[nodiscard]] Curve audienceScore(const Curve& reA, const Audience& audience, const Curve& genuine, int delaySeconds);

/// From 0 to 1: how clearly RE_I stands out from the whole stream's, and from that just before. 0 where there is no
/// video.
[[nodiscard]] Curve pictureChange(const Curve& reI);

/// A change keeps counting while the action that it began is likely to go on.
[[nodiscard]] Curve held(const Curve& change);

/// From 0 to 1: the evidence that this audience answers changes in this picture, against what chance would line up.
[[nodiscard]] float coupling(const Curve& audience, const Curve& change);

/// The audience's score, strengthened after a change in the picture, the more so the more the two are coupled.
[[nodiscard]] Curve fusedScore(const Curve& audience, const Curve& change);

/// One branch's error as the paper's detectors are judged by it: averaged over some 15 s, and moved back by `delay`.
[[nodiscard]] Curve aligned(const Curve& error, int delaySeconds);

} // namespace uproar
