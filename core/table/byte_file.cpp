#include "table/byte_file.h"

#include "base/locked_files.h"

#include <QFileInfo>
#include <QSaveFile>

#include <sys/stat.h>
#include <zlib.h>

namespace uproar {

Result<std::unique_ptr<QFile>> openForReading(const std::string& path)
{
    const QFileInfo info(QString::fromStdString(path));
    if (!info.exists())
        return failure("%1: no such file", path);
    if (!info.isFile())
        return failure("%1 is not a file", path);
    if (info.size() == 0)
        return failure("%1 is empty", path);
    if (info.suffix() == u"uproar" || isLockedByProcess(path)
        || (path.ends_with("-shm") && isLockedByProcess(path.substr(0, path.rfind('-')))))
        return failure("%1 belongs to a project. Open or merge that", path);
    auto file = std::make_unique<QFile>(info.filePath());
    if (!file->open(QIODevice::ReadOnly))
        return failure("Could not read %1: %2", path, file->errorString().toStdString());
    return file;
}

bool isReplacedAfter(const QFile& file, qint64 read)
{
    // Qt tells of an open file partly by its name.
    struct stat opened{};
    struct stat named{};
    return fstat(file.handle(), &opened) == 0 && stat(QFile::encodeName(file.fileName()).constData(), &named) == 0
        && (opened.st_size < read || opened.st_ino != named.st_ino);
}

Result<> writeFile(const std::string& path, std::string_view bytes)
{
    QSaveFile file(QString::fromStdString(path));
    if (file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)
        && file.write(bytes.data(), static_cast<qint64>(bytes.size())) == std::ssize(bytes) && file.commit())
        return {};
    return failure("Could not save %1: %2", path, file.errorString().toStdString());
}

void ByteFile::Close::operator()(gzFile_s* file) const
{
    gzclose(file);
}

Result<ByteFile> ByteFile::open(const std::string& path)
{
    UPROAR_TRY(stored, openForReading(path));
    ByteFile file;
    file.m_path = path;
    file.m_storedSize = stored->size();
    file.m_file.reset(gzopen(QFile::encodeName(stored->fileName()).constData(), "rb"));
    if (!file.m_file)
        return failure("Could not read %1: %2", path, qt_error_string().toStdString());
    return file;
}

ByteFile ByteFile::named(std::string path)
{
    ByteFile file;
    file.m_path = std::move(path);
    return file;
}

QByteArray ByteFile::read(qint64 count)
{
    if (!m_file)
        return {};
    QByteArray bytes(checkSize() ? count : 0, Qt::Uninitialized);
    bytes.truncate(std::max(0, gzread(m_file.get(), bytes.data(), static_cast<unsigned>(bytes.size()))));
    m_read += bytes.size();
    int code = Z_OK;
    gzerror(m_file.get(), &code);
    m_isCut = m_isCut || code != Z_OK;
    return bytes;
}

double ByteFile::progress() const
{
    if (!m_file)
        return 1;
    return std::min(1.0, static_cast<double>(gzoffset(m_file.get())) / static_cast<double>(m_storedSize));
}

Result<> ByteFile::checkSize(qint64 megabytes) const
{
    if (std::max(m_read, m_storedSize) > megabytes << 20)
        return failure("%1 is larger than the limit of %2 MB", m_path, megabytes);
    return {};
}

} // namespace uproar
