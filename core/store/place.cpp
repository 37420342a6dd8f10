#include "store/place.h"

#include "store/project.h"

#include <QDir>
#include <QRegularExpression>
#include <QSaveFile>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

/// By the name that a sync program gives its folder, or the files that it keeps there.
bool isSyncedRoot(const QDir& folder)
{
    static const QRegularExpression names(
        u"^(Dropbox( \\(.*\\))?|OneDrive( - .*)?|Google Drive|My Drive|CloudStorage|Mobile Documents|iCloudDrive|"
        "Nutstore( Files)?|Nextcloud|ownCloud|BaiduSyncdisk|Seafile|SynologyDrive|MEGA|Yandex\\.Disk)$"_s);
    static const QStringList markers{u".dropbox.cache"_s,     u".stfolder"_s,         u".sync/ID"_s,
                                     u".nextcloudsync.log"_s, u".owncloudsync.log"_s, u".tmp.drivedownload"_s};
    return names.match(folder.dirName()).hasMatch()
        || std::ranges::any_of(markers, [&](const QString& marker) { return folder.exists(marker); });
}

/// By its permissions too, which the superuser could override.
bool isReadOnly(const QFileInfo& file)
{
    return file.exists()
        && (!file.isWritable()
            || !file.permissions().testAnyFlags(QFile::WriteOwner | QFile::WriteGroup | QFile::WriteOther));
}

} // namespace

bool isLocalFileSystem(QByteArrayView type)
{
    static const QList<QByteArray> types
        = "ext2 ext3 ext4 xfs btrfs bcachefs zfs f2fs jfs nilfs2 reiserfs tmpfs ramfs overlay ecryptfs vfat exfat ntfs "
          "ntfs3 fuseblk apfs hfs ufs"_ba.split(' ');
    return types.contains(type);
}

QStorageInfo getStorageInfo(const QString& filePath)
{
    return QStorageInfo(QFileInfo(filePath).canonicalPath());
}

bool supportsWal(const QString& canonicalPath)
{
    for (QDir directory = QFileInfo(canonicalPath).dir(); !directory.isRoot();) {
        if (isSyncedRoot(directory))
            return false;
        if (!directory.cdUp())
            break;
    }
    return isLocalFileSystem(getStorageInfo(canonicalPath).fileSystemType());
}

Result<> checkPlace(const std::string& path)
{
    const QFileInfo named(QString::fromStdString(path));
    const QFileInfo file(named.exists() ? named.canonicalFilePath() : named.absoluteFilePath());
    const QString folder = QFileInfo(file.path()).canonicalFilePath();
    if (folder.isEmpty())
        return failure("%1: no such folder", file.path().toStdString());
    if (isReadOnly(file) || isReadOnly(QFileInfo(folder)))
        return failure("%1 or its folder is read-only, so nothing could be saved. Allow writing, or work on a copy",
                       path);
    return {};
}

Result<> copyWhole(const QString& from, const QString& to)
{
    QFile source(from);
    QSaveFile copy(to);
    const auto problem = [](const char* pattern, const QFileDevice& file) {
        return failure(pattern, file.fileName().toStdString(), file.errorString().toStdString());
    };
    if (!source.open(QIODevice::ReadOnly))
        return problem(translatable("Could not read %1: %2"), source);
    bool isWhole = copy.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
    while (isWhole && !source.atEnd()) {
        const QByteArray piece = source.read(1 << 20);
        if (piece.isEmpty())
            return problem(translatable("Could not read %1: %2"), source);
        isWhole = copy.write(piece) == piece.size();
    }
    return isWhole && copy.commit() ? Result<>() : problem(translatable("Could not save %1: %2"), copy);
}

} // namespace uproar
