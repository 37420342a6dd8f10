#include "store/database_file.h"

#include <QFile>

#include <sqlite3.h>

#include <algorithm>

namespace uproar {

DatabaseFile::DatabaseFile(const SQLite::Database& connection)
    : m_path(QString::fromUtf8(sqlite3_db_filename(connection.getHandle(), "main")))
{
    sqlite3_file_control(connection.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&m_file));
}

std::int64_t DatabaseFile::size() const
{
    sqlite3_int64 byteCount = 0;
    m_file->pMethods->xFileSize(m_file, &byteCount);
    return byteCount;
}

QByteArray DatabaseFile::read(std::int64_t offset, int byteCount) const
{
    QByteArray bytes(byteCount, Qt::Uninitialized);
    return m_file->pMethods->xRead(m_file, bytes.data(), byteCount, offset) == SQLITE_OK ? bytes : QByteArray();
}

bool DatabaseFile::usesRollbackJournal() const
{
    constexpr int writeVersionOffset = 18;
    return read(writeVersionOffset, 1) == "\x01";
}

Result<> DatabaseFile::copyTo(const QString& destination) const
{
    constexpr std::int64_t chunkSize = 1 << 16; // SQLite's largest page
    QFile copy(destination);
    bool isWritten = copy.open(QIODevice::WriteOnly);
    for (std::int64_t offset = 0, end = size(); isWritten && offset < end; offset += chunkSize) {
        const QByteArray chunk = read(offset, static_cast<int>(std::min(chunkSize, end - offset)));
        if (chunk.isEmpty())
            return failure("Could not read %1: %2", m_path.toStdString(), sqlite3_errstr(SQLITE_IOERR));
        isWritten = copy.write(chunk) == chunk.size();
    }
    if (isWritten && copy.flush())
        return {};
    return failure("Could not save %1: %2", destination.toStdString(), copy.errorString().toStdString());
}

int DatabaseFile::tryLock(int level) const
{
    return m_file->pMethods->xLock(m_file, level);
}

void DatabaseFile::unlock() const
{
    m_file->pMethods->xUnlock(m_file, SQLITE_LOCK_NONE);
}

} // namespace uproar
