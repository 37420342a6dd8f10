// What the player does differently while its recording grows.

#include "ui/player/player.h"
#include "ui/player/tape_device.h"

#include <QMediaPlayer>

using namespace std::chrono_literals;

namespace uproar {
void Player::setLive(std::shared_ptr<const Tape> tape)
{
    m_isLive = true;
    m_cushion = 3500ms; // also for the bullets' lettering
    m_isLoading = false;
    m_tape = std::move(tape);
    m_videoEnd = m_tape ? m_duration : MediaTime{};
    seek(now());
}

void Player::grow(MediaTime duration, std::vector<TimeSpan> gaps)
{
    constexpr MediaTime longestSegment = 12s;
    if (const MediaTime burst = duration - m_duration; burst <= longestSegment && gaps == m_gaps)
        m_cushion = std::max<MediaTime>(m_cushion, burst + 1500ms);
    m_duration = duration;
    m_gaps = std::move(gaps);
    m_videoEnd = m_tape ? duration : m_videoEnd;
    if (m_tape && !m_device)
        requestFrame();
    Q_EMIT advanced();
}

void Player::goLive()
{
    seek(m_duration - m_cushion);
    setPlaying(true);
}

bool Player::isAtLiveEdge() const
{
    return m_isLive && m_isPlaying && now() > std::min(latestSeek(), m_duration - m_cushion) - 8s;
}

/// FFmpeg finds a time only once it has seen a key frame after it.
MediaTime Player::latestSeek() const
{
    return std::max(m_tape ? std::min(m_tape->extent().lastKeyFrame - 100ms, m_duration) : m_duration - 1ms,
                    MediaTime{});
}

bool Player::reachesOnTape() const
{
    return m_device && now() >= m_device->reader.begin() && now() < m_readUpTo + 1min;
}

void Player::openTape()
{
    if (m_tape->extent().lastKeyFrame < 500ms)
        return; // until it has grown
    if (!m_media)
        createMedia();
    closeSource();
    m_isLoading = true;
    m_readUpTo = now();
    m_device = std::make_unique<TapeDevice>(m_tape, now() - 10s);
    m_media->setSourceDevice(m_device.get());
    applyState();
}

void Player::closeSource()
{
    if (m_device)
        m_device->reader.abandon(); // Qt waits for the thread that reads it
    if (m_media)
        m_media->setSource({});
    m_device.reset();
    m_seekDeadline.stop();
    m_seekingTo.reset();
}

void Player::paceLive()
{
    const std::optional<TimeSpan> gap = gapAt(now());
    const bool isStarved = m_duration - now() < (m_isStarved ? m_cushion : 300ms) || (gap && gap->end > latestSeek())
        || (m_tape && !m_device);
    m_readUpTo = isBusy() ? m_readUpTo : std::max(m_readUpTo, now());
    if (std::exchange(m_isStarved, isStarved) != isStarved)
        applyState();
}

} // namespace uproar
