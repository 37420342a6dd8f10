#include "chat/fields.h"
#include "chat/json_records.h"
#include "chat/xml_scan.h"
#include "table/time_text.h"

#include <array>
#include <ranges>

namespace uproar {
namespace {

struct Entry {
    std::optional<double> offset;
    std::optional<double> sent; // Unix time
    std::string text;
    std::string sender;
    std::string commands;
    bool isOfficial = false;
    bool isDeleted = false;

    /// XML's attributes and JSON's keys have the same names.
    void take(std::string_view field, std::string_view value)
    {
        if (field == "vpos" || field == "vposMs")
            offset = secondsIn(value, field == "vpos" ? 1e-2 : 1e-3);
        else if (field == "date" || field == "date_usec")
            sent = sent.value_or(0) + secondsIn(value, field == "date" ? 1 : 1e-6).value_or(0);
        else if (field == "content" || field == "body")
            text = value;
        else if (field == "user_id" || field == "userId")
            sender = value;
        else if (field == "mail" || field == "mail[]" || field == "commands[]")
            commands.append(value).append(" ");
        else if (field == "premium")
            isOfficial = value == "2" || value == "3";
        else if (field == "deleted")
            isDeleted = value != "0";
    }
};

void obey(std::string_view command, Comment& comment)
{
    constexpr std::array<std::pair<std::string_view, std::uint32_t>, 10> colours{{{"white", white},
                                                                                  {"red", 0xFF0000},
                                                                                  {"pink", 0xFF8080},
                                                                                  {"orange", 0xFFC000},
                                                                                  {"yellow", 0xFFFF00},
                                                                                  {"green", 0x00FF00},
                                                                                  {"cyan", 0x00FFFF},
                                                                                  {"blue", 0x0000FF},
                                                                                  {"purple", 0xC000FF},
                                                                                  {"black", 0}}};
    if (command == "ue" || command == "shita")
        comment.placement = command == "ue" ? Placement::top : Placement::bottom;
    else if (command.starts_with('#'))
        comment.colour = parseColour(command);
    for (const auto& [name, colour] : colours)
        comment.colour = command.starts_with(name) ? colour : comment.colour;
}

class Thread {
public:
    explicit Thread(ChatBuilder& chat)
        : m_chat(chat)
    {
    }

    void add(Entry entry)
    {
        ++m_count;
        if (entry.offset && entry.sent && m_zeros.size() < 1000)
            m_zeros.push_back(*entry.sent - *entry.offset);
        const std::optional<double> time = entry.offset ? entry.offset : entry.sent;
        const bool isGift = entry.text.starts_with("/gift ") || entry.text.starts_with("/nicoad ");
        if (entry.isDeleted || (entry.text.starts_with('/') && !isGift))
            return;
        if (isGift || entry.isOfficial) {
            m_chat.add(time, Event{.kind = isGift ? EventKind::gift : EventKind::notice, .text = entry.text});
            return;
        }
        Comment comment{.text = std::move(entry.text), .sender = std::move(entry.sender)};
        for (const auto command : std::views::split(entry.commands, ' '))
            obey(std::string_view(command), comment);
        m_chat.add(time, std::move(comment));
    }

    /// `posted` is how many comments the site says that there have been.
    void finish(double posted)
    {
        if (posted > 1.25 * static_cast<double>(m_count + 10))
            m_chat.warnOfCap(m_count);
        // A live thread counts from its opening, which is some time before the programme. It is known by comments that
        // were sent as their offsets say; those on a video come over years.
        std::ranges::sort(m_zeros);
        if (const std::size_t count = m_zeros.size();
            count >= 10 && m_zeros[count * 9 / 10] - m_zeros[count / 10] < 60) {
            m_chat.origin().zero = wallTimeAt(m_zeros[count / 10]);
            m_chat.origin().isWallClock = m_chat.origin().zero.has_value();
        }
    }

private:
    ChatBuilder& m_chat;
    std::size_t m_count = 0;
    std::vector<double> m_zeros;
};

} // namespace

Result<> readNiconicoXml(const Reading& reading, ChatBuilder& chat)
{
    UPROAR_TRY(xml, reading.file.rest());
    Thread thread(chat);
    scanElements(xml, {"chat"}, {"packet", "NiconamaComment"}, chat, [&](const Element& element) {
        Entry entry{.text = unescaped(element.text)};
        for (const std::string_view name : {"vpos", "date", "date_usec", "user_id", "mail", "premium", "deleted"}) {
            if (const std::string value = element.attribute(name); !value.empty())
                entry.take(name, value);
        }
        thread.add(std::move(entry));
    });
    const std::string_view head = std::string_view(xml).substr(0, findElement(xml, {"chat"}));
    thread.finish(parseNumber(firstElement(head, "thread").attribute("last_res")).value_or(0));
    return {};
}

Result<> readNiconicoJson(const Reading& reading, ChatBuilder& chat)
{
    Thread thread(chat);
    double posted = 0;
    UPROAR_CHECK(readRecords<Entry>(
        reading, chat, [&](Entry& entry) { thread.add(std::move(entry)); },
        [&](std::string_view path, std::string_view value) {
            if (path.ends_with("threads[].commentCount") || path.ends_with("thread.last_res"))
                posted = std::max(posted, parseNumber(value).value_or(0));
        }));
    thread.finish(posted);
    return {};
}

} // namespace uproar
