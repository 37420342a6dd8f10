#pragma once

#include "render/lanes.h"
#include "ui/search/search.h"
#include "workflow/side_lanes.h"

namespace uproar {

/// The analyst's further lanes for the open recording: sentiment, loudness, their own tables and the search terms.
class SideLanes : public QObject {
    Q_OBJECT
public:
    enum Measure { sentiment, loudness };

    SideLanes(Session& session, const Search& search);

    [[nodiscard]] std::vector<Lane> lanes() const;
    [[nodiscard]] const std::vector<Series>& tables() const { return m_tables; }
    [[nodiscard]] const HiddenLanes& getHiddenLanes() const { return m_hidden; }
    [[nodiscard]] static bool shows(Measure measure);
    void setShows(Measure measure, bool shows);
    /// Nothing is measured outside Review mode.
    void setActive(bool active);

Q_SIGNALS:
    void changed();

private:
    void measure();
    void readTables();

    Session& m_session;
    const Search& m_search;
    bool m_isActive = false;
    bool m_hasVideo = false;
    std::array<std::optional<Lane>, 2> m_measures; // one without values is being measured
    std::vector<Series> m_tables;
    HiddenLanes m_hidden;
    std::array<JobRunner, 2> m_measuring{JobRunner(JobRunner::Urgency::background),
                                         JobRunner(JobRunner::Urgency::background)};
};

} // namespace uproar
