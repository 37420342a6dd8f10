#pragma once

#include "store/project.h"

#include <map>

namespace uproar {

/// What a file of labels may leave unsaid.
struct ImportAnswers {
    enum class Watched { unanswered, labels, untilLast, all };

    Watched watched = Watched::unanswered; // by someone who has labels on a recording, but no watched span
    std::optional<double> frameRate;
    std::string assessor; // of the marks that name none
    bool byTrack = false; // or else: each tier or observation is named after its assessor
    std::string recording; // for a file of one recording, under another name
    std::map<std::string, std::string> assessorByTrack; // takes precedence over `assessor` and `byTrack`
};

/// Which of those the file needs.
struct ImportQuestions {
    bool watched = false;
    bool frameRate = false;
    std::vector<std::string> tracks; // that name no assessor
    std::string recording; // the name that the project does not know
    bool hasTrackPerPerson = false; // each of `tracks` is another person, and needs a name of its own

    [[nodiscard]] bool any() const { return watched || frameRate || !tracks.empty() || !recording.empty(); }
};

[[nodiscard]] Result<ImportQuestions> questionsAbout(const Project& project, const std::string& path);

struct Imported {
    int added = 0;
    int alreadyThere = 0;
    std::vector<Message> warnings;
};

/// Reads a label table, or a file of ELAN, BORIS or Label Studio. A missing answer is a failure that names its option,
/// except for what was watched, which then stays unknown. Rows for other recordings are skipped as `placeMarks`
/// describes.
[[nodiscard]] Result<Imported> importLabels(Project& project, const std::string& path,
                                            const ImportAnswers& answers = {}, const Job& job = {});

/// Whether the file is for `importLabels`, not a chat.
[[nodiscard]] bool isLabelFile(const std::string& path);

} // namespace uproar
