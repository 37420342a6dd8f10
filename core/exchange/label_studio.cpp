// Label Studio's JSON for TimelineLabels. A range counts frames from 1, and includes its end.

#include "exchange/readers.h"
#include "exchange/writers.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QUrl>

#include <cmath>
#include <map>

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

std::string textOf(const QJsonValue& value)
{
    return value.toVariant().toString().trimmed().toStdString();
}

std::string recordingOf(const QJsonObject& data)
{
    if (data.contains(u"recording"))
        return textOf(data[u"recording"]);
    // The key is the project's choice.
    QString address = data[u"video"].toString();
    for (const auto& value : data) {
        if (address.isEmpty() && value.toString().contains(u'/'))
            address = value.toString();
    }
    static const QRegularExpression uploadPrefix(uR"(^/data/upload/\d+/[0-9a-f]{8}-)"_s);
    address = address.contains(u"?d=") ? address.section(u"?d="_s, 1) : address.section(u'?', 0, 0);
    return fileNameIn(QUrl::fromPercentEncoding(address.remove(uploadPrefix).toUtf8()).toStdString());
}

/// Sets `Mark::assessor` if `completed_by` identifies a person, and otherwise the track. A numeric id does not: the
/// first user of every installation has the id 1.
void readAnnotator(const QJsonValue& annotation, qsizetype index, Mark& mark)
{
    const QJsonValue user = annotation[u"completed_by"];
    const std::string email = textOf(user[u"email"]);
    const std::string id = textOf(user.isObject() ? user[u"id"] : user);
    mark.id = id.empty() ? "Annotation " + std::to_string(index + 1) : "User " + id;
    mark.assessor = email.empty() && !parseNumber(id) ? id : email;
}

/// Returns whether `region` has an id as `regionOf` writes it. Label Studio keeps those, and makes up random ones.
bool isExportedRegion(const QJsonValue& region)
{
    static const QRegularExpression exportedId(uR"(^a\d{1,7}$)"_s);
    return exportedId.match(region[u"id"].toString()).hasMatch();
}

/// Returns the index of the annotation that `data.assessor` names, or -1.
qsizetype findNamedAnnotation(const QJsonValue& data, const QJsonArray& annotations)
{
    if (!data[u"assessor"].isString())
        return -1;
    for (qsizetype index = 0; index < annotations.size(); ++index) {
        const QJsonValue annotation = annotations.at(index);
        if (annotation[u"parent_annotation"].isDouble())
            continue;
        for (const QJsonValue region : annotation[u"result"].toArray()) {
            if (isExportedRegion(region))
                return index;
        }
    }
    // In a task that Uproar exported, an annotation without exported regions may be anyone's.
    return annotations.size() == 1 && !data[u"assisted"].isBool() ? 0 : -1;
}

/// Returns whether `annotation` was made from a prediction, or from a copy of another annotation.
bool isDerivedAnnotation(const QJsonValue& annotation)
{
    if (annotation[u"parent_prediction"].isDouble() || annotation[u"parent_annotation"].isDouble()
        || !annotation[u"prediction"].toObject().isEmpty())
        return true;
    // Label Studio also gives this origin to an imported region that states none.
    for (const QJsonValue region : annotation[u"result"].toArray()) {
        if (region[u"origin"].toString().startsWith(u"prediction") && !isExportedRegion(region))
            return true;
    }
    return false;
}

/// `mark` holds what the annotation's marks share.
Result<> readRegion(const QJsonValue& region, Mark mark, double frameRate, LabelFile& labels)
{
    const std::string title = textOf(region[u"value"][u"timelinelabels"][0]);
    mark.kind = kindNamed(title).value_or(MarkKind::anomaly);
    mark.category = kindNamed(title) ? std::string() : title;
    mark.note = region[u"meta"][u"text"].toVariant().toStringList().join(u"; ").trimmed().toStdString();
    const QJsonArray ranges = region[u"value"][u"ranges"].toArray();
    if (ranges.isEmpty())
        return failure("the region \"%1\" has no range", excerpt(textOf(region[u"id"])));
    for (const QJsonValue range : ranges) {
        const double first = parseNumber(textOf(range[u"start"])).value_or(-1);
        const double last = parseNumber(textOf(range[u"end"])).value_or(-1);
        if (first < 1 || last < first || !isWithinLimit(last / frameRate))
            return failure("the region \"%1\" is not a range of frames from 1 on, within %2 hours",
                           excerpt(textOf(region[u"id"])), longestRecording.count());
        mark.span = {fromSeconds((first - 1) / frameRate), fromSeconds(last / frameRate)};
        labels.marks.push_back(mark);
    }
    return labels.marks.size() > mostMarks ? failure("it is over the limit of %1 ranges", mostMarks) : Result<>();
}

