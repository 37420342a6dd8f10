#include "chat/fields.h"
#include "chat/readers.h"
#include "chat/xml_scan.h"
#include "table/time_text.h"

#include <array>
#include <ranges>
#include <unordered_map>

namespace uproar {
namespace {

struct Dialect {
    bool secondLayout = false; // announced as XML version "2.0"; the fields of p are in another order
    bool blrec = false; // escapes comments twice, and counts money in thousandths of a yuan
};

/// The masked names that each user id has appeared under. An id with several names stands for many viewers.
using MaskedNames = std::unordered_map<std::string, std::set<std::string>>;
constexpr std::size_t maxNamesPerViewer = 2;

void addComment(ChatBuilder& chat, const Element& element, Dialect dialect, MaskedNames& maskedNames)
{
    const std::string packed = element.attribute("p");
    std::array<std::string_view, 9> fields;
    for (auto&& [field, part] : std::views::zip(fields, std::views::split(packed, ',')))
        field = std::string_view(part);

    const std::size_t first = dialect.secondLayout ? 2 : 0;
    const std::optional<Placement> placement = placementOfMode(fields[first + 1]);
    if (!placement)
        return;
    const std::string_view id = fields[first + 6];
    std::string sender = element.attribute("user");
    if (sender.ends_with("***")) {
        std::set<std::string>& names = maskedNames[std::string(id)];
        if (names.size() <= maxNamesPerViewer && names.insert(sender).second && names.size() > maxNamesPerViewer)
            chat.addPlaceholderSender(std::string(id));
    }
    if (id == "0" || id == "NULL" || element.attribute("uid") == "0")
        sender.clear();
    else if (sender.empty() || sender.ends_with("***"))
        sender = id;

    std::string text = unescaped(element.text);
    chat.add(secondsIn(fields[first], dialect.secondLayout ? 1e-3 : 1),
             Comment{.text = dialect.blrec ? unescaped(text) : std::move(text),
                     .sender = std::move(sender),
                     .colour = parseColour(fields[first + 3]),
                     .placement = *placement});
}

void addEvent(ChatBuilder& chat, const Element& element, Dialect dialect)
{
    Event event{.text = unescaped(element.text), .sender = element.attribute("user")};
    const double price = parseNumber(element.attribute("price")).value_or(0) / (dialect.blrec ? 1000 : 1);
    if (element.name == "sc") {
        event.kind = EventKind::paid;
        event.amount = price;
    } else if (element.name != "toast") {
        const std::string count = element.attribute(element.name == "gift" ? "giftcount" : "count");
        event.kind = EventKind::gift;
        event.text = element.attribute("giftname") + (count.empty() || count == "1" ? "" : " x" + count);
        if (dialect.blrec && element.attribute("cointype") != "银瓜子") // which are free
            event.amount = std::clamp(price * parseNumber(count).value_or(1), 0.0, 1e12);
    }
    event.currency = event.amount > 0 ? "CNY" : "";
    chat.add(parseNumber(element.attribute("ts")), std::move(event));
}

void readOrigin(std::string_view head, ChatOrigin& origin)
{
    const Element info = firstElement(head, "BililiveRecorderRecordInfo");
    origin.room = excerpt(info.attribute("roomid").append(firstElement(head, "room_id").text));
    if (const auto date
        = parseDate(info.attribute("start_time").append(firstElement(head, "record_start_time").text))) {
        origin.zero = wallTimeAt(date->seconds);
        origin.utcOffset = date->utcOffset;
    }
}

} // namespace

Result<> readBilibiliXml(const Reading& reading, ChatBuilder& chat)
{
    UPROAR_TRY(xml, reading.file.rest());
    const ElementNames items{"d", "sc", "gift", "guard", "toast"};
    const std::string_view head = std::string_view(xml).substr(0, findElement(xml, items));
    const Dialect dialect{.secondLayout
                          = head.contains("<?xml version=\"2.0\"") || head.contains("<?xml version='2.0'"),
                          .blrec = head.contains("<record_start_time>")};
    readOrigin(head, chat.origin());

    std::size_t count = 0;
    MaskedNames maskedNames;
    scanElements(xml, items, {"i"}, chat, [&](const Element& element) {
        count += element.name == "d" ? 1 : 0;
        element.name == "d" ? addComment(chat, element, dialect, maskedNames) : addEvent(chat, element, dialect);
    });

    // The site lets a full pool run somewhat over its limit. Recorders copy that header, and keep everything.
    const double fullness
        = static_cast<double>(count) / std::max(1.0, parseNumber(firstElement(head, "maxlimit").text).value_or(0));
    if (count >= 100 && fullness >= 0.95 && fullness <= 2.5 && !dialect.blrec && !head.contains("<BililiveRecorder"))
        chat.warnOfCap(count);
    return {};
}

} // namespace uproar
