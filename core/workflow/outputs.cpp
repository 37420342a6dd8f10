#include "workflow/outputs.h"

#include "exchange/moment_files.h"
#include "table/byte_file.h"
#include "workflow/file_names.h"
#include "workflow/paths.h"
#include "workflow/workspace.h"

#include <QDir>
#include <QLockFile>
#include <QScopeGuard>

#include <algorithm>
#include <filesystem>
#include <set>

namespace uproar {
namespace {

constexpr QLatin1StringView lockSuffix(".lock");

} // namespace

Result<Outputs> Outputs::of(const Project& project, bool overwrites)
{
    UPROAR_TRY(recordings, project.recordings(Shelf::removed));
    Outputs outputs(overwrites);
    for (const Recording& recording : recordings) {
        for (const SourceFile* source : {&recording.video, &recording.chat})
            outputs.m_precious.append_range(source->files() | std::views::transform(&FilePart::path));
    }
    return outputs;
}

Result<> Outputs::check(const std::string& path) const
{
    const QFileInfo file(QString::fromStdString(path));
    if (file.exists() && !file.isFile())
        return failure(file.isDir() ? "%1 is a folder. Give a file's name for the export" : "%1 is not a file", path);
    if (!file.dir().exists())
        return failure("Could not save %1: there is no folder %2", path, file.path().toStdString());
    if (isProjectPath(path) || path.ends_with("-wal") || path.ends_with("-shm")
        || std::ranges::any_of(m_precious, std::bind_front(isSameFile, path)))
        return failure("%1 is a project or a recording's own file. Choose another name for the export", path);
    if (file.size() > 0 && !m_overwrites) // an empty one is a place that a script has reserved
        return failure(refusalToReplace, path);
    return {};
}

Result<> Outputs::write(const std::string& path, std::string_view bytes) const
{
    UPROAR_CHECK(check(path));
    removeStalePartials(folderOf(path));
    return writeFile(path, bytes);
}

void Outputs::removeStalePartials(const std::string& directory) const
{
    if (std::exchange(m_cleanedDirectory, directory) == directory)
        return;
    const QString pattern = QStringLiteral(".uproar-*-*-*-*-*.part");
    const QFileInfoList files = QDir(QString::fromStdString(directory))
                                    .entryInfoList({pattern, pattern + lockSuffix}, QDir::Files | QDir::Hidden);
    for (const QFileInfo& file : files) {
        const QString partial = file.filePath().chopped(file.fileName().endsWith(lockSuffix) ? lockSuffix.size() : 0);
        QLockFile lock(partial + lockSuffix);
        lock.setStaleLockTime(0); // only the end of its process makes a lock stale
        if (lock.tryLock())
            QFile::remove(partial);
    }
}

Result<> Outputs::make(const std::string& path, const std::function<Result<>(const std::string&)>& fill) const
{
    const std::string partial = folderOf(path) + "/.uproar-" + newId() + ".part";
    removeStalePartials(folderOf(path));
    QLockFile lock(QString::fromStdString(partial) + lockSuffix);
    lock.tryLock(); // where it cannot be created, `fill` reports the reason
    const auto tidy = qScopeGuard([&] { QFile::remove(QString::fromStdString(partial)); });
    UPROAR_CHECK(fill(partial));
    UPROAR_CHECK(check(path));
    std::error_code error;
    std::filesystem::rename(partial, path, error);
    return error ? failure("Could not save %1: %2", path, error.message()) : Result<>();
}

Result<std::vector<std::string>> Outputs::inFolder(const std::string& folder, std::span<const std::string> names) const
{
    if (folder.empty() || !QDir().mkpath(QString::fromStdString(folder)))
        return failure("Could not create the folder %1", folder);
    std::vector<std::string> paths;
    std::set<std::string> taken;
    for (const std::string& name : names) {
        const std::size_t dot = name.rfind('.');
        std::string stem = asFileName(oneLine(name.substr(0, dot), 240));
        for (int most = 239; stem.size() > 230; --most) // bytes, of which a name may have 255
            stem = oneLine(stem, most);
        if (stem.starts_with('.') || stem.starts_with('-'))
            stem.front() = '_';
        std::string unique = stem;
        for (int copy = 2; !taken.insert(foldedName(unique)).second; ++copy)
            unique = stem + " (" + std::to_string(copy) + ')';
        UPROAR_CHECK(check(paths.emplace_back(folder + '/' + unique.append(name.substr(dot)))));
    }
    return paths;
}

std::string makeRelativeMediaPath(const std::string& mediaPath, const std::string& outputPath)
{
    namespace fs = std::filesystem;
    if (mediaPath.empty())
        return {};
    // ".." is resolved after symbolic links are.
    const auto resolveDirectory = [](const std::string& directory) {
        std::error_code error;
        const fs::path resolved = fs::weakly_canonical(directory, error);
        return error ? fs::path(directory) : resolved;
    };
    const auto countSharedParts = [](const fs::path& a, const fs::path& b) {
        return std::distance(a.begin(), std::ranges::mismatch(a, b).in1);
    };
    const fs::path mediaDirectory = resolveDirectory(folderOf(mediaPath));
    const fs::path outputDirectory = resolveDirectory(folderOf(outputPath));
    const fs::path home = resolveDirectory(QDir::homePath().toStdString());
    const auto homeDepth = std::distance(home.begin(), home.end());
    const auto sharedDepth = countSharedParts(mediaDirectory, outputDirectory);
    const bool revealsLocation
        = sharedDepth <= 1 || (countSharedParts(home, mediaDirectory) == homeDepth && sharedDepth < homeDepth);
    const fs::path fileName = fs::path(mediaPath).filename();
    const std::string relative
        = (revealsLocation ? fileName : (mediaDirectory / fileName).lexically_relative(outputDirectory))
              .generic_string();
    return relative.starts_with("../") ? relative : "./" + relative;
}

} // namespace uproar
