#include "live/rollover.h"

#include "chat/chat_file.h"
#include "media/video_file.h"
#include "workflow/file_names.h"
#include "workflow/pairing.h"

#include <QDateTime>
#include <QDirIterator>
#include <QRegularExpression>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace uproar {
namespace {

QString suffixOf(const QFileInfo& file)
{
    return (file.suffix() == u"part" ? QFileInfo(file.completeBaseName()) : file).suffix().toLower();
}

/// "show" is 0 of "show", and "show_002" and "show (2)" are 2 of it.
std::pair<QString, int> countIn(const std::string& stem)
{
    static const QRegularExpression counter(uR"(^(.*?)[ ._-]*(?:part|pt)?[ ._(-]*(?<!\d)(\d{1,3}|0\d{3,5})\)?$)"_s,
                                            QRegularExpression::CaseInsensitiveOption);
    const QString name = QString::fromStdString(stem);
    const QRegularExpressionMatch match = counter.match(name);
    return match.hasMatch() ? std::pair(match.captured(1), match.captured(2).toInt()) : std::pair(name, 0);
}

} // namespace

std::string successorOf(const std::string& path)
{
    const QFileInfo own(QString::fromStdString(path));
    const std::optional<NameStamp> stamp = stampIn(stemOf(path));
    const auto [series, count] = countIn(stemOf(path));
    std::optional<std::pair<MediaTime, std::string>> nearest;
    for (const QFileInfo& file : own.dir().entryInfoList(QDir::Files, QDir::Unsorted)) {
        if (suffixOf(file) != suffixOf(own) || file.size() == 0 || file == own)
            continue;
        const std::string other = file.filePath().toStdString();
        const std::optional<NameStamp> later = stamp ? stampIn(stemOf(other)) : std::nullopt;
        const MediaTime apart = later ? later->time - stamp->time : MediaTime{};
        // Numbers may as well count cameras, which are written side by side and not one after the other.
        const bool isCounted = apart == 0s && countIn(stemOf(other)) == std::pair(series, count + 1)
            && file.birthTime().msecsTo(own.lastModified()) < 2000;
        if (isCounted || (apart > 0s && later->series == stamp->series))
            nearest = std::min(nearest.value_or(std::pair(apart, other)), std::pair(apart, other));
    }
    return nearest ? nearest->second : std::string();
}

std::optional<MediaTime> timeBetweenNames(const std::string& path, const std::string& next)
{
    const std::optional<NameStamp> first = stampIn(stemOf(path));
    const std::optional<NameStamp> second = stampIn(stemOf(next));
    if (!first || !second || !first->hasSeconds || second->time <= first->time)
        return std::nullopt;
    return second->time - first->time;
}

std::string chatBeside(const std::string& video)
{
    if (std::string chat = namesakeBeside(video); !chat.empty())
        return chat;
    const QDir folder = QFileInfo(QString::fromStdString(video)).dir();
    for (const QFileInfo& file :
         folder.entryInfoList({u"*.xml"_s, u"*.jsonl"_s, u"*.live_chat.json*"_s}, QDir::Files)) {
        if (file.size() < 65'536 && pairingKeyOf(stemOf(file.filePath().toStdString())) == pairingKeyOf(stemOf(video)))
            return file.filePath().toStdString();
    }
    return {};
}

std::string newestIn(const std::string& folder)
{
    const QDateTime now = QDateTime::currentDateTimeUtc();
    QFileInfoList files;
    for (QDirIterator inside(QString::fromStdString(folder), QDir::Files, QDirIterator::Subdirectories);
         inside.hasNext();) {
        const QFileInfo file = inside.nextFileInfo();
        if (std::chrono::seconds(file.lastModified().secsTo(now)) <= longestGap
            && !file.path().endsWith(u".uproar-recordings")
            && endingOf(file.filePath().toStdString()) == MediaEnding::yes)
            files << file;
    }
    std::ranges::sort(files, std::greater(), [](const QFileInfo& file) { return file.lastModified(); });
    std::string chat;
    for (const QFileInfo& file : std::as_const(files)) {
        const std::string path = file.filePath().toStdString();
        const FileKind kind = kindOfFile(path).value_or(FileKind::otherText);
        if (kind == FileKind::binary && (file.size() < 65'536 || probeVideo(path))) // not a sound track of its own
            return path;
        chat = chat.empty() && kind >= FileKind::table ? path : chat;
    }
    return chat;
}

} // namespace uproar
