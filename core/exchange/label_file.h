#pragma once

#include "base/message.h"
#include "truth/mark.h"

#include <optional>

namespace uproar {

/// What a file of labels says. `Mark::recording` is a recording's or a media file's name. Where the file names no
/// assessor, `Mark::id` names the mark's track: its tier, observation or user. A mark with an empty span only says that
/// the assessor worked on the recording.
struct LabelFile {
    std::vector<Mark> marks;
    std::vector<Message> warnings;
    MediaTime precision{}; // to which the format rounds times
    bool isCut = false; // labels are missing, so nothing may count as watched
    bool hasTrackPerPerson = false; // its tracks are people without names, so no two may get one name by default
    bool lacksFrameRate = false; // it counts frames and none was given, so its times are a guess
};

/// The label table, ELAN, BORIS or Label Studio, told apart by content. Fails on the first label that is wrong:
/// skipping it would turn its watched time into normal time.
[[nodiscard]] Result<LabelFile> readLabelFile(const std::string& path, std::optional<double> frameRate = {});

/// From its opening alone, and only for the kinds that no chat file could be taken for.
[[nodiscard]] bool looksLikeLabelFile(const std::string& path);

/// Label Studio's own default.
constexpr double usualFrameRate = 24;

[[nodiscard]] constexpr bool isFrameRate(double rate)
{
    return rate >= 1 && rate <= 1000;
}

} // namespace uproar
