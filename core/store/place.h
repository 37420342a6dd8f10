#pragma once

#include "base/message.h"

#include <QStorageInfo>
#include <QString>

namespace uproar {

/// Returns whether a file system of this type is known to provide the shared memory that WAL mode needs. Network
/// file systems and the directories that a virtual machine or container shares with its host do not.
[[nodiscard]] bool isLocalFileSystem(QByteArrayView type);

/// Returns the volume of an existing file by way of its directory. Given the file itself, QStorageInfo would open and
/// close it, which releases this process's locks on it.
[[nodiscard]] QStorageInfo getStorageInfo(const QString& filePath);

/// Returns whether WAL mode is safe for the existing file at `canonicalPath`: on a local file system, and outside the
/// directories of sync programs, which copy a file and its log at different times.
[[nodiscard]] bool supportsWal(const QString& canonicalPath);

/// After a failure or a crash, a file at `to` still has its old content.
[[nodiscard]] Result<> copyWhole(const QString& from, const QString& to);

} // namespace uproar
