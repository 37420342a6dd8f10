#pragma once

#include "base/message.h"

#include <QFile>

#include <memory>

struct gzFile_s; // NOLINT(readability-identifier-naming): zlib's

namespace uproar {

/// Opens a regular file that holds something, or says which of those it is not.
[[nodiscard]] Result<std::unique_ptr<QFile>> openForReading(const std::string& path);

/// Whether an open file has become shorter than the `read` bytes, or another has taken its name.
[[nodiscard]] bool isReplacedAfter(const QFile& file, qint64 read);

/// After a failure or a crash, an existing file at `path` still has its old content.
[[nodiscard]] Result<> writeFile(const std::string& path, std::string_view bytes);

/// A file's bytes, unpacked if it is gzipped.
class ByteFile {
public:
    static constexpr qint64 pieceBytes = 1 << 18;
    /// For a file that is held in memory, and for one that is streamed.
    static constexpr qint64 mostMegabytesHeld = 512;
    static constexpr qint64 mostMegabytes = 8192;

    [[nodiscard]] static Result<ByteFile> open(const std::string& path);
    /// Stands for a file of that name whose bytes are at hand, and so gives none.
    [[nodiscard]] static ByteFile named(std::string path);

    [[nodiscard]] const std::string& path() const { return m_path; }
    /// Empty at the end, and past the limit.
    [[nodiscard]] QByteArray read(qint64 count = pieceBytes);
    /// The share of the file that has been read.
    [[nodiscard]] double progress() const;
    /// Fails once the file is known to be larger than that.
    [[nodiscard]] Result<> checkSize(qint64 megabytes = mostMegabytes) const;
    /// Whether reading has stopped early, as in a gzipped file that is cut or damaged.
    [[nodiscard]] bool isCut() const { return m_isCut; }
    [[nodiscard]] qint64 storedSize() const { return m_storedSize; }

private:
    struct Close {
        void operator()(gzFile_s* file) const;
    };

    std::string m_path;
    std::unique_ptr<gzFile_s, Close> m_file;
    qint64 m_storedSize = 0;
    qint64 m_read = 0;
    bool m_isCut = false;
};

} // namespace uproar
