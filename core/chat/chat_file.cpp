#include "chat/chat_file.h"

#include "base/chat_end.h"
#include "base/moderation.h"
#include "chat/placeholder_senders.h"
#include "chat/recognition.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

/// In the encoding that the user has named, or else that an XML file declares and uses.
Result<TextFile> openChat(const std::string& path, const ChatAnswers& answers)
{
    static const QRegularExpression declaration(uR"(^\s*<\?xml[^>]*encoding=["']([\w-]+))"_s);
    UPROAR_TRY(file, TextFile::open(path, answers.encoding));
    const QString declared = declaration.match(QString::fromUtf8(file.peek().substr(0, 100))).captured(1);
    if (answers.encoding.empty() && file.hasInvalidBytes() && !declared.startsWith(u"utf", Qt::CaseInsensitive)
        && QStringDecoder(declared).isValid())
        return TextFile::open(path, declared.toStdString());
    return std::move(file);
}

/// A recorder may leave a few broken characters. A table is saved by a spreadsheet, which leaves none.
bool isInAnotherEncoding(const Chat& chat)
{
    const auto garbled
        = std::ranges::count_if(chat.comments, [](const Comment& comment) { return comment.text.contains("\uFFFD"); });
    return chat.format.ends_with("csv") || (garbled > 2 && 20 * garbled > std::ssize(chat.comments));
}

Result<Chat> read(TextFile& file, const ChatAnswers& answers, const Job& job)
{
    const std::string& path = file.path();
    UPROAR_CHECK(file.bytes().checkSize());
    if (trimmed(file.peek()).empty())
        return failure(file.bytes().isCut() ? "%1 is cut short before its first comment" : "%1 is empty", path);
    const Recognised recognised = recognise(file);
    const bool isText = recognised.format != "bili-protobuf";
    if (recognised.kind == FileKind::binary)
        return failure(
            "%1 is not a chat file: it does not hold text. If it is UTF-16 without a byte order mark, save it as UTF-8",
            path);
    if (recognised.kind == FileKind::unnamedTable && file.hasInvalidBytes() && answers.encoding.empty())
        return askForEncoding(path);
    if (recognised.read == nullptr)
        return failure("%1 is not a chat file that Uproar reads: it has no timed comments in any of the formats of "
                       "Bilibili, Twitch, YouTube, Niconico or DPlayer, and is no table with a time and a text",
                       path);

    ChatBuilder builder(file.bytes(), recognised.format, job);
    UPROAR_CHECK(recognised.read({file, answers, recognised.list}, builder));
    UPROAR_CHECK(file.bytes().checkSize());
    if (file.bytes().isCut())
        builder.warnOfCut();
    UPROAR_TRY(chat, builder.finish());
    applyRemovals(chat.comments, chat.removals);
    clearDominantSender(chat.comments);
    if (const ChatEndFinder finder(chat.comments); finder.countStrays() > 0)
        chat.warnings.push_back(
            message("%1 ends at %2. Stray comments after that, which do not lengthen the recording: %3", path,
                    clockText(finder.findEnd()), finder.countStrays()));
    chat.isAnswered = recognised.format == "csv" || recognised.format == "twitch-text" ? answers != ChatAnswers()
                                                                                       : !answers.encoding.empty();
    if (isText && file.hasInvalidBytes()) {
        if (answers.encoding.empty() && isInAnotherEncoding(chat))
            return askForEncoding(path);
        chat.warnings.push_back(message("%1 holds bytes that are not %2. They are shown as \uFFFD", path,
                                        answers.encoding.empty() ? "UTF-8" : answers.encoding));
    }
    return std::move(chat);
}

} // namespace

Result<FileKind> kindOfFile(const std::string& path)
{
    return TextFile::open(path).transform([](const TextFile& file) { return recognise(file).kind; });
}

Result<Chat> readChat(const std::string& path, const ChatAnswers& answers, const Job& job)
{
    UPROAR_TRY(file, openChat(path, answers));
    return read(file, answers, job);
}

ChatPreview previewChat(const std::string& path, const ChatAnswers& answers)
{
    Result<TextFile> file = openChat(path, answers);
    if (!file)
        return {std::unexpected(file.error())};
    file->keepOpening();
    TableOpening table = recognise(*file).format == "csv" ? openingOfTable(file->peek(), answers) : TableOpening();
    return {read(*file, answers, {}), std::move(table)};
}

} // namespace uproar
