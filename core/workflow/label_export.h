#pragma once

#include "exchange/label_file.h"
#include "workflow/label_choice.h"

namespace uproar {

enum class LabelFormat { labels, consensus, matrix, eaf, boris, labelStudio };

/// As the command line spells them.
constexpr std::array<std::string_view, 6> labelFormatNames{"labels", "consensus", "matrix",
                                                           "eaf",    "boris",     "label-studio"};

struct ExportRequest {
    LabelFormat format = LabelFormat::labels;
    std::string output; // for ELAN files of several recordings, a folder
    LabelChoice labels;
    std::vector<std::string> recordings; // their ids; none for all
    MediaTime bin = std::chrono::seconds(1);
    std::optional<double> frameRate; // for Label Studio
    bool overwrites = false;
};

/// Returns how many marks, or bins, it wrote.
[[nodiscard]] Result<int> exportLabels(const Project& project, const ExportRequest& request);

} // namespace uproar
