#pragma once

#include "chat/chat_file.h"
#include "tests/support/support.h"

namespace uproar {

/// An invented file in each format, named after it.
inline QStringList sampleFormats()
{
    return QDir(QStringLiteral(UPROAR_TESTS "/core/chat/samples")).entryList(QDir::Files);
}

inline QByteArray sampleOf(const QString& format)
{
    return contentsOf(UPROAR_TESTS "/core/chat/samples/" + format.toStdString());
}

inline Result<Chat> chatIn(QByteArrayView bytes, const ChatAnswers& answers = {})
{
    static const Scratch scratch;
    return readChat(scratch.write("chat", bytes), answers);
}

/// Turns single quotes into double ones, which moc cannot read in a raw string.
inline QByteArray doubleQuoted(QByteArray text)
{
    return text.replace('\'', '"');
}

inline std::string warningsOf(const Chat& chat)
{
    std::string all;
    for (const Message& warning : chat.warnings)
        all += warning.text() + '\n';
    return all;
}

/// By the real gzip.
inline QByteArray gzipped(const QByteArray& bytes)
{
    QProcess gzip;
    gzip.start(u"gzip"_s, {u"-1"_s});
    gzip.write(bytes);
    gzip.closeWriteChannel();
    gzip.waitForFinished();
    return gzip.readAllStandardOutput();
}

} // namespace uproar
