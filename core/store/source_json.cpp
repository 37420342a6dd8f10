#include "store/source_json.h"

#include "base/span_set.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

std::string textOf(const QJsonObject& object)
{
    return object.isEmpty() ? "" : QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString();
}

QJsonValue jsonOf(MediaTime time)
{
    return static_cast<qint64>(time.count());
}

QJsonArray jsonOf(TimeSpan span)
{
    return {jsonOf(span.begin), jsonOf(span.end)};
}

MediaTime offsetIn(const QJsonValue& value)
{
    return std::clamp<MediaTime>(MediaTime(value.toInteger()), -2 * longestRecording, 2 * longestRecording);
}

TimeSpan spanIn(const QJsonValue& value)
{
    return {offsetIn(value[0]), offsetIn(value[1])};
}

} // namespace

std::string layoutText(const SourceFile& file)
{
    QJsonArray parts;
    for (const FilePart& part : file.parts)
        parts.append(QJsonObject{{u"path"_s, QString::fromStdString(part.path)},
                                 {u"fingerprint"_s, QString::fromStdString(part.fingerprint)},
                                 {u"start"_s, jsonOf(part.start)}});
    QJsonArray gaps;
    for (const TimeSpan gap : file.gaps)
        gaps.append(jsonOf(gap));
    return parts.isEmpty() && gaps.isEmpty() ? "" : textOf({{u"parts"_s, parts}, {u"gaps"_s, gaps}});
}

void readLayout(const std::string& text, SourceFile& file)
{
    const QJsonDocument layout = QJsonDocument::fromJson(QByteArray::fromStdString(text));
    for (const QJsonValue part : layout[u"parts"].toArray())
        file.parts.push_back({part[u"path"].toString().toStdString(), part[u"fingerprint"].toString().toStdString(),
                              offsetIn(part[u"start"])});
    for (const QJsonValue gap : layout[u"gaps"].toArray())
        file.gaps.push_back(spanIn(gap));
    file.gaps = united(std::move(file.gaps));
}

std::string originText(const ChatOrigin& origin)
{
    QJsonObject object;
    if (origin.zero)
        object[u"zero"] = jsonOf(origin.zero->time_since_epoch());
    if (origin.isWallClock)
        object[u"wall_clock"] = true;
    if (origin.utcOffset)
        object[u"utc_offset"] = jsonOf(*origin.utcOffset);
    if (origin.trimmedTo)
        object[u"trimmed_to"] = jsonOf(*origin.trimmedTo);
    if (!origin.room.empty())
        object[u"room"] = QString::fromStdString(origin.room);
    return textOf(object);
}

ChatOrigin originIn(const std::string& text)
{
    const QJsonObject object = QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
    ChatOrigin origin{.isWallClock = object[u"wall_clock"].toBool(), .room = object[u"room"].toString().toStdString()};
    if (object.contains(u"zero"))
        origin.zero = WallTime(MediaTime(object[u"zero"].toInteger()));
    if (object.contains(u"utc_offset"))
        origin.utcOffset = std::chrono::floor<std::chrono::seconds>(offsetIn(object[u"utc_offset"]));
    if (object.contains(u"trimmed_to"))
        origin.trimmedTo = spanIn(object[u"trimmed_to"]);
    return origin;
}

} // namespace uproar
