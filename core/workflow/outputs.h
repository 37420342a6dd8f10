#pragma once

#include "store/project.h"

namespace uproar {

constexpr const char* refusalToReplace = translatable("%1 exists. Choose another name, or pass --overwrite");

/// The one way by which exports reach the disk. A file appears whole or not at all, none is replaced unless
/// `overwrites`, and a project or a recording's own file never is.
class Outputs {
public:
    explicit Outputs(bool overwrites)
        : m_overwrites(overwrites)
    {
    }
    [[nodiscard]] static Result<Outputs> of(const Project& project, bool overwrites);

    /// Whether `path` may be written. Ask for all files before making the first.
    [[nodiscard]] Result<> check(const std::string& path) const;
    [[nodiscard]] Result<> write(const std::string& path, std::string_view bytes) const;
    /// `fill` writes the file under another name.
    [[nodiscard]] Result<> make(const std::string& path, const std::function<Result<>(const std::string&)>& fill) const;

    /// A file for each name in `folder`, which is created. The names are made fit for files, and unique.
    [[nodiscard]] Result<std::vector<std::string>> inFolder(const std::string& folder,
                                                            std::span<const std::string> names) const;

private:
    /// Deletes the partial files of exports that were killed.
    void removeStalePartials(const std::string& directory) const;

    std::vector<std::string> m_precious;
    mutable std::string m_cleanedDirectory; // the last one that `removeStalePartials` has scanned
    bool m_overwrites;
};

/// Returns the path by which the export at `outputPath` refers to `mediaPath`: relative, and starting with "./" or
/// "../". If a relative path would spell out the file's location from the root, or the home directory, it is "./" and
/// the file name. An empty `mediaPath` gives an empty string.
[[nodiscard]] std::string makeRelativeMediaPath(const std::string& mediaPath, const std::string& outputPath);

} // namespace uproar
