#include "chat/chat_tail.h"

#include "chat/recognition.h"

#include <QFileInfo>

namespace uproar {
namespace {

constexpr qsizetype pieceBytes = 1 << 20;
constexpr qsizetype longestItem = 4 << 20;

enum class Layout { lines, rows, elements, array, whole };

Layout layoutOf(const Recognised& recognised, const QByteArray& opening)
{
    const std::string& format = recognised.format;
    const bool isPacked = opening.startsWith("\x1f\x8b");
    if (isPacked
        || QStringConverter::encodingForData(opening).value_or(QStringConverter::Utf8) != QStringConverter::Utf8)
        return Layout::whole;
    if (format == "bili-xml")
        return Layout::elements;
    if (format == "csv")
        return Layout::rows;
    if (format == "chatdl-json" && recognised.list == "[]")
        return Layout::array;
    const bool isJsonLines = (format == "ytdlp" || format == "chatdl-json") && recognised.list.empty();
    return isJsonLines || format == "twitch-irc" || format == "twitch-text" ? Layout::lines : Layout::whole;
}

/// chat-downloader rewrites the closing bracket with each item, so this stops before it.
qsizetype endOfObjects(QByteArrayView bytes)
{
    qsizetype end = 0;
    int depth = 0;
    bool isQuoted = false;
    for (qsizetype at = 0; at < bytes.size(); ++at) {
        if (bytes[at] == '\\')
            ++at;
        else if (bytes[at] == '"')
            isQuoted = !isQuoted;
        else if (!isQuoted && bytes[at] == '{')
            ++depth;
        else if (!isQuoted && bytes[at] == '}' && --depth == 0)
            end = at + 1;
    }
    return end;
}

/// A cell that opens with a quote may hold line breaks.
qsizetype endOfRows(QByteArrayView bytes)
{
    qsizetype end = 0;
    bool isQuoted = false;
    for (qsizetype at = 0; at < bytes.size(); ++at) {
        if (bytes[at] == '"')
            isQuoted = !isQuoted && (at == 0 || std::string_view(",;\t|\n\"").contains(bytes[at - 1]));
        else if (!isQuoted && (bytes[at] == '\n' || bytes[at] == '\r'))
            end = at + 1;
    }
    return end;
}

/// How many of the bytes, which start between two items, are complete items.
qsizetype wholeItemsIn(QByteArrayView bytes, Layout layout)
{
    const auto after = [&](QByteArrayView ending) {
        const qsizetype at = bytes.lastIndexOf(ending);
        return at < 0 ? 0 : at + ending.size();
    };
    if (layout == Layout::elements)
        return after("</d>");
    if (layout == Layout::array)
        return endOfObjects(bytes);
    return layout == Layout::rows ? endOfRows(bytes) : std::max(after("\n"), after("\r"));
}

bool isSameItem(const auto& a, const auto& b)
{
    return a == b;
}

/// A later reading of a file may know that a comment was removed, or that its sender is a placeholder.
bool isSameItem(const Comment& a, const Comment& b)
{
    return a.time == b.time && a.text == b.text && (a.sender == b.sender || a.sender.empty() || b.sender.empty());
}

/// Both are sorted, with their ties in the same order.
void remove(auto& items, const auto& known)
{
    auto next = known.begin();
    std::erase_if(items, [&](const auto& item) {
        next = std::find_if(next, known.end(), [&](const auto& old) { return old.time >= item.time; });
        const bool isKnown = next != known.end() && isSameItem(*next, item);
        next += isKnown ? 1 : 0;
        return isKnown;
    });
}

/// Puts a later reading of a file on the clock of an earlier one, which differs if a comment is older than the first.
void putOnClock(Chat& chat, const Chat& earlier)
{
    if (earlier.origin.isWallClock && chat.origin.zero && earlier.origin.zero)
        chat.shift(*chat.origin.zero - *earlier.origin.zero);
    chat.origin = earlier.comments.empty() ? chat.origin : earlier.origin;
}

Chat without(Chat chat, const Chat& known)
{
    remove(chat.comments, known.comments);
    remove(chat.events, known.events);
    remove(chat.removals, known.removals);
    return chat;
}

} // namespace

/// Every piece is read behind the file's head, which runs up to its first comments. That tells the reader the columns,
/// the dialect and time zero, and its items are then taken out again.
struct ChatTail::State {
    [[nodiscard]] Result<Chat> read(const QByteArray& piece)
    {
        UPROAR_TRY(text, TextFile::of(head + piece, path, answers.encoding));
        ChatBuilder builder(text.bytes(), recognised.format, {}, &seen);
        UPROAR_CHECK(recognised.read({text, answers, recognised.list}, builder));
        pieceItems = builder.seen();
        return builder.finish();
    }

