#pragma once

#include "base/chat_answers.h"
#include "render/lanes.h"
#include "workflow/workspace.h"

#include <set>

namespace uproar {

// side_lanes.cpp

/// The comments' mean polarity within about ten seconds, drawn towards zero where they are few.
[[nodiscard]] Lane sentimentOf(const Chat& chat, int seconds, const Job& job);

/// Each second's level, from 60 dB below full scale. It is cached, and has no values for a video without sound.
[[nodiscard]] Result<Lane> loudnessOf(const SourceFile& video, const Cache& cache, const Job& job);

[[nodiscard]] Lane laneOf(const Series& series, int seconds);

/// The lanes that the analyst has hidden in the window. Their data stays in the project, and in reports.
struct HiddenLanes {
    std::set<std::string> tables;
    std::set<std::string> terms;

    friend bool operator==(const HiddenLanes&, const HiddenLanes&) = default;
};

[[nodiscard]] Result<HiddenLanes> readHiddenLanes(const Project& project);
[[nodiscard]] Result<> saveHiddenLanes(Project& project, const HiddenLanes& hidden);

// series_import.cpp

struct SeriesRequest {
    std::string file;
    std::string name; // the file's, unless told
    std::string recording; // its id. A table of dates goes to each recording that it overlaps, unless `isOnlyThere`
    bool isOnlyThere = false;
    ChatAnswers answers; // whose text column is that of the values
};

struct SeriesImport {
    std::string name;
    int recordings = 0;
    int rows = 0; // that lie in those
    Message summary;
    int unreadable = 0; // rows
};

/// Makes a lane of a timed table, in place of any of its name, and shows it if it was hidden.
[[nodiscard]] Result<SeriesImport> importSeries(Project& project, const SeriesRequest& request);

/// For choosing its columns.
[[nodiscard]] Result<std::vector<std::string>> headingsOfSeries(const SeriesRequest& request);

} // namespace uproar
