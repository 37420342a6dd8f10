#include "chat/json_records.h"

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

namespace uproar {
namespace {

constexpr std::size_t deepest = 64;
constexpr std::size_t longestKey = 128;
constexpr std::size_t longestValueMegabytes = 64;
constexpr unsigned flags = rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseTrailingCommasFlag
    | rapidjson::kParseCommentsFlag | rapidjson::kParseNanAndInfFlag | rapidjson::kParseStopWhenDoneFlag;

// NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method): RapidJSON names these

/// The file's text. In JSON Lines it ends with each line, so that a cut line cannot swallow the next.
class Stream {
public:
    using Ch = char;

    Stream(TextFile& file, bool byLines)
        : m_file(file)
        , m_byLines(byLines)
    {
        if (!byLines)
            refill();
    }

    [[nodiscard]] char Peek() const { return *m_at; } // the terminating zero at the end
    [[nodiscard]] std::size_t Tell() const { return m_before + static_cast<std::size_t>(m_at - m_piece.data()); }
    char Take()
    {
        const char byte = *m_at;
        if (hasEnded())
            return byte;
        ++m_at;
        if (hasEnded() && !m_byLines)
            refill();
        return byte;
    }

    // Required of every stream, but called only when parsing in place.
    static char* PutBegin() { return nullptr; }
    static void Put(char) {}
    static std::size_t PutEnd(char*) { return 0; }

    [[nodiscard]] bool hasEnded() const { return m_at == m_end; }
    /// The parser holds each value whole, so the stream ends where one goes on for too long.
    void noteValue() { m_pending = 0; }
    [[nodiscard]] bool isOverlong() const { return m_pending > longestValueMegabytes << 20; }

    bool nextLine()
    {
        const std::optional<std::string_view> line = m_byLines ? m_file.nextLine() : std::nullopt;
        setPiece(std::string(line.value_or("")));
        return line.has_value();
    }

    /// To the next `opener` that starts a line or follows a comma.
    void skipTo(char opener)
    {
        for (bool mayStart = false; !hasEnded() && (!mayStart || Peek() != opener); noteValue()) {
            const char byte = Take();
            mayStart = byte == ',' || byte == '\n' || (mayStart && (byte == ' ' || byte == '\t' || byte == '\r'));
        }
    }

private:
    void refill()
    {
        m_pending += m_piece.size();
        setPiece(isOverlong() ? std::string() : m_file.next());
    }
    void setPiece(std::string piece)
    {
        m_before += std::exchange(m_piece, std::move(piece)).size();
        m_at = m_piece.data();
        m_end = m_at + m_piece.size();
    }

    TextFile& m_file;
    bool m_byLines;
    std::string m_piece;
    const char* m_at = m_piece.data();
    const char* m_end = m_at;
    std::size_t m_before = 0;
    std::size_t m_pending = 0;
};

/// Keeps the path, and tells `Listener` of each key, value and end. Any of those may return false to stop.
template <class Listener>
class Paths : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Paths<Listener>> {
public:
    Paths(Listener& listener, std::string_view path)
        : m_listener(listener)
        , m_path(path)
    {
    }

    bool String(const char* text, rapidjson::SizeType length, bool)
    {
        return m_listener.onValue(m_path, {text, length});
    }
    bool Key(const char* text, rapidjson::SizeType length, bool)
    {
        m_path.resize(m_parents.back());
        if (!m_path.empty())
            m_path += '.';
        return m_listener.onPath(m_path.append(text, std::min<std::size_t>(length, longestKey)));
    }
    bool StartObject()
    {
        m_parents.push_back(m_path.size());
        return !isTooDeep();
    }
    bool StartArray() { return StartObject() && m_listener.onPath(m_path += "[]"); }
    bool EndObject(rapidjson::SizeType) { return leave(true); }
    bool EndArray(rapidjson::SizeType) { return leave(false); }

    [[nodiscard]] bool isTooDeep() const { return m_parents.size() > deepest; }

private:
    bool leave(bool isObject)
    {
        m_path.resize(m_parents.back());
        m_parents.pop_back();
        return m_listener.onEnd(m_path, isObject);
    }

