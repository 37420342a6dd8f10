#include "chat/fields.h"
#include "chat/json_records.h"
#include "table/time_text.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

struct Entry {
    std::optional<double> seconds;
    std::string id;
    std::string body;
    std::string fragments;
    std::string displayName;
    std::string login;
    std::string colour;
    std::string notice;
    double bits = 0;

    void take(std::string_view field, std::string_view text)
    {
        if (field == "content_offset_seconds")
            seconds = parseNumber(text);
        else if (field == "_id")
            id = text;
        else if (field == "message.body")
            body = text;
        else if (field == "message.fragments[].text")
            fragments += text;
        else if (field == "commenter.display_name")
            displayName = text;
        else if (field == "commenter.name")
            login = text;
        else if (field == "message.user_color")
            colour = text;
        else if (field == "message.bits_spent")
            bits = parseNumber(text).value_or(0);
        else if (field == "message.user_notice_params.msg-id" || field == "message.user_notice_params.msg_id")
            notice = text;
    }
};

/// Newer files do not mark a raid, but keep Twitch's sentence for it.
bool announcesRaid(const std::string& text)
{
    static const QRegularExpression sentence(uR"(^\d+ raiders? from \S+ ha(?:ve|s) joined!)"_s);
    return text.contains(" joined!") && sentence.match(QString::fromStdString(text)).hasMatch();
}

void addEntry(ChatBuilder& chat, Entry& entry)
{
    std::string& text = entry.body.empty() ? entry.fragments : entry.body;
    std::string& sender = entry.displayName.empty() ? entry.login : entry.displayName;
    if (chat.isRepeat(entry.id, entry.seconds, text))
        return;
    if (!entry.notice.empty() && entry.notice != "highlighted-message") {
        chat.add(entry.seconds, Event{.kind = kindOfNotice(entry.notice), .text = text, .sender = sender});
        return;
    }
    if (announcesRaid(text))
        chat.add(entry.seconds, Event{.kind = EventKind::raid, .text = text, .sender = sender});
    if (entry.bits > 0)
        chat.add(entry.seconds, Event{{}, EventKind::paid, text, sender, entry.bits, "bits"});
    chat.add(entry.seconds,
             Comment{.text = std::move(text), .sender = std::move(sender), .colour = parseColour(entry.colour)});
}

} // namespace

Result<> readTwitchJson(const Reading& reading, ChatBuilder& chat)
{
    TimeSpan trimmedTo; // offsets stay on the whole broadcast's clock when a download is trimmed
    UPROAR_CHECK(readRecords<Entry>(
        reading, chat, [&](Entry& entry) { addEntry(chat, entry); },
        [&](std::string_view path, std::string_view value) {
            if (const double seconds = parseNumber(value).value_or(0);
                (path == "video.start" || path == "video.end") && isWithinLimit(seconds))
                (path == "video.start" ? trimmedTo.begin : trimmedTo.end) = fromSeconds(seconds);
        }));
    if (trimmedTo.begin > MediaTime{})
        chat.origin().trimmedTo = trimmedTo;
    return {};
}

} // namespace uproar
