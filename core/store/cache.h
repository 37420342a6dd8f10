#pragma once

#include "base/job.h"

#include <chrono>
#include <optional>
#include <span>

namespace uproar {

/// A folder of results that can be computed again. A key names all that produced its value. Any number of threads and
/// processes may share the folder, and a damaged entry reads as a missing one.
///
/// The fields of a key are separated by "|". A key that starts with "remuxed-" is that of a copy of a video, and one
/// that starts with "analysis-" that of scores. An entry that can hold comments has its chat's fingerprint as a field.
class Cache {
public:
    explicit Cache(std::string folder);
    /// NAME.uproar-cache
    [[nodiscard]] static Cache ofProject(const std::string& projectPath);

    [[nodiscard]] std::optional<std::string> read(std::string_view key) const;
    [[nodiscard]] Result<> write(std::string_view key, std::string_view bytes) const;
    /// Where the entry lies, for one that another library reads and writes. Creates the folder.
    [[nodiscard]] std::string pathOf(std::string_view key) const;
    [[nodiscard]] bool contains(std::string_view key) const;
    /// False if there is no such entry.
    bool rename(std::string_view key, std::string_view newKey) const;
    /// Notes that an entry at `pathOf` has been used. `read` does so itself.
    void touch(std::string_view key) const;
    /// Deletes entries until at most `limit` bytes are left, and returns how many are. Copies of videos go before
    /// features and pictures, and those before scores; within each, what has gone unused the longest. What has been
    /// used within `grace` stays.
    std::int64_t trim(std::int64_t limit, std::chrono::seconds grace) const;
    /// Deletes every entry whose key has one of these chat fingerprints as a field.
    void removeEntriesOfChats(std::span<const std::string> fingerprints) const;
    /// Deletes the analyses and search indexes of releases up to 0.7, whose file names do not identify their chat.
    void removeUntaggedChatEntries() const;
    /// Copies the entries that this cache lacks.
    [[nodiscard]] Result<> takeIn(const Cache& other, const Job& job) const;

private:
    [[nodiscard]] std::string placeOf(std::string_view key) const;

    std::string m_folder;
};

} // namespace uproar
