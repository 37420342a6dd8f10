#pragma once

#include "base/moment.h"
#include "workflow/workspace.h"

#include <QDate>

namespace uproar {

/// Where and when a recording was on the air.
struct Airing {
    std::string channel; // as someone has set it, or else the chat's room
    std::optional<WallTime> start; // by its chat or its name
    QDate day; // of that, or else the day on which its file was written. Invalid if that is gone

    friend bool operator==(const Airing&, const Airing&) = default;
};

/// By recording.
[[nodiscard]] Result<std::map<std::string, Airing>> airingsOf(const Project& project,
                                                              std::span<const Recording> recordings);

/// Empty and invalid values admit all.
struct LibraryFilter {
    std::string channel;
    QDate from;
    QDate to; // the last day
    Shelf shelf = Shelf::listed;

    [[nodiscard]] bool admits(const Recording& recording, const Airing& airing) const;
    friend bool operator==(const LibraryFilter&, const LibraryFilter&) = default;
};

/// "2024-01-05", or nothing.
[[nodiscard]] Result<QDate> parseDay(const std::string& text);

/// What the library keeps of an analysis.
struct Digest {
    std::string key;
    Curve sparkline;
    std::vector<Moment> moments; // the best
};

constexpr int sparklineLength = 72;

/// By recording, of those that have been prepared. What `known` has and still holds is not read again.
[[nodiscard]] std::map<std::string, Digest> digestsOf(const Workspace& workspace, std::span<const Recording> recordings,
                                                      std::map<std::string, Digest> known, const Job& job);

/// Analyses a recording and indexes its chat, where the cache lacks those, and then keeps the cache to its limit.
[[nodiscard]] Result<Analysis> prepare(const Workspace& workspace, const Recording& recording, const Job& job);

/// In gigabytes.
[[nodiscard]] double cacheLimitOf(const Project& project);
[[nodiscard]] Result<> setCacheLimit(Project& project, double gigabytes);
/// Returns how many gigabytes are left. What has been used within `grace` stays, since a job may be reading it.
double trimCache(const Workspace& workspace, std::chrono::seconds grace = std::chrono::minutes(10));

} // namespace uproar
