#include "ui/player/player.h"

#include "base/span_set.h"
#include "media/video_file.h"
#include "ui/player/frame_converter.h"
#include "ui/player/tape_device.h"

#include <QAudioOutput>
#include <QMediaPlayer>
#include <QUrl>
#include <QVideoSink>

#include <cmath>

using namespace std::chrono_literals;

namespace uproar {
namespace {

constexpr MediaTime frameWithoutVideo = 40ms;
constexpr MediaTime shortestLoop = 400ms;
constexpr MediaTime runUp = 200ms;
constexpr std::chrono::milliseconds longestSeek = 2s;

/// A frame further than this from the clock is not that time's picture: the video has a gap there, or has ended.
bool isNear(TimeSpan frame, MediaTime time)
{
    return frame.length() > MediaTime{} && frame.begin - 500ms < time && time < frame.end + 500ms;
}

} // namespace

Player::Player()
    : m_converter(std::make_unique<FrameConverter>())
{
    m_ticker.setInterval(16ms);
    m_ticker.setTimerType(Qt::PreciseTimer);
    m_seekDeadline.setSingleShot(true);
    connect(&m_ticker, &QTimer::timeout, this, &Player::tick);
    connect(&m_seekDeadline, &QTimer::timeout, this, &Player::finishSeek);
    connect(m_converter.get(), &FrameConverter::converted, this, &Player::onPicture);
}

Player::~Player()
{
    closeSource();
}

void Player::createMedia()
{
    m_media = std::make_unique<QMediaPlayer>();
    m_audio = new QAudioOutput(m_media.get());
    m_audio->setVolume(m_volume);
    m_media->setAudioOutput(m_audio);
    m_media->setPlaybackRate(m_speed);
    auto* sink = new QVideoSink(m_media.get());
    m_media->setVideoSink(sink);
    // Direct, from Qt's render thread. The empty frame that follows the end is dropped, so that the last one stays.
    connect(
        sink, &QVideoSink::videoFrameChanged, m_converter.get(),
        [converter = m_converter.get()](const QVideoFrame& frame) {
            if (frame.isValid())
                converter->submit(frame);
        },
        Qt::DirectConnection);
    connect(m_media.get(), &QMediaPlayer::mediaStatusChanged, this, &Player::onStatus, Qt::QueuedConnection);
    connect(
        m_media.get(), &QMediaPlayer::errorOccurred, this,
        [this] {
            if (m_media->error() == QMediaPlayer::NoError)
                return; // it has been dealt with
            // Sound that changes its coding in mid-file stops Qt altogether.
            const bool mayBeSound = m_media->activeAudioTrack() >= 0 && !m_isSilenced;
            Q_EMIT failed(mayBeSound ? tr("part of it is damaged. It goes on without its sound")
                                     : m_media->errorString());
            const QString path = mayBeSound ? m_media->source().toLocalFile() : QString();
            m_isSilenced = true;
            closeSource();
            if (m_tape && mayBeSound)
                openTape();
            else if (m_isLive)
                setLive({});
            else
                setVideo(path, m_videoEnd);
        },
        Qt::QueuedConnection);
}

void Player::reset(MediaTime duration, MediaTime position, std::vector<TimeSpan> gaps)
{
    closeSource();
    m_tape.reset();
    m_isLive = m_isStarved = false;
    m_converter->submit({});
    m_lookUp.cancel();
    m_held = {};
    m_isSilenced = false;
    m_loop.reset();
    m_isApproaching = false;
    m_waitingSteps = 0;
    m_picture = {};
    m_frame = {};
    m_videoEnd = {};
    m_duration = duration;
    m_gaps = std::move(gaps);
    m_isLoading = true;
    m_isPlaying = false;
    seek(position);
}

void Player::setDuration(MediaTime duration)
{
    m_duration = duration;
    applyState();
    Q_EMIT advanced();
}

void Player::setVideo(const QString& path, MediaTime end)
{
    if (std::exchange(m_isLive, false))
        closeSource();
    m_tape.reset();
    m_isStarved = false;
    m_videoEnd = path.isEmpty() ? MediaTime{} : end;
    m_isLoading = !path.isEmpty();
    if (m_isLoading && !m_media)
        createMedia();
    if (m_isLoading)
        m_media->setSource(QUrl::fromLocalFile(path));
    applyState();
}

void Player::setPictureBounds(QSize bounds)
{
    m_converter->setBounds(bounds);
}

void Player::onStatus()
{
    // A position set during loading is dropped, and LoadedMedia comes again after seeks.
    if (m_isLoading && m_media->mediaStatus() == QMediaPlayer::LoadedMedia) {
        m_isLoading = false;
        if (m_isSilenced)
            m_media->setActiveAudioTrack(-1);
        requestFrame();
    } else if (m_media->mediaStatus() == QMediaPlayer::EndOfMedia && m_tape && !m_tape->extent().isClosed) {
        openTape();
    } else if (m_media->mediaStatus() == QMediaPlayer::EndOfMedia && !isBusy() && now() + 1s < m_videoEnd) {
        m_picture = {}; // the file is cut short
    }
}

void Player::onPicture(const QImage& image, TimeSpan span)
{
    if (m_isLoading || m_videoEnd == MediaTime{})
        return; // of the previous recording
    if (m_lookUp.isRunning())
        return;
    if (std::chrono::abs(span.begin - m_held.begin) < 1ms)
        span.end = std::max(span.end, m_held.end);
    if (!m_seekingTo && !m_isPlaying && !isNear(span, now()) && m_picture.isNull())
        return; // from the far side of a gap
    const bool isNew = span != m_frame;
    m_picture = image;
    m_frame = span;
    if (m_seekingTo) {
        // A frame from before the seek may still arrive. One that is far off counts only if no better one follows.
        if (span.contains(*m_seekingTo)
            || (isNew && span.begin - 100ms <= *m_seekingTo && *m_seekingTo < span.end + 2ms))
            finishSeek();
        else if (!m_isApproaching && m_seekDeadline.remainingTimeAsDuration() > 200ms)
            m_seekDeadline.start(200ms);
    } else if (isNew && isInVideo()) {
        if (m_isPlaying)
            m_clock.follow(span.begin);
        else if (!span.contains(now()) && isNear(span, now()))
            m_clock.set(span.begin, 0);
    }
    Q_EMIT advanced();
}

void Player::tick()
{
    if (m_isLive)
        paceLive();
    if (m_isStarved)
        return;
    if (m_loop && m_clock.now() >= m_loop->end)
        seek(m_loop->begin);
    if (const std::optional<TimeSpan> gap = gapAt(now()))
        seek(m_loop && !m_loop->contains(gap->end) && !gap->contains(m_loop->begin) ? m_loop->begin : gap->end);
    if (m_clock.now() >= m_duration && !m_isLive) {
        m_clock.set(m_duration, 0);
        setPlaying(false);
    }
    Q_EMIT advanced();
}

MediaTime Player::now() const
{
    return std::clamp(m_clock.now(), {}, m_duration);
}

std::optional<TimeSpan> Player::gapAt(MediaTime time) const
{
    const std::span<const TimeSpan> gaps = overlapping(m_gaps, {time, time + 1us});
    return gaps.empty() ? std::nullopt : std::optional(gaps.front());
}

TimeSpan Player::shown() const
{
    // One frame may be stretched over a gap, and its start then says little about the moment.
    if (isInVideo() && !isBusy() && isNear(m_frame, now()) && now() - m_frame.begin < 1s)
        return m_frame;
    return {now(), now() + frameWithoutVideo};
}

TimeSpan Player::frameAt(MediaTime time) const
{
    const MediaTime length = m_frame.length();
    time = std::max(time, MediaTime{});
    if (time >= m_videoEnd || length <= MediaTime{} || length >= 1s)
        return {time, time + frameWithoutVideo};
    time = std::max(
        MediaTime{},
        m_frame.begin
            + (length * static_cast<MediaTime::rep>(std::round(toSeconds(time - m_frame.begin) / toSeconds(length)))));
    return {time, time + length};
}

void Player::setLoop(std::optional<TimeSpan> loop)
{
    m_loop = loop.transform([this](TimeSpan span) {
        span.end = std::min(std::max(span.end, span.begin + shortestLoop), m_duration);
        return TimeSpan{std::max(MediaTime{}, std::min(span.begin, span.end - shortestLoop)), span.end};
    });
    Q_EMIT stateChanged();
}

void Player::playLoop(TimeSpan loop)
{
    setLoop(loop);
    seek(m_loop->begin);
    setPlaying(true);
}

void Player::setPlaying(bool playing)
{
    if (playing && !m_loop && !m_isLive && now() >= m_duration - 100ms)
        seek({});
    m_isPlaying = playing && (m_duration > MediaTime{} || m_isLive);
    m_waitingSteps = 0;
    applyState();
}

void Player::setSpeed(double speed)
{
    m_speed = speed;
    if (m_media)
        m_media->setPlaybackRate(speed);
    applyState();
}

void Player::setVolume(float volume)
{
    m_volume = QtAudio::convertVolume(volume, QtAudio::LogarithmicVolumeScale, QtAudio::LinearVolumeScale);
    if (m_audio != nullptr)
        m_audio->setVolume(m_volume);
}

void Player::seek(MediaTime time)
{
    if (m_loop && !m_loop->contains(time))
        m_loop.reset();
    m_stepping = 0;
    m_isStarved = false;
    m_clock.set(std::clamp(time, {}, latestSeek()), 0);
    if (!isBusy())
        requestFrame();
    applyState();
    Q_EMIT sought();
    Q_EMIT advanced();
}

void Player::step(int direction)
{
    if (m_isPlaying)
        setPlaying(false);
    if (isBusy()) {
        m_waitingSteps = std::clamp(m_waitingSteps + direction, -25, 25);
        return;
    }
    const TimeSpan frame = shown();
    const MediaTime target = direction > 0
        ? frame.end
        : frame.begin - (isInVideo() ? std::min<MediaTime>(frame.length() / 2, 8ms) : frameWithoutVideo);
    const std::optional<TimeSpan> gap = gapAt(target);
    seek(gap ? (direction > 0 ? gap->end : gap->begin - (frameWithoutVideo / 2)) : target);
    m_stepping = direction;
}

void Player::requestFrame()
{
    if (!isInVideo()) {
        applyState();
        return;
    }
    if (m_tape && !reachesOnTape()) {
        openTape();
        return;
    }
    m_seekingTo = now();
    m_converter->holdAt({});
    m_seekDeadline.start(longestSeek);
    if (m_media->playbackState() == QMediaPlayer::StoppedState)
        m_media->pause(); // a stopped player delivers no picture
    // On a frame's very first microsecond, Qt would show the frame before.
    m_media->setPosition(std::chrono::floor<std::chrono::milliseconds>(aim()).count() + 1);
    if (m_device)
        m_device->reader.interrupt(); // the reader from before the seek may be waiting at the live edge
    applyState();
}

/// Between two frames of a varying rate Qt shows the later one, where playback and the detector hold the earlier.
void Player::lookUpFrame()
{
    m_seekingTo = now();
    m_lookUp.start([path = m_media->source().toLocalFile().toStdString(),
                    time = now()](const Job& job) { return frameAround(path, time + 1ms, job); },
                   [this](std::optional<TimeSpan> frame) {
                       const MediaTime asked = *std::exchange(m_seekingTo, std::nullopt);
                       m_held = frame.value_or(TimeSpan{asked, asked});
                       m_held.begin = std::min(m_held.begin, asked);
                       m_held.end = std::max(m_held.end, asked + 1us);
                       if (m_stepping > 0 && asked == now() && m_held.begin + 2ms < asked)
                           m_clock.set(m_held.end, 0);
                       requestFrame();
                   });
}

/// FLV is indexed by decoding time, so a seek to just before a key frame lands on the key frame.
void Player::approachFrame()
{
    m_isApproaching = true;
    m_seekingTo = now();
    m_seekDeadline.start(longestSeek);
    m_converter->holdAt(aim());
    m_media->setPosition(std::chrono::floor<std::chrono::milliseconds>(aim() - runUp).count());
    applyState();
}

void Player::finishSeek()
{
    m_seekDeadline.stop();
    const bool hasApproached = std::exchange(m_isApproaching, false);
    if (std::exchange(m_seekingTo, std::nullopt) != now()) {
        requestFrame();
        return;
    }
    if (!m_isPlaying && !m_tape && !m_held.contains(now()) && now() > runUp && isInVideo()
        && m_frame.begin > now() + 2ms) {
        lookUpFrame();
        return;
    }
    if (!isNear(m_frame, now())) {
        m_picture = {};
        m_frame = {};
        m_waitingSteps = 0;
        Q_EMIT advanced();
    }
    if (!m_isPlaying && !hasApproached && aim() > runUp && m_frame.begin > now() + 2ms) {
        approachFrame();
        return;
    }
    if (m_stepping != 0 && isNear(m_frame, now()))
        m_clock.set(m_frame.begin, 0);
    applyState();
    if (m_waitingSteps != 0) {
        const int direction = m_waitingSteps > 0 ? 1 : -1;
        m_waitingSteps -= direction;
        step(direction);
    }
}

void Player::applyState()
{
    m_clock.set(now(), m_isPlaying && !isBusy() && !m_isStarved ? m_speed : 0);
    if (m_isPlaying != m_ticker.isActive())
        m_isPlaying ? m_ticker.start() : m_ticker.stop();
    if (m_isPlaying && !m_isApproaching)
        m_converter->holdAt({});
    if (m_media && !m_isLoading && m_media->playbackState() != QMediaPlayer::StoppedState) {
        m_audio->setMuted(m_isApproaching);
        (m_isPlaying && isInVideo() && !m_isStarved) || m_isApproaching ? m_media->play() : m_media->pause();
    }
    Q_EMIT stateChanged();
}

std::optional<int> neighbourOf(const Player& player, std::span<const MediaTime> times, int direction)
{
    const MediaTime from = player.now() - (direction < 0 && player.isPlaying() ? 2s : 0s);
    std::optional<int> nearest;
    for (int index = 0; index < std::ssize(times); ++index) {
        const MediaTime distance = direction * (times[index] - from);
        if (distance > 50ms && (!nearest || distance < direction * (times[*nearest] - from)))
            nearest = index;
    }
    return nearest;
}

} // namespace uproar
