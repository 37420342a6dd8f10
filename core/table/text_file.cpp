#include "table/text_file.h"

#include <utility>

namespace uproar {
namespace {

/// Or the end of the text. Searching for one byte at a time is the faster by far.
std::size_t endOfLine(std::string_view text, std::size_t from)
{
    constexpr std::size_t stride = 512;
    for (; from < text.size(); from += stride) {
        const std::string_view stretch = text.substr(from, stride);
        if (const std::size_t end = std::min(stretch.find('\n'), stretch.find('\r')); end != std::string_view::npos)
            return from + end;
    }
    return text.size();
}

} // namespace

Result<TextFile> TextFile::open(const std::string& path, const std::string& encoding)
{
    UPROAR_TRY(bytes, ByteFile::open(path));
    const QByteArray opening = bytes.read();
    return start(opening, std::move(bytes), encoding);
}

Result<TextFile> TextFile::of(const QByteArray& bytes, const std::string& path, const std::string& encoding)
{
    return start(bytes, ByteFile::named(path), encoding);
}

Result<TextFile> TextFile::start(const QByteArray& opening, ByteFile bytes, const std::string& encoding)
{
    const auto marked = QStringConverter::encodingForData(opening);
    QStringDecoder decoder = marked || encoding.empty() ? QStringDecoder(marked.value_or(QStringConverter::Utf8))
                                                        : QStringDecoder(encoding.c_str());
    if (!decoder.isValid())
        return failure("\"%1\" is not the name of an encoding, such as GB18030, Shift_JIS or windows-1252",
                       excerpt(encoding));
    TextFile file(std::move(bytes), std::move(decoder));
    file.m_piece = file.decoded(opening);
    return file;
}

TextFile::TextFile(ByteFile bytes, QStringDecoder decoder)
    : m_bytes(std::move(bytes))
    , m_decoder(std::move(decoder))
{
}

std::string TextFile::decoded(const QByteArray& bytes)
{
    QString text = m_decoder(bytes);
    if (!text.isEmpty() && text.back().isHighSurrogate())
        text += m_decoder(m_bytes.read(2));
    return text.toStdString();
}

std::string TextFile::next()
{
    return std::exchange(m_piece, m_hasEnded ? std::string() : decoded(m_bytes.read()));
}

std::optional<std::string_view> TextFile::nextLine()
{
    constexpr std::size_t longestLine = 1 << 20;

    for (std::size_t searched = m_lineStart;;) {
        const std::size_t end = endOfLine(m_lines, searched);
        if (end == m_lines.size() && !m_piece.empty()) {
            m_lines = m_lines.substr(std::exchange(m_lineStart, 0), longestLine);
            searched = m_lines.size();
            m_lines += next();
        } else if (end == m_lines.size() && (end == m_lineStart || m_bytes.isCut())) {
            return std::nullopt;
        } else {
            const std::size_t start = std::exchange(m_lineStart, std::min(end + 1, m_lines.size()));
            return std::string_view(m_lines).substr(start, end - start);
        }
    }
}

Result<std::string> TextFile::rest()
{
    std::string text;
    UPROAR_CHECK(m_hasEnded ? Result<>() : m_bytes.checkSize(ByteFile::mostMegabytesHeld));
    text.reserve(m_hasEnded ? 0 : static_cast<std::size_t>(m_bytes.storedSize()));
    for (text += next(); !m_piece.empty(); text += next())
        UPROAR_CHECK(m_bytes.checkSize(ByteFile::mostMegabytesHeld));
    return text;
}

Result<std::string> TextFile::validRest()
{
    Result<std::string> text = rest();
    if (text && hasInvalidBytes())
        return failure("%1 is not UTF-8 text. Save it again as \"CSV UTF-8\"", path());
    if (text && m_bytes.isCut())
        return failure("%1 is cut short or damaged", path());
    return text;
}

std::unexpected<Error> askForEncoding(const std::string& path)
{
    return unanswered(Question::Topic::encoding, message("%1 is not UTF-8 text, and does not say what it is", path),
                      "--encoding with its name, such as GB18030, Shift_JIS or windows-1252");
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view noBreakSpace = "\u00A0";
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        text = QByteArrayView(text).trimmed();
        if (text.starts_with(noBreakSpace))
            text.remove_prefix(noBreakSpace.size());
        if (text.ends_with(noBreakSpace))
            text.remove_suffix(noBreakSpace.size());
    }
    return text;
}

} // namespace uproar
