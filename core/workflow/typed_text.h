#pragma once

#include "store/project.h"

#include <map>

namespace uproar {

/// A time as a user types it, in any spelling that a label table may use.
[[nodiscard]] Result<MediaTime> parseTypedTime(std::string_view text);

/// "10:00-40:00, 1:30:00-" within a recording. A missing time is its start or its end; no text is all of it.
[[nodiscard]] Result<std::vector<Range>> parseRanges(std::string_view text, const Recording& recording);

/// Tags that are parted by commas or semicolons of either width, joined by ", " without repeats.
[[nodiscard]] std::string parseTags(const std::string& text);

/// Finds recordings by their names, and by those of their files, which people also use.
class RecordingNames {
public:
    explicit RecordingNames(std::vector<Recording> recordings);

    /// Null if there is none.
    [[nodiscard]] const Recording* find(const std::string& name) const;
    [[nodiscard]] Result<Recording> require(const std::string& name) const;

private:
    std::vector<Recording> m_recordings;
    std::map<std::string, std::size_t> m_places;
};

/// Of "NAME" or "NAME@RANGES" each.
[[nodiscard]] Result<std::vector<Range>> parseChoices(const Project& project, std::span<const std::string> choices);

} // namespace uproar
