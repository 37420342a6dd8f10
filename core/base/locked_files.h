#pragma once

#include <string>

namespace uproar {

/// Records for its lifetime that this process holds POSIX locks on a database. Closing any descriptor of a file
/// releases all of the process's locks on it, so code that opens a user's file asks `isLockedByProcess` first.
class LockedFile {
public:
    explicit LockedFile(std::string absolutePath);
    LockedFile(const LockedFile&) = delete;
    LockedFile& operator=(const LockedFile&) = delete;
    ~LockedFile();

private:
    std::string m_path;
};

/// Returns whether `path` is a `LockedFile` or a link to one.
[[nodiscard]] bool isLockedByProcess(const std::string& path);

} // namespace uproar
