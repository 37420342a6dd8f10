#include "detect/action_names.h"

namespace uproar {
namespace {

/// Empty if none of these seconds has a picture.
Curve meanAction(const Stream& stream, int first, int end)
{
    Curve mean;
    float count = 0;
    for (int second = std::max(first, 0); second < end; ++second) {
        const std::span<const float> shares = stream.actionRow(second);
        mean.resize(std::max(mean.size(), shares.size()));
        count += shares.empty() ? 0.0F : 1.0F;
        for (std::size_t bin = 0; bin < shares.size(); ++bin)
            mean[bin] += (shares[bin] - mean[bin]) / count;
    }
    return mean;
}

} // namespace

void nameActions(std::span<Moment> moments, const Stream& stream, std::span<const std::string> names)
{
    constexpr float leastShift = 0.15F; // of probability
    if (names.empty())
        return;
    for (Moment& moment : moments) {
        if (moment.kind > MomentKind::picture)
            continue;
        const int start = secondOf(moment.span.begin);
        // The two segments before the start reach into the moment.
        const Curve before = meanAction(stream, start - 10, start - 2);
        Curve shift = meanAction(stream, start, std::min(start + 5, secondsIn(moment.span.end)));
        if (before.empty() || shift.empty())
            continue;
        std::ranges::transform(shift, before, shift.begin(), std::minus());
        const auto [fallen, risen] = std::ranges::minmax_element(shift);
        const auto nameAt = [&](auto place) { return excerpt(names[place - shift.begin()]); };
        if (*risen >= leastShift)
            moment.reason.push_back(-*fallen >= leastShift
                                        ? message(R"(the action went from "%1" to "%2")", nameAt(fallen), nameAt(risen))
                                        : message("the action turned to \"%1\"", nameAt(risen)));
    }
}

} // namespace uproar
