#pragma once

#include <QFileInfo>

namespace uproar {

[[nodiscard]] inline std::string absolutePathOf(const std::string& path)
{
    return QFileInfo(QString::fromStdString(path)).absoluteFilePath().toStdString();
}

[[nodiscard]] inline std::string folderOf(const std::string& path)
{
    return QFileInfo(QString::fromStdString(path)).absolutePath().toStdString();
}

/// Whether both paths lead to one file, which exists.
[[nodiscard]] inline bool isSameFile(const std::string& a, const std::string& b)
{
    const QFileInfo first(QString::fromStdString(a));
    return first.exists() && first == QFileInfo(QString::fromStdString(b));
}

} // namespace uproar
