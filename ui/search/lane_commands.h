#pragma once

#include "ui/review/review.h"
#include "ui/search/side_lanes.h"
#include "ui/shell/commands.h"
#include "workflow/side_lanes.h"

namespace uproar {

/// The dialogs that choose the lanes, make one of a table, and mute words and senders.
class LaneCommands : public QObject {
    Q_OBJECT
public:
    LaneCommands(Session& session, const Review& review, Search& search, SideLanes& lanes, Commands& commands,
                 QWidget* window);

private:
    /// `problem` is why the table could not be read so.
    void offerTable(const SeriesRequest& request, const QString& problem = {});
    void askColumns(const SeriesRequest& given, const std::vector<std::string>& headings, const QString& problem);
    void importTable(const SeriesRequest& request);
    void askMutes();

    Session& m_session;
    const Review& m_review;
    Search& m_search;
    SideLanes& m_lanes;
    QWidget* m_window;
};

} // namespace uproar
