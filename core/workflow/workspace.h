#pragma once

#include "store/cache.h"
#include "store/project.h"

namespace uproar {

/// A project and its cache. Each thread opens its own.
struct Workspace {
    [[nodiscard]] static Result<Workspace> open(const std::string& path,
                                                Project::IfMissing ifMissing = Project::IfMissing::fail);

    [[nodiscard]] static Result<Workspace> openToRead(const std::string& path);

    Project project;
    Cache cache;
};

/// For what only the lead may do.
[[nodiscard]] Result<> refuseAssignment(const Project& project);

/// For what needs all of a recording.
[[nodiscard]] Result<> refuseLive(const Recording& recording);

/// Uproar's folder among the user's data. It is created if it is missing.
[[nodiscard]] std::string dataFolder();

/// Where a video that is opened without a project goes.
[[nodiscard]] std::string defaultProjectPath();

/// By its ending, or by being a SQLite file.
[[nodiscard]] bool isProjectPath(const std::string& path);

} // namespace uproar