    Listener& m_listener;
    std::string m_path;
    std::vector<std::size_t> m_parents; // the path's length outside each open container
};

// NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

struct RecordListener {
    /// The rest of a path that lies in a record.
    [[nodiscard]] std::optional<std::string_view> fieldIn(std::string_view path) const
    {
        if (!path.starts_with(list))
            return std::nullopt;
        path.remove_prefix(list.size());
        return path.starts_with('.') ? path.substr(1) : path;
    }

    bool onPath(std::string_view /*path*/) const { return stream.noteValue(), true; }
    bool onValue(std::string_view path, std::string_view value) const
    {
        stream.noteValue();
        const std::optional<std::string_view> field = fieldIn(path);
        if (field)
            visitor.onField(*field, value);
        else if (visitor.onOtherValue)
            visitor.onOtherValue(path, value);
        return path != list || onEnd(path, false);
    }
    bool onEnd(std::string_view path, bool isObject) const
    {
        if (path == list) {
            visitor.onRecordEnd(true);
            return !chat.mustStop();
        }
        if (const auto field = isObject && visitor.onObjectEnd ? fieldIn(path) : std::nullopt)
            visitor.onObjectEnd(*field);
        return true;
    }

    std::string_view list;
    const RecordVisitor& visitor;
    const ChatBuilder& chat;
    Stream& stream;
};

struct PathListener {
    bool onPath(const std::string& path)
    {
        if (!std::ranges::contains(paths, path))
            paths.push_back(path);
        return paths.size() < 300;
    }
    static bool onValue(std::string_view /*path*/, std::string_view /*value*/) { return true; }
    static bool onEnd(std::string_view /*path*/, bool /*isObject*/) { return true; }

    std::vector<std::string> paths;
};

/// Each line is a record, unless someone has indented them.
bool hasRecordOnEachLine(const Reading& reading)
{
    const std::string_view opening = trimmed(reading.file.peek());
    return reading.list.empty()
        && (trimmed(opening.substr(0, opening.find('\n'))).ends_with('}') || opening.starts_with("{\""));
}

char openerOf(std::string_view list)
{
    if (list == "messages[]")
        return '"';
    return list == "data[]" ? '[' : '{';
}

} // namespace

Result<> walkRecords(const Reading& reading, ChatBuilder& chat, const RecordVisitor& visitor)
{
    const bool byLines = hasRecordOnEachLine(reading);
    Stream stream(reading.file, byLines);
    RecordListener listener{reading.list, visitor, chat, stream};
    rapidjson::Reader reader;
    std::string_view root; // after a fault, the values that follow are taken for elements of the list
    std::size_t faults = 0;
    bool endsInFault = false;
    while (!chat.mustStop()) {
        rapidjson::SkipWhitespace(stream);
        if (stream.hasEnded() && stream.nextLine())
            continue;
        if (stream.hasEnded())
            break;
        Paths handler(listener, root);
        endsInFault = reader.Parse<flags>(stream, handler).IsError();
        if (handler.isTooDeep())
            return failure("%1 is nested deeper than the limit of %2 levels", chat.path(), deepest);
        if (endsInFault) {
            ++faults;
            visitor.onRecordEnd(false);
            root = reading.list.substr(0, reading.list.rfind("[]") + (reading.list.contains("[]") ? 2 : 0));
            endsInFault = stream.hasEnded();
        }
        if (faults > 0) // the parser may not have moved at all
            stream.skipTo(openerOf(reading.list));
    }
    if (stream.isOverlong())
        return failure("%1 holds a value that is longer than the limit of %2 MB", chat.path(), longestValueMegabytes);
    if (endsInFault)
        chat.warnOfCut();
    const std::size_t inside = faults - std::size_t{endsInFault};
    if (inside > 0)
        chat.warn(message("%1 is damaged. The entries at its faults were skipped: %2", chat.path(), inside));
    return {};
}

std::vector<std::string> pathsIn(std::string_view json)
{
    PathListener listener;
    // The first of several lines may be damaged, or say nothing.
    for (int line = 0; line < 4 && !json.empty(); ++line) {
        rapidjson::MemoryStream stream(json.data(), json.size());
        Paths handler(listener, {});
        rapidjson::Reader().Parse<flags>(stream, handler);
        json.remove_prefix(std::min(json.find("\n{", 1), json.size()));
    }
    return std::move(listener.paths);
}

} // namespace uproar
