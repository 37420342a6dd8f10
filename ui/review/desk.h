#pragma once

#include "ui/exchange/moment_files.h"
#include "ui/library/library_commands.h"
#include "ui/review/review_commands.h"
#include "ui/search/lane_commands.h"

namespace uproar {

/// The analyst's parts of the window, without the widgets.
struct Desk {
    Desk(Session& session, const LabelDocument& document, Player& player, Commands& commands, QWidget* window)
        : review(session)
        , library(session, document)
        , queue(session, library)
        , search(session, library)
        , lanes(session, search)
        , verdicts(session, review, document, player, commands, window)
        , shelving(session, library, queue, commands, window)
        , laneCommands(session, review, search, lanes, commands, window)
        , files(session, document, library, review, commands, window)
    {
        QObject::connect(&review, &Review::saved, &library, &Library::reload);
    }

    void setActive(bool active)
    {
        review.setActive(active);
        library.setActive(active);
        lanes.setActive(active);
    }

    Review review;
    Library library;
    AnalysisQueue queue;
    Search search;
    SideLanes lanes;
    ReviewCommands verdicts;
    LibraryCommands shelving;
    LaneCommands laneCommands;
    MomentFiles files;
};

} // namespace uproar
