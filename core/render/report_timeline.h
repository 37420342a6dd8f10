#pragma once

#include "base/moment.h"
#include "render/lanes.h"

#include <QImage>

namespace uproar {

/// A whole recording on white, for print: RE_IA with the `moments` numbered from 1, and the lanes below it.
[[nodiscard]] QImage reportTimelineOf(MediaTime duration, const Analysis& analysis, std::span<const TimeSpan> moments,
                                      std::span<const Lane> lanes);

} // namespace uproar
