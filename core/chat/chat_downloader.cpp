#include "chat/chat_downloader.h"

#include "chat/fields.h"
#include "chat/json_records.h"
#include "table/time_text.h"

namespace uproar {
namespace {

/// Tickers repeat paid items, and the rest is housekeeping.
bool saysNothingNew(std::string_view type)
{
    return std::ranges::any_of(std::array{"ticker", "delete", "ban", "clear", "state", "placeholder", "engagement"},
                               [type](const char* word) { return type.contains(word); });
}

} // namespace

void DownloaderItem::take(std::string_view field, std::string_view value)
{
    if (field == "author.name")
        login = value;
    if (field == "time_in_seconds")
        offset = parseNumber(value);
    else if (field == "timestamp")
        sent = unixTimeIn(value);
    else if (field == "message_id")
        id = value;
    else if (field == "time_text")
        shownTime = value;
    else if (field == "message_type")
        type = value;
    else if (field == "message" || (field == "system_message" && text.empty()))
        text = value;
    else if (field == "author.display_name" || ((field == "author" || field == "author.name") && sender.empty()))
        sender = value;
    else if (field == "author.id")
        authorId = value;
    else if (field == "target_message_id")
        targetId = value;
    else if (field == "banned_user")
        bannedLogin = value;
    else if (field == "channel_id")
        roomId = value;
    else if (field == "source_room_id")
        sourceRoomId = value;
    else if (field == "colour")
        colour = value;
    else if (field == "placement")
        placement = value == "top" ? Placement::top : value == "bottom" ? Placement::bottom : Placement::scrolling;
    else if (field == "amount")
        price = value;
    else if (field == "money.amount")
        amount = parseNumber(value).value_or(0);
    else if (field == "money.currency")
        currency = value;
    else if (field == "ticker_duration")
        isTicker = true;
}

std::uint64_t DownloaderItem::computeAuthorKey() const
{
    if (!bannedLogin.empty())
        return hashId(bannedLogin);
    return hashId(authorId.find_first_not_of("0123456789") == std::string::npos ? login : authorId);
}

void DownloaderItem::addTo(ChatBuilder& chat)
{
    const std::optional<double> time = offset ? withBacklogInPlace(offset, shownTime) : sent;
    if (type == "ban_user")
        chat.add(time, Removal{.authorKey = computeAuthorKey()});
    else if (type.contains("delete"))
        chat.add(time, Removal{.messageKey = hashId(targetId)});
    if (isTicker || saysNothingNew(type) || chat.isRepeat(id, time, text))
        return;
    const bool isMirrored = !sourceRoomId.empty() && sourceRoomId != roomId;
    const bool isPaid = amount > 0 || !price.empty();
    if (!isPaid && (type.empty() || type == "text_message" || type == "highlighted_message")) {
        const Exclusion exclusion = isMirrored ? Exclusion::sharedChat : Exclusion::none;
        chat.add(time,
                 Comment{{},
                         std::move(text),
                         std::move(sender),
                         parseColour(colour),
                         placement,
                         exclusion,
                         hashId(id),
                         computeAuthorKey()});
        return;
    }
    Event event{{}, isPaid && type != "gift" ? EventKind::paid : kindOfNotice(type), text, sender, amount, currency};
    setPrice(event, price);
    chat.add(time, std::move(event));
}

Result<> readDownloaderJson(const Reading& reading, ChatBuilder& chat)
{
    return readRecords<DownloaderItem>(reading, chat, [&](DownloaderItem& item) { item.addTo(chat); });
}

} // namespace uproar
