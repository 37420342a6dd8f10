#pragma once

#include "ui/player/player.h"
#include "ui/review/review.h"

namespace uproar {

/// Plays a moment from its lead-in until the chat has answered, or all of them in turn. Otherwise the current moment
/// follows the playhead.
class MomentPlayer : public QObject {
    Q_OBJECT
public:
    MomentPlayer(Review& review, Player& player);

    void play(int row);
    /// Makes `row` current and pauses. It seeks to the moment's start unless the row was current already.
    void pauseAt(int row);
    /// The previous (-1) or next (1) in the list. Without a current one, the first that is unreviewed.
    void playNeighbour(int direction);
    /// From the current one on, without those that were skipped or rejected. It does not run on from the moments into
    /// undecided candidates.
    void playAll();

    void stop();
    /// Outside Review mode: seeks to the previous or next one in time.
    void jump(int direction);

    /// Whether the playhead is close enough to be meant as one of the item's edges.
    [[nodiscard]] bool isNear(const ReviewItem& item) const;

private:
    void follow();
    void playOnFrom(int row);
    [[nodiscard]] bool isPlayedInTurn(const ReviewItem& item) const;

    Review& m_review;
    Player& m_player;
    std::optional<TimeSpan> m_cue; // that is playing
    bool m_playsAll = false;
    bool m_playsCandidates = false;
    TimeSpan m_entered; // the eruption of the moment that the playhead is in, which may have been deselected since
};

} // namespace uproar