Result<> readTask(const QJsonValue& task, std::optional<double> given, LabelFile& labels, int& otherRegions)
{
    if (!task[u"data"].isObject() || !task[u"annotations"].isArray())
        return failure(R"(it lacks "data" or "annotations". From Label Studio, export the format JSON, not JSON-MIN)");
    const QJsonValue data = task[u"data"];
    const std::optional<double> stated = given ? given : parseNumber(textOf(data[u"fps"]));
    const double frameRate = stated.value_or(usualFrameRate);
    if (!isFrameRate(frameRate))
        return failure("the frame rate %1 is not between 1 and 1000", frameRate);
    labels.lacksFrameRate = labels.lacksFrameRate || !stated;
    labels.precision = std::max(labels.precision, fromSeconds(1 / frameRate));

    QJsonArray annotations = task[u"annotations"].toArray();
    for (auto annotation = annotations.begin(); annotation != annotations.end();)
        annotation = (*annotation)[u"was_cancelled"].toBool() ? annotations.erase(annotation) : annotation + 1;
    const qsizetype namedIndex = findNamedAnnotation(data, annotations);
    for (qsizetype index = 0; index < annotations.size(); ++index) {
        const QJsonValue annotation = annotations.at(index);
        Mark shared{.recording = recordingOf(data.toObject()),
                    .blind = meansNo(textOf(data[u"assisted"])) && !isDerivedAnnotation(annotation)};
        readAnnotator(annotation, index, shared);
        if (index == namedIndex)
            shared.assessor = textOf(data[u"assessor"]);
        labels.marks.push_back(shared);
        for (const QJsonValue region : annotation[u"result"].toArray()) {
            if (keyword(textOf(region[u"type"])) == "timelinelabels")
                UPROAR_CHECK(readRegion(region, shared, frameRate, labels));
            else
                ++otherRegions;
        }
    }
    return {};
}

QJsonObject regionOf(const Mark& mark, qsizetype number, double frameRate)
{
    const double first = std::round(toSeconds(mark.span.begin) * frameRate) + 1;
    const double last = std::max(first, std::round(toSeconds(mark.span.end) * frameRate));
    const bool hasCategory = mark.kind == MarkKind::anomaly && !mark.category.empty() && !kindNamed(mark.category);
    QJsonObject region{{u"id"_s, u"a%1"_s.arg(number)},
                       {u"type"_s, u"timelinelabels"_s},
                       {u"from_name"_s, u"moments"_s},
                       {u"to_name"_s, u"video"_s},
                       {u"origin"_s, u"manual"_s},
                       {u"value"_s,
                        QJsonObject{{u"ranges"_s, QJsonArray{QJsonObject{{u"start"_s, first}, {u"end"_s, last}}}},
                                    {u"timelinelabels"_s,
                                     QJsonArray{QString::fromUtf8(hasCategory ? mark.category : nameOf(mark.kind))}}}}};
    if (!mark.note.empty())
        region[u"meta"] = QJsonObject{{u"text"_s, QJsonArray{QString::fromStdString(mark.note)}}};
    return region;
}

} // namespace

Result<LabelFile> readLabelStudio(TextFile& file, std::optional<double> frameRate)
{
    UPROAR_TRY(text, file.validRest());
    QJsonParseError error;
    const QJsonDocument document
        = QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), std::ssize(text)), &error);
    if (error.error != QJsonParseError::NoError)
        return failure("%1 is not valid JSON at byte %2: %3", file.path(), error.offset,
                       error.errorString().toStdString());

    LabelFile labels{.hasTrackPerPerson = true};
    int otherRegions = 0;
    int number = 0;
    for (const QJsonValue task : document.isArray() ? document.array() : QJsonArray{document.object()}) {
        ++number;
        if (const Result<> read = readTask(task, frameRate, labels, otherRegions); !read)
            return failure("%1, Label Studio task %2: %3", file.path(), number, read.error().message);
    }
    if (otherRegions > 0 && std::ranges::all_of(labels.marks, [](const Mark& mark) { return mark.span == TimeSpan(); }))
        return failure("%1 has no regions of the type TimelineLabels, only of others", file.path());
    if (otherRegions > 0)
        labels.warnings.push_back(
            message("%1: regions of other types than TimelineLabels left out: %2", file.path(), otherRegions));
    return labels;
}

std::string labelStudioTasksOf(std::span<const LabelledRecording> recordings, double frameRate)
{
    // The name is in the task's data: Label Studio refuses a `completed_by` that is not one of its own users.
    QJsonArray tasks;
    for (const LabelledRecording& labelled : recordings) {
        std::map<std::pair<std::string, bool>, QJsonArray> results;
        for (const Mark& mark : labelled.marks) {
            QJsonArray& result = results[{mark.assessor, !mark.blind}];
            result.append(regionOf(mark, result.size() + 1, frameRate));
        }
        const QByteArray file = QByteArray::fromStdString(fileNameIn(labelled.videoPath)).toPercentEncoding();
        for (const auto& [who, result] : results)
            tasks.append(QJsonObject{{u"data"_s,
                                      QJsonObject{{u"video"_s, QString::fromUtf8("/data/local-files/?d=" + file)},
                                                  {u"fps"_s, frameRate},
                                                  {u"recording"_s, QString::fromStdString(labelled.name)},
                                                  {u"assessor"_s, QString::fromStdString(who.first)},
                                                  {u"assisted"_s, who.second}}},
                                     {u"annotations"_s, QJsonArray{QJsonObject{{u"result"_s, result}}}}});
    }
    return QJsonDocument(tasks).toJson(QJsonDocument::Compact).toStdString() + '\n';
}

} // namespace uproar
