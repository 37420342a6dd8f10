#pragma once

// Private to this module.

#include "base/message.h"

#include <QByteArray>
#include <QString>
#include <SQLiteCpp/Database.h>

#include <cstdint>

struct sqlite3_file; // NOLINT(readability-identifier-naming): SQLite's own name

namespace uproar {

/// The bytes and locks of a connection's main file, through SQLite's own descriptor. Closing any other descriptor of
/// the file would release every lock that this process holds on it. The connection must outlive this object.
class DatabaseFile {
public:
    explicit DatabaseFile(const SQLite::Database& connection);

    /// Absolute, with symbolic links resolved. SQLite names its logs after this path.
    [[nodiscard]] const QString& path() const { return m_path; }
    [[nodiscard]] std::int64_t size() const;
    /// Returns an empty array unless all `byteCount` bytes can be read.
    [[nodiscard]] QByteArray read(std::int64_t offset, int byteCount) const;
    /// Returns whether the header selects a rollback journal, as opposed to a write-ahead log.
    [[nodiscard]] bool usesRollbackJournal() const;
    [[nodiscard]] Result<> copyTo(const QString& destination) const;

    /// Raises the lock to `level`, one of SQLITE_LOCK_*, without waiting, and returns SQLite's result code. Only for a
    /// connection that has not run a statement yet.
    [[nodiscard]] int tryLock(int level) const;
    void unlock() const;

private:
    sqlite3_file* m_file = nullptr;
    QString m_path;
};

} // namespace uproar
