#include "base/chat_end.h"
#include "chat/chat_file.h"
#include "table/byte_file.h"
#include "workflow/joining.h"
#include "workflow/paths.h"
#include "workflow/sources.h"

#include <openssl/evp.h>

#include <future>
#include <ranges>
#include <thread>

namespace uproar {
namespace {

constexpr std::array answerFields{&ChatAnswers::timeColumn, &ChatAnswers::textColumn,  &ChatAnswers::senderColumn,
                                  &ChatAnswers::timeUnit,   &ChatAnswers::decimalMark, &ChatAnswers::encoding};

/// Each after a question mark.
std::string textOf(const ChatAnswers& answers)
{
    std::string text;
    for (const auto field : answerFields)
        text += '?' + QByteArray::fromStdString(answers.*field).toPercentEncoding().toStdString();
    return text;
}

ChatAnswers answersIn(const std::string& fingerprint)
{
    ChatAnswers answers;
    for (const auto& [field, text] :
         std::views::zip(answerFields, QByteArray::fromStdString(fingerprint).split('?').mid(1)))
        answers.*field = text.percentDecoded().toStdString();
    return answers;
}

/// SHA-256. Qt's own does not use the processor's instructions for it, and would take longer than the parser.
std::string digestOf(QFile& file, const std::stop_token& stop)
{
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> hash(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    if (!hash || EVP_DigestInit(hash.get(), EVP_sha256()) != 1)
        throw std::bad_alloc();
    for (QByteArray piece; !stop.stop_requested() && !(piece = file.read(ByteFile::pieceBytes)).isEmpty();)
        EVP_DigestUpdate(hash.get(), piece.constData(), static_cast<std::size_t>(piece.size()));
    std::array<unsigned char, 32> digest{};
    EVP_DigestFinal(hash.get(), digest.data(), nullptr);
    return QByteArrayView(digest).toByteArray().toHex().toStdString();
}

/// Returns whether that tells `used` anything new.
bool takeAnswer(Question::Topic topic, const ChatAnswers& given, ChatAnswers& used)
{
    using enum Question::Topic;
    constexpr std::array topics{columns, columns, columns, timeUnit, decimalMark, encoding};
    const ChatAnswers before = used;
    for (const auto& [field, about] : std::views::zip(answerFields, topics))
        used.*field = about == topic ? given.*field : used.*field;
    return used != before;
}

} // namespace

Result<ChatSource> examineChatFile(const std::string& path, const ChatAnswers& answers, const Job& job,
                                   Answering answering)
{
    UPROAR_TRY(file, openForReading(path));
    std::packaged_task<std::string(std::stop_token)> hashing(std::bind_front(digestOf, std::ref(*file)));
    std::future<std::string> digest = hashing.get_future();
    const std::jthread beside(std::move(hashing)); // which stops if the reading fails
    ChatAnswers used = answering == Answering::always ? answers : ChatAnswers();
    Result<Chat> read = readChat(path, used, job);
    while (!read && read.error().question && takeAnswer(read.error().question->topic, answers, used))
        read = readChat(path, used, job);
    UPROAR_TRY(chat, std::move(read));
    const MediaTime end = ChatEndFinder(chat.comments).findEnd();
    return ChatSource{{absolutePathOf(path), "chat:" + digest.get() + (chat.isAnswered ? textOf(used) : ""), end},
                      std::move(chat)};
}

Result<std::string> chatFingerprint(const std::string& path)
{
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly))
        return failure("Could not read %1: %2", path, file.errorString().toStdString());
    return "chat:" + digestOf(file, {});
}

ChatPreview previewChatFile(const std::string& path, const ChatAnswers& answers)
{
    return previewChat(path, answers);
}

bool isSameChatFile(const SourceFile& a, const SourceFile& b)
{
    return a.exists()
        && a.fingerprint.substr(0, a.fingerprint.find('?')) == b.fingerprint.substr(0, b.fingerprint.find('?'));
}

void placePart(ChatSource& whole, ChatSource next, MediaTime start)
{
    std::vector<FilePart> parts = whole.file.files();
    const auto following = insertPart(parts, {next.file.path, next.file.fingerprint, start});
    const bool isFirst = parts.front().start == start;
    const TimeSpan room{isFirst ? MediaTime::min() : start,
                        following == parts.end() ? MediaTime::max() : following->start};
    const auto splice = [&](auto& items, auto& more) {
        for (auto& item : more)
            item.time += start;
        const auto isInside = [&](const auto& item) { return room.contains(item.time); };
        const std::size_t dropped = std::erase_if(items, isInside) + std::erase_if(more, std::not_fn(isInside));
        if (items.empty()) // without a second list of them all
            items.swap(more);
        else
            items.insert_range(std::ranges::find_if(items, [&](const auto& item) { return item.time >= room.end; }),
                               std::views::as_rvalue(more));
        return dropped;
    };
    splice(whole.chat.events, next.chat.events);
    if (const std::size_t dropped = splice(whole.chat.comments, next.chat.comments);
        dropped > 0 && parts.size() > whole.file.files().size())
        whole.chat.warnings.push_back(
            message("%1 overlaps the chat of another part. Comments left out, so that no time counts twice: %2",
                    next.file.path, dropped));
    whole.chat.warnings.append_range(next.chat.warnings);
    if (isFirst) {
        whole.chat.format = next.chat.format;
        whole.chat.origin = next.chat.origin;
        whole.chat.origin.zero = next.chat.origin.zero.transform([&](WallTime zero) { return zero - start; });
    }

    whole.file.end = ChatEndFinder(whole.chat.comments).findEnd();
    if (parts.size() == 1 && start == MediaTime{})
        whole.file = next.file;
    else
        setParts(whole.file, std::move(parts));
}

Result<Chat> readAgain(const SourceFile& chat)
{
    ChatSource whole;
    for (const FilePart& file : chat.files()) {
        UPROAR_TRY(source, examineChatFile(file.path, answersIn(file.fingerprint)));
        if (source.file.fingerprint != file.fingerprint)
            return failure("%1 has changed", file.path);
        placePart(whole, std::move(source), file.start);
    }
    return std::move(whole.chat);
}

} // namespace uproar
