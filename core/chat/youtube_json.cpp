// yt-dlp's live_chat.json: a line for each of YouTube's actions.

#include "chat/fields.h"
#include "chat/json_records.h"
#include "table/time_text.h"

namespace uproar {
namespace {

/// Only added items count. A ticker repeats one under another action.
constexpr std::string_view actionPath = "replayChatItemAction.actions[].";
constexpr std::string_view itemPath = "replayChatItemAction.actions[].addChatItemAction.item.";

struct Item {
    std::string renderer;
    std::string id;
    std::string text;
    std::string sender;
    std::string channelId;
    std::string price;
    std::string shownTime;
    std::optional<double> sent; // Unix time
};

struct Line {
    std::optional<double> offset;
    bool isLive = false;
    std::vector<Item> items;
    std::vector<Removal> removals;
    Item open;
    std::string emoji;
    std::string shortcut;

    void take(std::string_view path, std::string_view value)
    {
        if (path.starts_with(itemPath)) {
            path.remove_prefix(itemPath.size());
            if (open.renderer.empty())
                open.renderer = path.substr(0, path.find('.'));
            takeOfItem(path.substr(path.find('.') + 1), value);
        } else if (path == "videoOffsetTimeMsec" || path == "replayChatItemAction.videoOffsetTimeMsec") {
            offset = secondsIn(value, 1e-3);
            isLive = !path.contains('.');
        } else if (path.starts_with(actionPath) && removals.size() < 100'000) {
            takeRemoval(path.substr(actionPath.size()), value);
        }
    }

    void takeRemoval(std::string_view field, std::string_view value)
    {
        if (field == "markChatItemAsDeletedAction.targetItemId" || field == "removeChatItemAction.targetItemId")
            removals.push_back({.messageKey = hashId(value)});
        else if (field == "markChatItemsByAuthorAsDeletedAction.externalChannelId"
                 || field == "removeChatItemByAuthorAction.externalChannelId")
            removals.push_back({.authorKey = hashId(value)});
    }

    void takeOfItem(std::string_view field, std::string_view value)
    {
        if (field == "id")
            open.id = value;
        else if (field == "message.runs[].text" || field == "message.simpleText" || field == "headerSubtext.runs[].text"
                 || field.ends_with("primaryText.runs[].text"))
            open.text += value;
        else if (field == "message.runs[].emoji.emojiId")
            emoji = value;
        else if (field == "message.runs[].emoji.shortcuts[]" && shortcut.empty())
            shortcut = value;
        else if (field.ends_with("authorName.simpleText"))
            open.sender = value;
        else if (field == "authorExternalChannelId")
            open.channelId = value;
        else if (field == "purchaseAmountText.simpleText")
            open.price = value;
        else if (field == "timestampText.simpleText")
            open.shownTime = value;
        else if (field == "timestampUsec")
            open.sent = secondsIn(value, 1e-6);
    }

    void close(std::string_view path)
    {
        if (path.ends_with(".emoji")) {
            // An ordinary emoji's id is the character; a channel's own is "channel/id".
            open.text += emoji.empty() || emoji.contains('/') ? shortcut : emoji;
            emoji.clear();
            shortcut.clear();
        } else if (path == itemPath.substr(0, itemPath.size() - 1) && items.size() < 100'000) {
            items.push_back(std::exchange(open, {}));
        }
    }
};

void addItem(ChatBuilder& chat, const Line& line, Item& item)
{
    if (line.isLive && line.offset && item.sent && !chat.origin().zero) // the offsets count from when yt-dlp began
        chat.origin() = {wallTimeAt(*item.sent - *line.offset), true};
    const std::optional<double> time = withBacklogInPlace(line.offset, item.shownTime);
    if (item.renderer == "liveChatTextMessageRenderer") {
        chat.add(time,
                 Comment{.text = std::move(item.text),
                         .sender = std::move(item.sender),
                         .messageKey = hashId(item.id),
                         .authorKey = hashId(item.channelId)});
    } else if (item.renderer.contains("Paid") || item.renderer.contains("Membership")
               || item.renderer.contains("Sponsorships")) {
        Event event{.kind = kindOfNotice(item.renderer), .text = item.text, .sender = item.sender};
        setPrice(event, item.price);
        chat.add(time, std::move(event));
    }
}

} // namespace

Result<> readYoutubeJson(const Reading& reading, ChatBuilder& chat)
{
    return readRecords<Line>(reading, chat, [&](Line& line) {
        for (Item& item : line.items) {
            // A placeholder has the id of the item that follows it.
            if (!item.renderer.contains("Placeholder") && !chat.isRepeat(item.id))
                addItem(chat, line, item);
        }
        for (const Removal& removal : line.removals) // one without a time of its own has an offset of 0
            chat.add(line.offset == 0 ? std::nullopt : line.offset, removal);
    });
}

} // namespace uproar
