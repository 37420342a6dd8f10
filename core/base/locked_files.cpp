#include "base/locked_files.h"

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <set>

namespace uproar {
namespace {

/// Process-wide, like the locks that it describes.
struct LockRegistry {
    std::mutex mutex;
    std::multiset<std::string> paths;
};

LockRegistry& getLockRegistry()
{
    static LockRegistry registry;
    return registry;
}

} // namespace

LockedFile::LockedFile(std::string absolutePath)
    : m_path(std::move(absolutePath))
{
    const std::scoped_lock lock(getLockRegistry().mutex);
    getLockRegistry().paths.insert(m_path);
}

LockedFile::~LockedFile()
{
    const std::scoped_lock lock(getLockRegistry().mutex);
    getLockRegistry().paths.extract(m_path);
}

bool isLockedByProcess(const std::string& path)
{
    const std::scoped_lock lock(getLockRegistry().mutex);
    return std::ranges::any_of(getLockRegistry().paths, [&](const std::string& lockedPath) {
        std::error_code error;
        return std::filesystem::equivalent(lockedPath, path, error);
    });
}

} // namespace uproar
