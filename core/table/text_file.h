#pragma once

#include "table/byte_file.h"

#include <QStringDecoder>

namespace uproar {

/// A text file, gzipped or not, read piece by piece as UTF-8.
class TextFile {
public:
    /// Unless the encoding is named, it is UTF-8, or UTF-16 or UTF-32 with a byte order mark.
    [[nodiscard]] static Result<TextFile> open(const std::string& path, const std::string& encoding = {});
    /// The same for some bytes of the file at `path`.
    [[nodiscard]] static Result<TextFile> of(const QByteArray& bytes, const std::string& path,
                                             const std::string& encoding = {});

    [[nodiscard]] const std::string& path() const { return m_bytes.path(); }
    [[nodiscard]] const ByteFile& bytes() const { return m_bytes; }
    /// The piece that `next` will give.
    [[nodiscard]] std::string_view peek() const { return m_piece; }
    /// Empty at the end.
    [[nodiscard]] std::string next();
    /// Makes the file end with that piece.
    void keepOpening() { m_hasEnded = true; }
    /// In place of `next`: a line without its end, cut to about a megabyte. It is valid until the next call.
    [[nodiscard]] std::optional<std::string_view> nextLine();
    /// All that is left, if the file is small enough to be held.
    [[nodiscard]] Result<std::string> rest();
    /// Whether any bytes so far were not valid text. They come out as U+FFFD.
    [[nodiscard]] bool hasInvalidBytes() const { return m_decoder.hasError(); }
    /// `rest`, for formats that do not state their encoding, and of which nothing may be missing.
    [[nodiscard]] Result<std::string> validRest();

private:
    TextFile(ByteFile bytes, QStringDecoder decoder);
    [[nodiscard]] static Result<TextFile> start(const QByteArray& opening, ByteFile bytes, const std::string& encoding);
    [[nodiscard]] std::string decoded(const QByteArray& bytes);

    ByteFile m_bytes;
    QStringDecoder m_decoder;
    std::string m_piece;
    bool m_hasEnded = false;
    std::string m_lines;
    std::size_t m_lineStart = 0;
};

/// Without white space at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// For a file that has invalid bytes, where the user can name its encoding.
[[nodiscard]] std::unexpected<Error> askForEncoding(const std::string& path);

} // namespace uproar
