#pragma once

#include "base/file_part.h"
#include "base/quote.h"
#include "truth/verdict.h"

namespace uproar {

struct QuotedMoment : ReviewItem {
    std::vector<Quote> quotes;

    /// One line: its note, its tags, its commonest comment or its reason, whichever it has first.
    [[nodiscard]] std::string title() const;
};

/// The moments of one recording that are to be exported.
struct ReviewedRecording {
    std::string name;
    std::string channel;
    std::optional<WallTime> start;
    MediaTime duration{};
    std::vector<FilePart> videos;
    std::vector<QuotedMoment> moments; // by time
};

// moment_lists.cpp

/// "“text” ×12", with the sender if it has one.
[[nodiscard]] std::string wordsFor(const Quote& quote);
/// "2024-01-05 20:03:07", in this machine's zone.
[[nodiscard]] std::string localText(WallTime time);

/// A CSV for spreadsheets.
[[nodiscard]] std::string momentTableOf(std::span<const ReviewedRecording> recordings);
[[nodiscard]] std::string webVttOf(const ReviewedRecording& recording);
[[nodiscard]] std::string losslessCutOf(const ReviewedRecording& recording);
/// YouTube wants three or more, from 0:00, of ten seconds or more each.
[[nodiscard]] std::string chaptersOf(const ReviewedRecording& recording);

// edit_lists.cpp. Both lay the moments end to end, and name the video files that hold them.
// `ReviewedRecording::videos` must have paths relative to the file that is written.

/// CMX 3600, without dropping frames. Fails past its 999 events or 24 hours.
[[nodiscard]] Result<std::string> edlOf(std::span<const ReviewedRecording> recordings, const std::string& title,
                                        double frameRate);
[[nodiscard]] std::string otioOf(std::span<const ReviewedRecording> recordings, const std::string& title,
                                 double frameRate);

/// On one line, without control characters, and cut to so many characters.
[[nodiscard]] std::string oneLine(std::string_view text, int most = 120);

} // namespace uproar
