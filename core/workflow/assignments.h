#pragma once

#include "store/project.h"

namespace uproar {

struct AssignRequest {
    std::string assessor;
    std::string output;
    std::vector<Range> ranges; // empty for every recording, whole
    bool isPilot = false; // the ranges become part of the pilot round
};

struct Assigned {
    std::string assessor; // as the project spells it
    int recordings = 0;
    MediaTime time{};
    bool isReissue = false;
    std::vector<Message> warnings;
};

/// Writes one file with the recordings' chat under pseudonyms, the codebook and the assessor's own marks. If it is
/// their assignment already, it is brought up to date and keeps their work; any other file is refused. From an
/// assignment, this writes the copy to hand in.
[[nodiscard]] Result<Assigned> assign(Project& project, const AssignRequest& request, const Job& job);

struct Merged {
    Changes changes;
    int projects = 0; // that were merged
    std::vector<Message> warnings;
    std::vector<Message> errors; // one that fails does not stop the others
};

/// Creates the project if need be, and takes in the caches beside the others too.
[[nodiscard]] Result<Merged> mergeProjects(const std::string& projectPath, std::span<const std::string> others,
                                           const Job& job);

} // namespace uproar
