#include "ui/review/review.h"

namespace uproar {

bool Review::Filter::admits(const ReviewItem& item) const
{
    return kind.value_or(item.moment.kind) == item.moment.kind && decision.value_or(item.decision) == item.decision;
}

Review::Review(Session& session)
    : m_session(session)
{
    connect(&session, &Session::recordingOpened, this, [this] {
        m_current = -1;
        m_filter.kind.reset();
        m_filter.decision.reset();
        m_toUndo.clear();
        m_toRedo.clear();
        reload();
    });
    connect(&session, &Session::refreshed, this, &Review::reload);
    connect(&session, &Session::syncChanged, this, [this] { // which has moved the verdicts
        m_toUndo.clear();
        m_toRedo.clear();
        reload();
    });
    connect(&session, &Session::analysisChanged, this, [this] { arrange(Retention::current); });
}

void Review::reload()
{
    const std::string& recording = m_session.recording().id;
    const Result<std::vector<Verdict>> verdicts
        = recording.empty() ? std::vector<Verdict>() : m_session.project()->verdicts(recording);
    m_verdicts = m_session.succeeded(verdicts) ? *verdicts : std::vector<Verdict>();
    arrange(Retention::current);
}

void Review::arrange(Retention retention)
{
    const std::optional<Moment> current
        = m_current >= 0 && m_isActive ? std::optional(m_shown[m_current].moment) : std::nullopt;
    m_all = reviewOf(m_session.recording().id, m_session.analysis()->moments, m_verdicts,
                     m_session.analysis()->candidates);
    m_shown.clear();
    m_isCurrentRetained = false;
    int place = 0; // the count applies to the kind that is asked for
    for (ReviewItem item : m_all) {
        place += m_filter.kind.value_or(item.moment.kind) == item.moment.kind ? 1 : 0;
        const int rank = std::exchange(item.rank, item.rank > 0 ? place : 0);
        const bool isWithin = isAmongBest(item, m_filter.count) || item.isCandidate
            || (m_session.recording().isLive() && rank > 0) || (m_filter.decision && !item.isBlank());
        item.rank = rank;
        const bool isListed = m_isActive ? isWithin && m_filter.admits(item) : rank > 0;
        const bool isRetained
            = !isListed && retention == Retention::current && current && current->eruption == item.moment.eruption;
        m_isCurrentRetained = m_isCurrentRetained || isRetained;
        if (isListed || isRetained)
            m_shown.push_back(std::move(item));
    }
    if (m_filter.isByTime)
        std::ranges::sort(m_shown, {}, [](const ReviewItem& item) { return item.moment.span; });
    m_current = current ? rowOf(*current) : -1;
    Q_EMIT changed();
}

/// New scores may have moved its edges.
int Review::rowOf(const Moment& moment) const
{
    auto found
        = std::ranges::find(m_shown, moment.eruption, [](const ReviewItem& item) { return item.moment.eruption; });
    if (found == m_shown.end())
        found = std::ranges::find_if(m_shown,
                                     [&](const ReviewItem& item) { return item.moment.span.overlaps(moment.span); });
    return found == m_shown.end() ? -1 : static_cast<int>(found - m_shown.begin());
}

void Review::setFilter(const Filter& filter)
{
    m_filter = filter;
    arrange(Retention::none);
}

void Review::setActive(bool active)
{
    m_isActive = active;
    arrange(Retention::none);
}

void Review::select(int row)
{
    if (std::exchange(m_current, row) == row)
        return;
    if (m_isCurrentRetained)
        arrange(Retention::current); // drops the item that was current
    else
        Q_EMIT changed();
}

void Review::select(const Moment& moment)
{
    select(rowOf(moment));
}

bool Review::commit(const Verdict& verdict)
{
    if (m_session.project() == nullptr || !m_session.succeeded(m_session.project()->save(verdict)))
        return false;
    reload();
    Q_EMIT saved();
    return true;
}

bool Review::change(Verdict before, Verdict after)
{
    if (after.id.empty())
        before.id = after.id = newId();
    if (before.author.empty())
        before.author = after.author;
    if (!commit(after))
        return false;
    m_toUndo.emplace_back(std::move(before), std::move(after));
    m_toRedo.clear();
    return true;
}

std::optional<Verdict> Review::step(Steps& from, Steps& to)
{
    if (from.empty() || !commit(from.back().first))
        return std::nullopt;
    to.emplace_back(from.back().second, from.back().first);
    from.pop_back();
    return to.back().second;
}

} // namespace uproar
