#pragma once

#include "app/console.h"
#include "truth/agreement.h"
#include "workflow/bags.h"
#include "workflow/evaluate.h"
#include "workflow/label_export.h"
#include "workflow/label_import.h"
#include "workflow/language.h"
#include "workflow/moment_export.h"
#include "workflow/scan.h"

#include <optional>

namespace uproar {

/// The command line, parsed. Each command reads the fields that it declared.
struct Arguments {
    /// Null for the window.
    Result<Report> (*command)(const Arguments&, const Job&) = nullptr;
    bool json = false;
    std::optional<Language> language;
    bool demo = false;
    bool incremental = false;
    bool pilot = false;
    bool byTrack = false;
    bool exact = false;
    bool untested = false;
    bool back = false;
    bool decide = false;
    bool separate = false;
    bool automatic = false;
    bool fixed = false;
    bool follow = false;
    bool unfollow = false;
    bool remove = false;
    std::optional<bool> adapt;
    std::string project;
    std::string file;
    std::string chat;
    std::string output;
    std::string assessor;
    std::string recording;
    std::string weights;
    std::string name; // of a snapshot or a backup
    std::string from; // days
    std::string to;
    std::optional<std::string> tags;
    std::optional<std::string> note;
    std::optional<double> limit;
    std::array<std::vector<int>, 4> decided; // ranks, for each `Decision`
    std::array<std::vector<std::string>, 3> shelved; // names, for each `Shelf`
    std::vector<std::string> recordings;
    std::vector<std::string> words;
    std::vector<std::string> senders;
    std::vector<std::string> paths;
    std::vector<std::string> chats;
    std::vector<std::string> names;
    std::vector<std::string> ranges;
    std::vector<std::string> assessors;
    std::vector<std::string> leftOut;
    std::vector<std::string> categories;
    std::vector<std::string> pinned;
    std::vector<std::string> unpinned;
    std::vector<std::string> channel; // its name, then its recordings
    std::vector<std::string> region; // its edges, then any recordings
    std::optional<std::string> rule;
    std::optional<std::string> offset;
    std::optional<std::string> nudge;
    std::optional<std::string> start;
    std::vector<std::string> anchors; // CHAT=VIDEO
    std::optional<int> use;
    std::optional<int> model;
    std::optional<int> folds;
    int count = 20;
    std::optional<double> frameRate;
    std::optional<double> idleExit;
    std::optional<Backbone::Kind> backbone;
    std::optional<Backbone::Kind> download;

    double bin = toSeconds(AgreementSettings().bin);
    double tolerance = toSeconds(AgreementSettings().tolerance);
    LabelChoice labels;
    ChatAnswers answers;
    TrainingChoices training;
    Filter filter = Filter::l1;
    std::size_t format = 0; // among the label formats, and then those of moments
    MomentRequest moments;
    MilRecipe mil;
    BagRequest bags;
    ImportAnswers::Watched watched = ImportAnswers::Watched::unanswered;
};

/// After help, the version or a mistake, which it prints, it gives the exit status instead.
[[nodiscard]] std::expected<Arguments, int> parseArguments(int argc, char** argv);

} // namespace uproar
