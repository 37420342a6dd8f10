#include "live/plan.h"

#include "chat/chat_file.h"
#include "chat/chat_tail.h"
#include "live/rollover.h"
#include "live/video_source.h"

#include <QDir>
#include <QUrl>

namespace uproar {
namespace {

std::optional<TwitchRoom> roomIn(const std::string& text)
{
    return QFileInfo::exists(QString::fromStdString(text)) ? std::nullopt : TwitchRoom::parse(text);
}

/// Twitch's pages are often written without a scheme.
std::string addressIn(const std::string& source)
{
    if (Address::isMeant(source))
        return QString::fromStdString(source).trimmed().startsWith(u"ws", Qt::CaseInsensitive) ? "" : source;
    return source.contains("twitch.tv/") && roomIn(source) ? "https://" + source : "";
}

Result<> checkPath(const std::string& path)
{
    const QFileInfo file(QString::fromStdString(path));
    if (!file.exists() && path.contains('?')) // and perhaps a token after it
        return failure("A stream's address starts with http, https, rtmp, rtmps or srt, and \"://\"");
    if (!file.dir().exists())
        return failure("%1: no such folder", file.path().section(u'/', 0, file.isAbsolute() ? -1 : 0).toStdString());
    if (file.exists() && !file.isFile() && !file.isDir())
        return failure("%1 is not a file", path);
    if (file.suffix().startsWith(u"m3u", Qt::CaseInsensitive))
        return failure("%1 is a playlist, which is read only from a server. Give its http address", path);
    return {};
}

/// Without looking into any file.
Result<Plan> outlineOf(const LiveRequest& request)
{
    Plan plan{.answers = request.answers};
    if (request.source.empty())
        return failure("Give a stream's address, or the file that a recorder is writing");

    if (const std::string address = addressIn(request.source); !address.empty()) {
        UPROAR_TRY(parsed, Address::parse(address));
        UPROAR_CHECK(parsed.isSrt() ? checkSrt() : Result<>());
        plan.address = parsed;
        plan.room = request.chat.empty() ? roomIn(request.source) : std::nullopt;
    } else if (plan.room = roomIn(request.source); plan.room) {
        return request.chat.empty() ? Result<Plan>(plan)
                                    : failure("%1 is a chat, and takes no other", shownNameOf(request.source));
    } else {
        UPROAR_CHECK(checkPath(plan.videoFile = request.source));
    }
    if (request.chat == "none" || request.chat.empty())
        return plan;
    if (plan.room = roomIn(request.chat); plan.room)
        return plan;
    if (Address::isMeant(request.chat))
        return failure(
            "Only Twitch's chat is read from an address. For any other, give the file that its recorder is writing");
    UPROAR_CHECK(checkPath(plan.chatFile = request.chat));
    return plan;
}

} // namespace

Result<Plan> planFor(const LiveRequest& request)
{
    UPROAR_TRY(plan, outlineOf(request));
    const bool isFolder = QFileInfo(QString::fromStdString(plan.videoFile)).isDir();
    plan.videoFile = isFolder ? newestIn(plan.videoFile) : plan.videoFile;
    if (isFolder && plan.videoFile.empty())
        return failure("%1 holds no video or chat file that has been written to in the last ten minutes",
                       request.source);
    if (!plan.videoFile.empty()) {
        UPROAR_TRY(kind, kindOfFile(plan.videoFile));
        if (kind != FileKind::binary && plan.hasChat())
            return failure("%1 is not a video", plan.videoFile);
        if (kind != FileKind::binary)
            plan.chatFile = std::exchange(plan.videoFile, {});
        else if (request.chat.empty())
            plan.chatFile = chatBeside(plan.videoFile);
    }
    if (plan.chatFile.empty())
        return std::move(plan);
    if (!QFileInfo::exists(QString::fromStdString(plan.chatFile)))
        return failure("%1: no such file", plan.chatFile);
    // A chat beside a video may stay empty for long. One that stands alone makes no recording until it has a comment.
    UPROAR_TRY(first, ChatTail(plan.chatFile, plan.answers).next());
    if (!plan.hasVideo() && first.comments.empty())
        return failure("%1 holds no comments in a format that Uproar reads", plan.chatFile);
    return std::move(plan);
}

Result<> checkRequest(const LiveRequest& request)
{
    return outlineOf(request).transform([](const Plan&) {});
}

bool isRemote(const std::string& source)
{
    return Address::isMeant(source) || roomIn(source);
}

std::string shownNameOf(const std::string& source)
{
    const std::optional<TwitchRoom> room = roomIn(source);
    if (room && room->server.ends_with("twitch.tv:443"))
        return room->channel;
    if (Address::isMeant(source))
        return QUrl(QString::fromStdString(source).trimmed()).host().toStdString();
    return QFileInfo(QDir::cleanPath(QString::fromStdString(source).section(u'?', 0, 0))).fileName().toStdString();
}

} // namespace uproar
