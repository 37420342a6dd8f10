#include "ui/search/side_lanes.h"

#include "workflow/side_lanes.h"

#include <QSettings>

namespace uproar {
namespace {

constexpr std::array measureSettings{"lanes/sentiment", "lanes/loudness"};

} // namespace

SideLanes::SideLanes(Session& session, const Search& search)
    : m_session(session)
    , m_search(search)
{
    connect(&session, &Session::recordingOpened, this, [this] {
        m_hasVideo = false;
        m_measuring[loudness].cancel();
        m_measures[loudness].reset();
        readTables();
    });
    connect(&session, &Session::videoPrepared, this, [this](const QString& path) {
        m_hasVideo = !path.isEmpty();
        measure();
    });
    connect(&session, &Session::chatLoaded, this, [this] {
        m_measuring[sentiment].cancel();
        m_measures[sentiment].reset();
        measure();
    });
    connect(&session, &Session::refreshed, this, &SideLanes::readTables);
    connect(&search, &Search::found, this, &SideLanes::changed);
}

bool SideLanes::shows(Measure measure)
{
    return QSettings().value(measureSettings[measure], true).toBool();
}

void SideLanes::setShows(Measure measure, bool shows)
{
    QSettings().setValue(measureSettings[measure], shows);
    setActive(m_isActive);
}

void SideLanes::setActive(bool active)
{
    m_isActive = active;
    measure();
    Q_EMIT changed();
}

void SideLanes::readTables()
{
    const std::string& id = m_session.recording().id;
    const Result<std::vector<Series>> tables = id.empty() ? std::vector<Series>() : m_session.project()->seriesOf(id);
    if (m_session.succeeded(tables) && std::exchange(m_tables, *tables) != m_tables)
        Q_EMIT changed();
    const Result<HiddenLanes> hidden = id.empty() ? HiddenLanes() : readHiddenLanes(*m_session.project());
    if (m_session.succeeded(hidden) && std::exchange(m_hidden, *hidden) != m_hidden)
        Q_EMIT changed();
}

void SideLanes::measure()
{
    const auto start = [this](Measure which, const auto& work) {
        if (!m_isActive || m_measures[which] || !shows(which) || m_session.recording().isLive())
            return;
        m_measures[which].emplace();
        m_measuring[which].start(work, [this, which](Result<Lane> lane) {
            m_measures[which] = std::move(lane).value_or(Lane()); // the player reports a video that cannot be read
            Q_EMIT changed();
        });
    };
    if (!m_session.chat()->comments.empty())
        start(sentiment,
              [chat = m_session.chat(), seconds = secondsIn(m_session.recording().duration())](
                  const Job& job) -> Result<Lane> { return sentimentOf(*chat, seconds, job); });
    if (m_hasVideo && m_session.project() != nullptr)
        start(loudness, [video = m_session.recording().video, cache = m_session.cache()](const Job& job) {
            return loudnessOf(video, cache, job);
        });
}

std::vector<Lane> SideLanes::lanes() const
{
    const Recording& recording = m_session.recording();
    std::vector<Lane> lanes;
    if (!m_isActive || recording.isLive())
        return lanes;
    // A row is kept for what is still being measured, so that the window does not jump.
    for (const auto& [which, name, hasSource] : {std::tuple(sentiment, tr("Sentiment"), recording.chat.exists()),
                                                 {loudness, tr("Loudness"), recording.video.exists()}}) {
        if (hasSource && shows(which))
            lanes.emplace_back(m_measures[which].value_or(Lane())).name = name.toStdString();
    }
    const int seconds = secondsIn(recording.duration());
    for (const Series& table : m_tables) {
        if (!m_hidden.tables.contains(table.name))
            lanes.push_back(laneOf(table, seconds));
    }
    for (const auto& [term, mentions] : m_search.mentions()) {
        if (!m_hidden.terms.contains(term) || term == m_search.term())
            lanes.push_back({"“" + term + "”", Lane::Style::sums, mentions.perSecond(seconds)});
    }
    return lanes;
}

} // namespace uproar
