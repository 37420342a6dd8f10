#pragma once

#include "workflow/workspace.h"

namespace uproar {

enum class MomentFormat { html, pdf, moments, clips, reel, vtt, chapters, edl, otio, losslessCut };

/// As the command line spells them.
constexpr std::array<std::string_view, 10> momentFormatNames{"html", "pdf",      "moments", "clips", "reel",
                                                             "vtt",  "chapters", "edl",     "otio",  "losslesscut"};
/// Clips go into a folder.
constexpr std::array<std::string_view, 10> momentFormatEndings{".html", ".pdf", ".csv", "",      ".mp4",
                                                               ".vtt",  ".txt", ".edl", ".otio", ".csv"};

/// Whether a file of the format describes one recording, so that several go into a folder.
[[nodiscard]] constexpr bool isForOneRecording(MomentFormat format)
{
    return format == MomentFormat::vtt || format == MomentFormat::chapters || format == MomentFormat::losslessCut;
}

struct MomentRequest {
    enum class Choice {
        usual, // a recording's kept moments if it has any, and otherwise `best`
        kept,
        best, // the kept ones, and those of the first `count` that are unreviewed
        all,
    };

    MomentFormat format = MomentFormat::html;
    std::string output;
    std::vector<std::string> recordings; // their ids
    Choice choice = Choice::usual;
    int count = usualMomentCount;
    std::string tag; // that a moment must have
    MediaTime before{}; // added to each moment
    MediaTime after{};
    std::string title; // of a report or an edit list; the project's name unless told
    std::optional<double> frameRate; // of an edit list; the first video's unless told
    bool copies = false; // clips from their key frames, without encoding
    bool burnsBullets = false;
    bool namesViewers = false;
    bool overwrites = false;
};

struct Exported {
    struct Clip {
        std::string file;
        std::string recording; // its name
        TimeSpan wanted;
        TimeSpan real; // of its frames
    };

    int moments = 0;
    std::vector<std::string> files;
    std::vector<Clip> clips;
    std::vector<Message> warnings;
};

/// Analyses first what has not been. Reports and bullets need a QGuiApplication.
[[nodiscard]] Result<Exported> exportMoments(const Workspace& workspace, const MomentRequest& request, const Job& job);

} // namespace uproar