    /// Waits for a comment, since an opening without one may be of any format.
    [[nodiscard]] Result<Chat> start(const QByteArray& opening, bool isOver)
    {
        const Result<TextFile> text = TextFile::open(path, answers.encoding);
        recognised = text ? recognise(*text) : Recognised();
        const bool hasSeenEnough = isOver || opening.size() >= ByteFile::pieceBytes;
        if (recognised.read == nullptr)
            return hasSeenEnough || opening.count('\n') > 20 || recognised.kind == FileKind::binary ? readWhole()
                                                                                                    : Chat();
        const Layout found = layoutOf(recognised, opening);
        if (found == Layout::whole)
            return layout = found, readWhole();
        // A table's unit of time is told from its values, so its head takes many rows if there are any.
        for (qsizetype most = found == Layout::rows ? 65'536 : 1024;; most *= 2) {
            const QByteArray candidate = opening.left(wholeItemsIn(opening.left(most), found));
            Result<Chat> chat = read(candidate);
            if (chat && !chat->comments.empty()) {
                layout = found;
                offset = candidate.size();
                head = candidate;
                headChat = *chat;
                headItems = pieceItems;
                isBehind = true;
                return chat;
            }
            if (most >= opening.size())
                return hasSeenEnough || (!chat && chat.error().question && candidate.count('\n') > 20) ? readWhole()
                                                                                                       : Chat();
        }
    }

    [[nodiscard]] Result<Chat> readWhole()
    {
        UPROAR_TRY(chat, readChat(path, answers));
        layout = Layout::whole;
        putOnClock(chat, headChat);
        return without(chat, std::exchange(headChat, chat));
    }

    [[nodiscard]] Result<Chat> readOn(const QByteArray& bytes, bool isOver)
    {
        qsizetype length = wholeItemsIn(QByteArrayView(bytes).first(std::min(bytes.size(), pieceBytes)), *layout);
        if (length == 0)
            length = wholeItemsIn(bytes, *layout);
        if (length == 0 && (isOver || bytes.size() >= longestItem))
            length = bytes.size();
        isBehind = length > 0 && (bytes.size() > pieceBytes || (isOver && length < bytes.size()));
        if (length == 0)
            return Chat();
        offset += length;
        UPROAR_TRY(chat, read(bytes.first(length)));
        seen.add(pieceItems.subtract(headItems));
        putOnClock(chat, headChat);
        return without(std::move(chat), headChat);
    }

    std::string path;
    ChatAnswers answers;
    QFile file;
    qint64 sizeSeen = 0;
    qint64 offset = 0;
    bool isBehind = false;
    Recognised recognised;
    std::optional<Layout> layout;
    QByteArray head;
    Chat headChat; // of a file that is read whole, its last reading
    QSet<std::size_t> headItems;
    QSet<std::size_t> pieceItems;
    SeenItems seen;
};

ChatTail::ChatTail(std::string path, ChatAnswers answers)
    : m_state(std::make_unique<State>(std::move(path), std::move(answers)))
{
    m_state->file.setFileName(QString::fromStdString(m_state->path));
}

ChatTail::ChatTail(ChatTail&&) noexcept = default;
ChatTail& ChatTail::operator=(ChatTail&&) noexcept = default;
ChatTail::~ChatTail() = default;

Result<Chat> ChatTail::next(bool isOver)
{
    State& state = *m_state;
    QFile& file = state.file; // kept open, since yt-dlp renames it at the end
    if (!file.isOpen() && !file.exists())
        return Chat();
    if (!file.isOpen() && (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)))
        return failure("Could not read %1: it is not a file, or may not be read", state.path);
    const qint64 size = file.size();
    const bool hasChanged = std::exchange(state.sizeSeen, size) != size;
    if (size == 0 || !(std::exchange(state.isBehind, false) || hasChanged || isOver))
        return Chat();
    if (state.layout == Layout::whole)
        return hasChanged ? state.readWhole() : Chat();
    file.seek(state.offset);
    const QByteArray bytes = file.read(std::clamp<qint64>(size - state.offset, 0, longestItem));
    return state.layout ? state.readOn(bytes, isOver) : state.start(bytes, isOver);
}

bool ChatTail::isBehind() const
{
    return m_state->isBehind;
}

bool ChatTail::isReplaced() const
{
    return m_state->layout != Layout::whole && isReplacedAfter(m_state->file, m_state->offset);
}

} // namespace uproar
