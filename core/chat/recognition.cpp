#include "chat/recognition.h"

#include "chat/json_records.h"

namespace uproar {
namespace {

bool isText(std::string_view opening)
{
    const auto isControl
        = [](unsigned char byte) { return byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r'; };
    const std::string_view start = opening.substr(0, 512);
    const auto controls = static_cast<std::size_t>(std::ranges::count_if(start, isControl));
    return controls <= 8 || (!start.contains('\0') && 16 * controls < start.size() && start.contains(" PRIVMSG "));
}

/// By the first key that only one format has, wherever it is nested.
Recognised recogniseJson(std::string_view opening)
{
    struct Sign {
        std::string_view ending;
        Recognised result;
    };
    static const std::vector<Sign> signs{{"content_offset_seconds", {FileKind::chat, "twitch-vod", readTwitchJson}},
                                         {"replayChatItemAction", {FileKind::chat, "ytdlp", readYoutubeJson}},
                                         {"vpos", {FileKind::chat, "nico-json", readNiconicoJson}},
                                         {"vposMs", {FileKind::chat, "nico-json", readNiconicoJson}},
                                         {"time_in_seconds", {FileKind::chat, "chatdl-json", readDownloaderJson}},
                                         {"message_type", {FileKind::chat, "chatdl-json", readDownloaderJson}}};

    const std::vector<std::string> paths = pathsIn(opening);
    for (const std::string& path : paths) {
        const std::size_t dot = path.rfind('.');
        const auto sign = std::ranges::find(signs, path.substr(dot + 1), &Sign::ending);
        if (sign == signs.end())
            continue;
        Recognised found = sign->result;
        found.list = dot == std::string::npos ? "" : path.substr(0, dot);
        return found;
    }

    const auto has = [&](const std::string& path) { return std::ranges::contains(paths, path); };
    if (has("messages[]") && !has("messages[].message") && (opening.contains("tmi") || paths.size() < 5))
        return {FileKind::chat, "twitch-irc-json", readIrcJson, "messages[]"};
    if (has("data[][]") || (has("code") && (has("msg") || has("data[]")) && paths.size() <= 4))
        return {FileKind::chat, "dplayer-json", readDplayerJson, "data[]"};
    for (const std::string list : {"", "[]"}) {
        const std::string inside = list.empty() ? list : list + '.';
        if (has(inside + "timestamp") && has(inside + "message"))
            return {FileKind::chat, "chatdl-json", readDownloaderJson, list};
    }
    // Embedded images may come before the comments, and a chat may have none.
    if ((has("comments[]") && !has("extractor")) || has("FileInfo") || has("streamer") || has("embeddedData")
        || has("emotes.thirdParty") || has("video.start"))
        return {FileKind::chat, "twitch-vod", readTwitchJson, "comments[]"};
    if (has("data.threads[]"))
        return {FileKind::chat, "nico-json", readNiconicoJson, "data.threads[].comments[]"};
    return {};
}

Recognised recogniseXml(std::string_view opening)
{
    const auto has = [&](std::initializer_list<std::string_view> tags) {
        return std::ranges::any_of(tags, [&](std::string_view tag) { return opening.contains(tag); });
    };
    if (has({"<d p=", "<d p ="}))
        return {FileKind::chat, "bili-xml", readBilibiliXml};
    if (has({"<packet", "<NiconamaComment", " vpos="}))
        return {FileKind::chat, "nico-xml", readNiconicoXml};
    if (has({"<i>", "<i ", "<i/>"}) && (!has({"<html", "<HTML"}) || has({"<BililiveRecorder"})))
        return {FileKind::chat, "bili-xml", readBilibiliXml};
    return {};
}

} // namespace

Recognised recognise(const TextFile& file)
{
    if (startsWithSegment(file.path()))
        return {FileKind::chat, "bili-protobuf", readBilibiliProtobuf};
    const std::string_view opening = trimmed(file.peek());
    if (!isText(opening))
        return {FileKind::binary};
    if (opening.starts_with('<'))
        return recogniseXml(opening);
    if (opening.starts_with("[Script Info]") || opening.starts_with("[Events]"))
        return {opening.contains("\\move(") ? FileKind::lossyChat : FileKind::otherText, "ass", readAss};
    if (opening.starts_with('{') || opening.starts_with('[')) {
        if (Recognised json = recogniseJson(opening); json.read != nullptr || opening.starts_with('{'))
            return json;
    }
    // A line of a log may happen to read like a table's header, and a table's cell may hold such a line.
    const bool startsAsLog = opening.find_first_of("#@[:") == 0 && (looksLikeIrc(opening) || looksLikeTextLog(opening));
    if (!startsAsLog && hasChatHeader(opening))
        return {FileKind::table, "csv", readChatTable};
    if (looksLikeIrc(opening))
        return {FileKind::chat, "twitch-irc", readIrcLog};
    if (looksLikeTextLog(opening))
        return {FileKind::lossyChat, "twitch-text", readTextLog};
    if (opening.contains("<d p=") || opening.contains("<chat thread="))
        return recogniseXml(opening); // below a line that someone has added
    if (!opening.starts_with('[') && looksLikeTimedTable(opening))
        return {FileKind::unnamedTable, "csv", readChatTable};
    return {};
}

} // namespace uproar
