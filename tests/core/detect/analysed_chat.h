#pragma once

#include "detect/candidates.h"
#include "detect/scorer.h"
#include "tests/core/detect/chats.h"

namespace uproar {

constexpr int hour = 3600;

/// With running means for a model. RE_I is calm but for the `changes`, or undefined without any.
inline Analysis analysed(const Chat& chat, int seconds = hour, const std::vector<int>& changes = {})
{
    const Audience audience = audienceOf(chat.comments, seconds);
    Segments segments;
    for (int second = 0; second < seconds; ++second)
        segments.append({}, audience.features.row(second));
    Scorer scorer{Model()};
    scorer.add(segments);
    Curve reI(static_cast<std::size_t>(seconds), changes.empty() ? undefined : 1);
    for (const int change : changes)
        std::fill_n(reI.begin() + change, 8, 9);
    Analysis analysis = conclude(reI, scorer.reA(), Model(), audience, examineChat(chat, audience));
    analysis.candidates = findCandidates(analysis, chat, audience, Model().delaySeconds);
    return analysis;
}

} // namespace uproar
