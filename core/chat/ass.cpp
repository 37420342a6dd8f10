// Subtitles that danmaku2ass, DanmakuFactory and their kin have made from comments. They keep no senders.

#include "chat/fields.h"
#include "chat/readers.h"
#include "table/time_text.h"

#include <QRegularExpression>

#include <array>
#include <charconv>
#include <unordered_set>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

constexpr std::size_t none = std::string_view::npos;

struct Dialogue {
    std::string_view start;
    std::string_view end;
    std::string_view style;
    std::string tags; // all that stood in braces
    std::string text;
};

void splitText(std::string_view source, Dialogue& dialogue)
{
    constexpr std::string_view zeroWidthSpace = "\u200B"; // guards a backslash, and spaces at the edges
    const std::size_t lastBrace = source.rfind('}');
    for (std::size_t at = 0; at < source.size(); ++at) {
        const char next = at + 1 < source.size() ? source[at + 1] : '\0';
        if (source[at] == '{' && next == '\\' && lastBrace != none && at < lastBrace) {
            const std::size_t closing = source.find('}', at);
            dialogue.tags += source.substr(at, closing - at);
            at = closing;
        } else if (constexpr std::string_view escapes = "Nnh{}"; source[at] == '\\' && escapes.contains(next)) {
            dialogue.text += "\n\n {}"[escapes.find(source[++at])];
        } else if (source.substr(at).starts_with(zeroWidthSpace)) {
            at += zeroWidthSpace.size() - 1;
        } else {
            dialogue.text += source[at];
        }
    }
}

/// Of "Layer,Start,End,Style,Name,MarginL,MarginR,MarginV,Effect,Text".
std::optional<Dialogue> parseDialogue(std::string_view line)
{
    std::array<std::string_view, 9> fields;
    for (std::string_view& field : fields) {
        const std::size_t comma = line.find(',');
        if (comma == none)
            return std::nullopt;
        field = trimmed(line.substr(0, comma));
        line.remove_prefix(comma + 1);
    }
    if (line.starts_with("{\\") && !line.contains('}'))
        return std::nullopt;
    Dialogue dialogue{fields[1], fields[2], fields[3]};
    splitText(line, dialogue);
    return dialogue;
}

bool isDrawing(std::string_view tags)
{
    return std::ranges::any_of(std::array{"\\p1", "\\p2", "\\p3", "\\p4"},
                               [tags](const char* tag) { return tags.contains(tag); });
}

/// "\c&HBBGGRR"
std::uint32_t colourIn(std::string_view tags)
{
    const std::size_t at = std::min(tags.find("\\c&H"), tags.find("\\1c&H"));
    if (at == none)
        return white;
    tags.remove_prefix(tags.find('H', at) + 1);
    std::uint32_t reversed = white;
    std::from_chars(tags.data(), tags.data() + tags.size(), reversed, 16);
    return std::byteswap(reversed) >> 8U;
}

Placement placementOf(const Dialogue& dialogue, double screenHeight)
{
    const std::string_view tags = dialogue.tags;
    const std::size_t position = tags.find("\\pos(");
    if (position == none || tags.contains("\\move("))
        return Placement::scrolling;
    if (dialogue.style == "TOP" || dialogue.style == "BTM" || tags.contains("\\an"))
        return dialogue.style == "BTM" || tags.contains("\\an2") ? Placement::bottom : Placement::top;
    const std::string_view y = tags.substr(tags.find(',', position) + 1);
    return parseNumber(y.substr(0, y.find(')'))).value_or(0) > screenHeight / 2 ? Placement::bottom : Placement::top;
}

/// DanmakuFactory draws a paid message or a gift anew each time that its panel moves: a sender, a price and a text.
class Panels {
public:
    explicit Panels(ChatBuilder& chat)
        : m_chat(chat)
    {
    }

    void add(const Dialogue& line)
    {
        static const QRegularExpression gift(uR"(^(.*?): (.* x\d+)$)"_s);
        constexpr std::string_view superChat = "SuperChat ";
        const std::string before = std::exchange(m_before, line.text.substr(0, 256));
        if (std::optional<Event> paid = std::exchange(m_paid, std::nullopt)) {
            std::erase(paid->text = line.text, '\n');
            addOnce(line, *paid);
        } else if (line.text.starts_with(superChat)) {
            setPrice(m_paid.emplace(Event{.kind = EventKind::paid, .sender = before}),
                     line.text.substr(superChat.size()));
        } else if (line.text.starts_with("Welcome new ")) {
            addOnce(line, {.kind = EventKind::gift, .text = line.text, .sender = before});
        } else if (const auto match = gift.match(QString::fromStdString(m_before)); match.hasMatch()) {
            addOnce(line, {{}, EventKind::gift, match.captured(2).toStdString(), match.captured(1).toStdString()});
        }
    }

private:
    void addOnce(const Dialogue& line, const Event& event)
    {
        const auto keyAt
            = [&](std::string_view time) { return std::hash<std::string>()((event.sender + event.text).append(time)); };
        if (const auto drawn = m_ends.find(keyAt(line.start)); drawn != m_ends.end())
            m_ends.erase(drawn);
        else
            m_chat.add(TimeSpelling().seconds(line.start), event);
        m_ends.insert(keyAt(line.end));
    }

    ChatBuilder& m_chat;
    std::string m_before;
    std::optional<Event> m_paid; // waits for its text
    std::unordered_multiset<std::size_t> m_ends; // of each panel, with the time until which it is drawn
};

} // namespace

Result<> readAss(const Reading& reading, ChatBuilder& chat)
{
    Panels panels(chat);
    double screenHeight = 1080;
    std::size_t hidden = 0;
    std::size_t placed = 0;
    std::size_t unplaced = 0;
    for (std::optional<std::string_view> line; !chat.mustStop() && (line = reading.file.nextLine());) {
        const std::string_view kind = line->substr(0, line->find(':'));
        const std::string_view value = line->substr(std::min(kind.size() + 1, line->size()));
        if (kind == "PlayResY")
            screenHeight = parseNumber(value).value_or(screenHeight);
        hidden += kind == "Comment" ? 1 : 0;
        if (kind != "Dialogue")
            continue;
        std::optional<Dialogue> dialogue = parseDialogue(value);
        if (!dialogue)
            chat.skipUnreadable();
        if (!dialogue || isDrawing(dialogue->tags) || dialogue->style.starts_with("danmakuFactory_"))
            continue;
        ++(dialogue->tags.contains("\\move(") || dialogue->tags.contains("\\pos(") ? placed : unplaced);
        if (dialogue->style == "MSG" || dialogue->style == "message_box")
            panels.add(*dialogue);
        else
            chat.add(
                TimeSpelling().seconds(dialogue->start),
                Comment{
                    {}, std::move(dialogue->text), {}, colourIn(dialogue->tags), placementOf(*dialogue, screenHeight)});
    }
    if (unplaced > placed)
        return failure("%1 holds ordinary subtitles, and not bullet comments", chat.path());
    if (hidden > 0)
        chat.warn(message("%1: comments that its converter has hidden, which are not counted: %2. The file that it was "
                          "made from has the true rates",
                          chat.path(), hidden));
    return {};
}

} // namespace uproar
