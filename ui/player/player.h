#pragma once

#include "ui/player/media_clock.h"
#include "ui/shell/job_runner.h"

#include <QImage>
#include <QObject>
#include <QTimer>

#include <array>
#include <optional>
#include <span>

class QAudioOutput;
class QMediaPlayer;

namespace uproar {

class FrameConverter;
class Tape;
class TapeDevice;

/// Plays a recording. Where there is no picture, as with chat alone or chat that outlasts its video, the clock runs by
/// itself.
class Player : public QObject {
    Q_OBJECT
public:
    static constexpr std::array speeds{0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0};

    Player();
    ~Player() override;

    /// Pauses at `position`. The clock then waits for `setVideo`. Playing and stepping pass over the gaps.
    void reset(MediaTime duration, MediaTime position, std::vector<TimeSpan> gaps = {});
    void setDuration(MediaTime duration);
    /// An empty path means that there is none.
    void setVideo(const QString& path, MediaTime end);
    /// In place of that, for a recording that is growing. Playback then waits at its end. `tape` is null without video.
    void setLive(std::shared_ptr<const Tape> tape);
    void grow(MediaTime duration, std::vector<TimeSpan> gaps);
    /// Plays as close to the end of a live recording as it can without halting.
    void goLive();
    /// In device pixels.
    void setPictureBounds(QSize bounds);

    void setPlaying(bool playing);
    void setSpeed(double speed);
    /// Shows the frame that holds `time`. While one seek is under way, only the latest further one is kept.
    void seek(MediaTime time);
    /// Pauses and moves by one frame: `direction` is -1 or 1.
    void step(int direction);
    void setVolume(float volume);
    /// Playback returns from the loop's end to its start, until a seek leaves it.
    void setLoop(std::optional<TimeSpan> loop);
    void playLoop(TimeSpan loop);

    [[nodiscard]] MediaTime now() const;
    /// The time of the frame on screen, which is what a label must carry.
    [[nodiscard]] TimeSpan shown() const;
    /// The frame whose start is nearest to `time`, reckoned from the one on screen.
    [[nodiscard]] TimeSpan frameAt(MediaTime time) const;
    [[nodiscard]] std::optional<TimeSpan> loop() const { return m_loop; }
    /// Null where there is none.
    [[nodiscard]] QImage picture() const { return isInVideo() ? m_picture : QImage(); }
    [[nodiscard]] std::optional<TimeSpan> gapAt(MediaTime time) const;
    [[nodiscard]] MediaTime duration() const { return m_duration; }
    [[nodiscard]] double speed() const { return m_speed; }
    [[nodiscard]] bool isPlaying() const { return m_isPlaying; }
    /// Whether it is playing a live recording, and no further from its end than `goLive` may land.
    [[nodiscard]] bool isAtLiveEdge() const;
    /// Whether it is loading or seeking, so that the picture does not match the time yet.
    [[nodiscard]] bool isBusy() const { return m_isLoading || m_seekingTo.has_value(); }

Q_SIGNALS:
    /// The time or the picture has changed. About 60 times a second while playing.
    void advanced();
    /// The time has jumped.
    void sought();
    void stateChanged();
    void failed(const QString& reason);

private:
    [[nodiscard]] bool isInVideo() const
    {
        return (now() < m_videoEnd || (m_videoEnd == m_duration && m_duration > MediaTime{})) && !gapAt(now());
    }
    void createMedia();
    void onStatus();
    void onPicture(const QImage& image, TimeSpan span);
    void tick();
    void requestFrame();
    [[nodiscard]] MediaTime aim() const { return m_held.contains(now()) ? m_held.begin : now(); }
    void lookUpFrame();
    void approachFrame();
    void finishSeek();
    void applyState();
    // player_live.cpp
    [[nodiscard]] MediaTime latestSeek() const;
    [[nodiscard]] bool reachesOnTape() const;
    void openTape();
    void closeSource();
    void paceLive();

    std::unique_ptr<FrameConverter> m_converter;
    std::shared_ptr<const Tape> m_tape;
    std::unique_ptr<TapeDevice> m_device;
    std::unique_ptr<QMediaPlayer> m_media; // made for the first video, since Qt's back end is slow to start
    QAudioOutput* m_audio = nullptr;
    MediaClock m_clock;
    QTimer m_ticker;
    QTimer m_seekDeadline;
    QImage m_picture;
    TimeSpan m_frame;
    MediaTime m_duration{};
    MediaTime m_videoEnd{};
    std::vector<TimeSpan> m_gaps;
    std::optional<TimeSpan> m_loop;
    std::optional<MediaTime> m_seekingTo;
    TimeSpan m_held; // the last frame that was looked up, until the next one's start
    JobRunner m_lookUp;
    int m_stepping = 0; // the direction, if the seek is a frame step
    bool m_isApproaching = false; // the seek overshot, and is being done again by playing up to its target
    int m_waitingSteps = 0;
    MediaTime m_readUpTo{}; // by the device, roughly
    MediaTime m_cushion{}; // how far it stays behind the live edge
    bool m_isLive = false;
    bool m_isStarved = false; // it is playing, and waits for more to be recorded
    bool m_isLoading = false;
    bool m_isSilenced = false; // after an error
    bool m_isPlaying = false;
    double m_speed = 1;
    float m_volume = 1;
};

/// Which of `times`, in any order, comes next before (-1) or after (1) the player's. While playing, going back passes
/// over one that has only just begun.
[[nodiscard]] std::optional<int> neighbourOf(const Player& player, std::span<const MediaTime> times, int direction);

} // namespace uproar
