#include "workflow/file_names.h"

#include "store/project.h"

#include <QDateTime>
#include <QFileInfo>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

QRegularExpression anyCase(const QString& pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

/// Without what says that it is packed or unfinished.
QString innerName(const std::string& path)
{
    static const QRegularExpression wrappers = anyCase(uR"((?<=.)(?:\.gz|\.part)+$)"_s);
    return QFileInfo(QString::fromStdString(path)).fileName().remove(wrappers);
}

} // namespace

bool hasVideoEnding(const std::string& path)
{
    static const QStringList endings = u"mp4 m4v mov mkv webm flv ts m2ts mts avi mpg wmv"_s.split(u' ');
    return endings.contains(QFileInfo(innerName(path)).suffix().toLower());
}

MediaEnding endingOf(const std::string& path)
{
    static const QStringList usual = u"xml json jsonl csv tsv"_s.split(u' ');
    static const QStringList shared = u"txt log irc ass ssa bin so pb protobuf dat ndjson"_s.split(u' ');
    const QString name = innerName(path);
    const QString ending = QFileInfo(name).suffix().toLower();
    if (usual.contains(ending) || hasVideoEnding(path))
        return name.endsWith(u".info.json") || name.endsWith(u".meta.json") ? MediaEnding::no : MediaEnding::yes;
    return shared.contains(ending) ? MediaEnding::may : MediaEnding::no;
}

std::string stemOf(const std::string& path)
{
    static const QRegularExpression track = anyCase(uR"(\.(?:live_chat|rechat|danmaku|comments|cmt|f\d{2,3})$)"_s);
    const QString name = innerName(path);
    const QString stem = QFileInfo(name).completeBaseName().remove(track).trimmed();
    return (stem.isEmpty() ? name : stem).toStdString();
}

std::string pairingKeyOf(const std::string& stem)
{
    static const QRegularExpression kind
        = anyCase(uR"((?<=[^ ._-])[ ._-]+(?:(?:live[ _-]?)?chat|danmaku|danmu|comments|video|弹幕)$)"_s);
    return foldedName(QString::fromStdString(stem).remove(kind).toStdString());
}

std::string idIn(const std::string& key)
{
    static const QRegularExpression id(uR"(\[(?!20\d\d-\d\d)v?([\w-]{9,})\]$)"_s);
    const QRegularExpressionMatch match = id.match(QString::fromStdString(key));
    if (match.hasMatch())
        return match.captured(1).toStdString();
    return key.starts_with('v') ? key.substr(1) : key; // as before a Twitch id
}

std::optional<NameStamp> stampIn(const std::string& stem)
{
    using namespace std::chrono;
    static const QRegularExpression stamp(
        uR"((?<!\d)(20\d\d)[-_.年]?(\d\d)[-_.月]?(\d\d)(?:日|[-_ T.]+| at )?([01]\d|2[0-3])[-_.:：点时h]?([0-5]\d))"
        uR"((?:[-_.:：分m]?([0-5]\d)(?:[-.](\d{3}))?)?(?!\d))"_s);
    static const QRegularExpression endsInRoom(uR"(\d{3}[-_]$)"_s);
    const QString name = QString::fromStdString(stem);
    for (const QRegularExpressionMatch& match : stamp.globalMatch(name)) {
        const auto number = [&](int index) { return match.captured(index).toInt(); };
        const year_month_day date = year(number(1)) / number(2) / number(3);
        if (!date.ok())
            continue;
        // After the room and the time comes the title, which changes as the broadcast goes on.
        const QString before = name.first(match.capturedStart());
        const QString series = before.contains(endsInRoom) ? before : before + name.sliced(match.capturedEnd());
        return NameStamp{local_days(date) + hours(number(4)) + minutes(number(5)) + seconds(number(6))
                             + milliseconds(number(7)),
                         match.hasCaptured(6), series.toStdString()};
    }
    return std::nullopt;
}

std::string nameStampOfNow()
{
    return QDateTime::currentDateTime().toString(u" yyyy-MM-dd HH-mm-ss").toStdString();
}

std::optional<PartNumber> partNumberIn(const std::string& stem)
{
    static const QRegularExpression part = anyCase(uR"((?:^|[ ._-]+\(?)(?:part|pt)[ ._-]?(\d{1,3})\)?$)"_s);
    const QString name = QString::fromStdString(stem);
    const QRegularExpressionMatch match = part.match(name);
    if (!match.hasMatch())
        return std::nullopt;
    return PartNumber{match.captured(1).toInt(), name.first(match.capturedStart()).toStdString()};
}

std::optional<MediaTime> timeUntilDayLog(const std::string& chatStem, const std::string& videoStem)
{
    static const QRegularExpression dayLog(uR"(^(\w+)-(\d{4}-\d\d-\d\d)$)"_s);
    const QRegularExpressionMatch match = dayLog.match(QString::fromStdString(chatStem));
    const std::optional<NameStamp> day
        = match.hasMatch() ? stampIn(match.captured(2).toStdString() + " 00-00") : std::nullopt;
    const std::optional<NameStamp> stamp = day ? stampIn(videoStem) : std::nullopt;
    if (!stamp || std::chrono::abs(day->time - stamp->time) >= std::chrono::days(1)
        || !QString::fromStdString(videoStem).contains(
            anyCase(u"(?<![a-z0-9])%1(?![a-z0-9])"_s.arg(match.captured(1)))))
        return std::nullopt;
    return day->time - stamp->time;
}

std::string asFileName(std::string name)
{
    std::ranges::replace_if(
        name, [](char byte) { return (byte >= 0 && byte < ' ') || std::string_view(R"(/\:*?"<>|)").contains(byte); },
        '_');
    return name;
}

} // namespace uproar
