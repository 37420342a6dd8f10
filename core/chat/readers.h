#pragma once

// Private to this module.

#include "base/chat_answers.h"
#include "chat/chat_builder.h"
#include "table/text_file.h"

namespace uproar {

struct Reading {
    TextFile& file;
    const ChatAnswers& answers;
    std::string_view list; // in JSON, the path of the comments
};

// One reader for each format. It gives the builder all that it finds.
[[nodiscard]] Result<> readBilibiliXml(const Reading& reading, ChatBuilder& chat);
[[nodiscard]] Result<> readBilibiliProtobuf(const Reading& reading, ChatBuilder& chat);
[[nodiscard]] Result<> readTwitchJson(const Reading& reading, ChatBuilder& chat);
[[nodiscard]] Result<> readIrcLog(const Reading& reading, ChatBuilder& chat);
[[nodiscard]] Result<> readIrcJson(const Reading& reading, ChatBuilder& chat);
[[nodiscard]] Result<> readTextLog(const Reading& reading, ChatBuilder& chat);
[[nodiscard]] Result<> readDownloaderJson(const Reading& reading, ChatBuilder& chat);
[[nodiscard]] Result<> readYoutubeJson(const Reading& reading, ChatBuilder& chat);
[[nodiscard]] Result<> readNiconicoXml(const Reading& reading, ChatBuilder& chat);
[[nodiscard]] Result<> readNiconicoJson(const Reading& reading, ChatBuilder& chat);
[[nodiscard]] Result<> readAss(const Reading& reading, ChatBuilder& chat);
[[nodiscard]] Result<> readDplayerJson(const Reading& reading, ChatBuilder& chat);
[[nodiscard]] Result<> readChatTable(const Reading& reading, ChatBuilder& chat);

// The formats that have no sign of their own are known by trying their start.
[[nodiscard]] bool startsWithSegment(const std::string& path);
[[nodiscard]] bool looksLikeIrc(std::string_view opening);
[[nodiscard]] bool looksLikeTextLog(std::string_view opening);
[[nodiscard]] bool hasChatHeader(std::string_view opening);
[[nodiscard]] bool looksLikeTimedTable(std::string_view opening);

[[nodiscard]] TableOpening openingOfTable(std::string_view opening, const ChatAnswers& answers);

} // namespace uproar
