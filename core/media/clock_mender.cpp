#include "media/clock_mender.h"

#include "base/file_part.h"

#include <algorithm>
#include <utility>

using namespace std::chrono_literals;

namespace uproar {
namespace {

constexpr MediaTime longestStepBack = 500ms; // as BililiveRecorder has it
constexpr std::size_t mostRepeated = 2000; // pictures

} // namespace

void ClockMender::addPicture(Stamp stamp)
{
    if (!std::exchange(m_isLastSettled, false))
        settle(m_waiting.back(), stamp.decoded);
    m_waiting.push_back({stamp});
}

bool ClockMender::isRepeat(const Stamp& stamp) const
{
    return std::ranges::any_of(
        m_recent, [&](const Stamp& old) { return old.decoded == stamp.decoded && old.digest == stamp.digest; });
}

void ClockMender::settle(Waiting& picture, std::optional<MediaTime> nextDecoded)
{
    Stamp& stamp = picture.stamp;
    picture.shift = m_shift;
    if (!stamp.decoded)
        return;
    const MediaTime last = m_lastDecoded.value_or(std::min(*stamp.decoded, MediaTime{}) - m_step);
    if (*stamp.decoded <= last && isRepeat(stamp)) {
        picture.shift.reset();
        m_straySounds = 0;
        m_hasMended = true;
        return;
    }

    const auto follows = [&](MediaTime time) { return time >= last - longestStepBack && time < last + 1s; };
    if (m_mayStepBack && m_lastDecoded && !follows(*stamp.decoded) && nextDecoded && *nextDecoded > last
        && follows(*nextDecoded) && std::chrono::abs(*stamp.decoded - *nextDecoded) > 1s) { // one damaged timestamp
        const MediaTime middle = (last + *nextDecoded) / 2;
        stamp.shown = middle + std::clamp<MediaTime>(stamp.shown.value_or(middle) - *stamp.decoded, {}, 1s);
        stamp.decoded = middle;
        m_hasMended = true;
    }

    const MediaTime step = *stamp.decoded - last;
    const bool stepsBack = m_mayStepBack && step < -longestStepBack;
    if (stepsBack || step > longestGap) {
        m_shift += m_step - step;
        if (stepsBack && stamp.shown)
            m_shift = std::max(m_shift, m_lastShown + m_step - *stamp.shown);
        picture.shift = m_shift;
        m_recent.clear();
        m_hasMended = true;
    } else if (m_lastDecoded) {
        m_step = step > MediaTime{} && step < 1s ? step : m_step;
        m_recent.push_back(stamp);
    }
    if (m_recent.size() > mostRepeated)
        m_recent.pop_front();
    m_lastDecoded = stamp.decoded;
    if (stamp.shown && *stamp.shown - *stamp.decoded < longestGap)
        m_lastShown = std::max(m_lastShown, *stamp.shown + m_shift);
}

std::optional<ClockMender::Stamp> ClockMender::takePicture()
{
    if (m_waiting.size() == 1 && !std::exchange(m_isLastSettled, true))
        settle(m_waiting.front(), std::nullopt);
    auto [stamp, shift] = m_waiting.front();
    m_waiting.pop_front();
    if (!shift)
        return std::nullopt;
    // Where the encoder has made the jump, the last pictures that are decoded before it are shown after it.
    const bool isBeyond = stamp.shown && stamp.decoded && *stamp.shown - *stamp.decoded > longestGap;
    if (stamp.shown)
        *stamp.shown += isBeyond ? m_shift : *shift;
    if (stamp.decoded)
        *stamp.decoded += *shift;
    return stamp;
}

std::optional<MediaTime> ClockMender::shiftOfSound(MediaTime time)
{
    constexpr int mostStrays = 200; // some seconds, by when the picture would have made the same jump
    const MediaTime picture = m_lastDecoded.value_or(MediaTime{}) + m_shift;
    const auto lands
        = [&](MediaTime shift, MediaTime latest) { return time + shift >= m_lastSound && time + shift < latest; };
    if (!lands(m_soundShift, m_lastSound + 1s)) {
        if (lands(m_shift, picture + 3s))
            m_soundShift = m_shift;
        else if (++m_straySounds > mostStrays)
            m_soundShift = std::max(m_lastSound, picture - (m_step * static_cast<int>(m_waiting.size()))) - time;
        else
            return std::nullopt;
    }
    m_straySounds = 0;
    m_lastSound = time + m_soundShift;
    return m_soundShift;
}

} // namespace uproar
