#include "ui/review/moment_player.h"

#include <functional>
#include <ranges>

using namespace std::chrono_literals;

namespace uproar {
namespace {

/// A trimmed moment plays as its clip will.
TimeSpan cueOf(const ReviewItem& item)
{
    const Moment& moment = item.moment;
    return item.isTrimmed
        ? moment.span
        : TimeSpan{std::max<MediaTime>(moment.span.begin - 3s, {}), std::max(moment.span.end, moment.eruption.end)};
}

} // namespace

MomentPlayer::MomentPlayer(Review& review, Player& player)
    : m_review(review)
    , m_player(player)
{
    connect(&player, &Player::advanced, this, &MomentPlayer::follow);
    connect(&player, &Player::sought, this, [this] {
        if (m_cue && !m_cue->contains(m_player.now()))
            stop();
    });
}

void MomentPlayer::stop()
{
    m_cue.reset();
    m_playsAll = false;
}

void MomentPlayer::play(int row)
{
    if (row < 0 || row >= std::ssize(m_review.shown()))
        return;
    m_cue = cueOf(m_review.shown()[row]);
    m_entered = m_review.shown()[row].moment.eruption;
    m_review.select(row);
    m_player.seek(m_cue->begin);
    m_player.setPlaying(true);
}

void MomentPlayer::pauseAt(int row)
{
    m_player.setPlaying(false);
    if (row < 0 || row >= std::ssize(m_review.shown()) || row == m_review.current())
        return;
    stop();
    const Moment moment = m_review.shown()[row].moment;
    m_entered = moment.eruption;
    m_review.select(row);
    m_player.seek(moment.span.begin);
}

void MomentPlayer::playNeighbour(int direction)
{
    const std::vector<ReviewItem>& items = m_review.shown();
    const auto open = std::ranges::find(items, Decision::open, &ReviewItem::decision);
    play(m_review.current() >= 0 ? m_review.current() + direction
                                 : static_cast<int>(open == items.end() ? 0 : open - items.begin()));
}

void MomentPlayer::playAll()
{
    const std::vector<ReviewItem>& items = m_review.shown();
    const int current = m_review.current();
    m_playsAll = true;
    m_playsCandidates
        = current >= 0 ? items[current].isUndecidedCandidate() : std::ranges::all_of(items, &ReviewItem::isCandidate);
    const bool isLast = std::ranges::none_of(items | std::views::drop(current + 1),
                                             std::bind_front(&MomentPlayer::isPlayedInTurn, this));
    playOnFrom(isLast ? 0 : std::max(0, current));
}

bool MomentPlayer::isPlayedInTurn(const ReviewItem& item) const
{
    return item.decision <= Decision::kept && (m_playsCandidates || !item.isUndecidedCandidate());
}

void MomentPlayer::playOnFrom(int row)
{
    while (row < std::ssize(m_review.shown()) && !isPlayedInTurn(m_review.shown()[row]))
        ++row;
    if (m_playsAll && row < std::ssize(m_review.shown())) {
        play(row);
    } else {
        stop();
        m_player.setPlaying(false);
    }
}

void MomentPlayer::jump(int direction)
{
    std::vector<MediaTime> starts;
    for (const ReviewItem& item : m_review.shown())
        starts.push_back(item.moment.span.begin);
    if (const std::optional<int> row = neighbourOf(m_player, starts, direction))
        m_player.seek(starts[*row]);
}

bool MomentPlayer::isNear(const ReviewItem& item) const
{
    return TimeSpan{cueOf(item).begin - 30s, cueOf(item).end + 30s}.contains(m_player.now());
}

void MomentPlayer::follow()
{
    const std::vector<ReviewItem>& items = m_review.shown();
    const int current = m_review.current();
    if (!m_review.isActive()) {
        stop();
    } else if (m_cue) {
        if (m_player.now() >= std::min(m_cue->end, m_player.duration()))
            playOnFrom(current + 1);
    } else if (const auto holds = [this](const ReviewItem& item) { return cueOf(item).contains(m_player.now()); };
               current < 0 || !isNear(items[current]) || (m_player.isPlaying() && !holds(items[current]))) {
        // While paused, someone who looks for an edge keeps their moment, even inside its neighbour.
        const auto found = std::ranges::find_if(items, holds);
        const TimeSpan here = found == items.end() ? TimeSpan() : found->moment.eruption;
        if (std::exchange(m_entered, here) != here && found != items.end())
            m_review.select(static_cast<int>(found - items.begin()));
        else if (current >= 0 && !isNear(items[current]))
            m_review.select(-1);
    }
}

} // namespace uproar
