#include "workflow/provenance.h"

#include "workflow/analyze.h"
#include "workflow/cbor.h"

using namespace Qt::StringLiterals;

namespace uproar {
namespace {

std::string textIn(const QCborValue& value)
{
    return value.toString().toStdString();
}

std::vector<std::string> textsIn(const QCborValue& list)
{
    std::vector<std::string> texts;
    for (const QCborValue text : list.toArray())
        texts.push_back(textIn(text));
    return texts;
}

QCborArray linesOf(const std::vector<std::string>& texts)
{
    QCborArray list;
    for (const std::string& text : texts)
        list.append(QString::fromStdString(text));
    return list;
}

/// Pairs of a `Consensus` and a number of seconds.
QByteArray runsOf(const Labelling& labelling)
{
    std::vector<int> runs;
    for (const auto run : labelling | std::views::chunk_by(std::equal_to()))
        runs.insert(runs.end(), {std::to_underlying(run.front()), static_cast<int>(run.size())});
    return packed(runs);
}

Labelling labellingIn(const QCborValue& value)
{
    const std::vector<int> runs = unpacked<int>(value);
    Labelling labelling;
    for (std::size_t at = 0; at + 1 < runs.size(); at += 2) {
        const int room = secondsIn(longestRecording) - static_cast<int>(labelling.size());
        labelling.insert(labelling.end(), std::clamp(runs[at + 1], 0, room), static_cast<Consensus>(runs[at] & 3));
    }
    return labelling;
}

} // namespace

Result<Provenance> Provenance::of(const Project& project, const std::optional<ModelVersion>& version)
{
    Provenance provenance;
    if (!version)
        return provenance;
    UPROAR_TRY(bytes, project.modelPart(version->number, "labels"));
    for (const QCborValue entry : decoded(bytes).toArray())
        provenance.taught.push_back({{.id = textIn(entry[u"id"_s]),
                                      .video = {.fingerprint = textIn(entry[u"video"_s])},
                                      .chat = {.fingerprint = textIn(entry[u"chat"_s])},
                                      .sync = {MediaTime(entry[u"shift"_s].toInteger()),
                                               Sync::pointsIn(textIn(entry[u"points"_s])), entry[u"ends"_s].toBool()},
                                      .region = Region::parse(textIn(entry[u"region"_s])).value_or(Region()),
                                      .mutes = {textsIn(entry[u"muted words"_s]), textsIn(entry[u"muted senders"_s])}},
                                     entry[u"labelled"_s].toBool(),
                                     labellingIn(entry[u"runs"_s])});
    if (!bytes.empty())
        return provenance;

    // Before format 3 only the recordings were noted, and their labels taught no ranker, so those are all still new.
    UPROAR_TRY(recordings, project.recordings());
    for (const Recording& recording : recordings) {
        if (std::ranges::contains(version->recordings, recording.id))
            provenance.taught.push_back({recording, false, {}});
    }
    return provenance;
}

const Taught* Provenance::find(const Recording& recording) const
{
    const auto isSame
        = [](const SourceFile& a, const SourceFile& b) { return a.exists() && a.fingerprint == b.fingerprint; };
    auto found = std::ranges::find(taught, recording.id, [](const Taught& one) { return one.recording.id; });
    if (found == taught.end()) {
        // Chats without comments are all alike, and say nothing about which recording this is.
        found = std::ranges::find_if(taught, [&](const Taught& one) {
            return isSame(one.recording.video, recording.video)
                || (isSame(one.recording.chat, recording.chat) && recording.chat.end > MediaTime{});
        });
    }
    return found == taught.end() ? nullptr : &*found;
}

bool Provenance::knowsAsItIs(const Recording& recording) const
{
    const Taught* found = find(recording);
    return found != nullptr && featuresKeyOf(found->recording) == featuresKeyOf(recording);
}

bool Provenance::knowsLabelsOf(const Recording& recording) const
{
    const Taught* found = find(recording);
    return found != nullptr && found->hadLabels;
}

std::vector<TimeSpan> Provenance::newlyKnown(const Recording& recording, const Labelling& teaching) const
{
    const Taught* found = find(recording);
    Labelling changed(teaching.size());
    for (std::size_t second = 0; second < teaching.size(); ++second) {
        const bool wasSo
            = found != nullptr && second < found->teaching.size() && found->teaching[second] == teaching[second];
        changed[second] = isKnown(teaching[second]) && !wasSo ? Consensus::anomaly : Consensus::normal;
    }
    return eventsIn(changed);
}

int Provenance::newWeakLabels(const Recording& recording, const Lesson& lesson) const
{
    const Taught* found = find(recording);
    return static_cast<int>(std::ranges::count_if(lesson.somewhere, [&](TimeSpan span) {
        const int first = secondOf(span.begin);
        const int last = secondsIn(span.end);
        return found == nullptr || std::ssize(found->teaching) < last
            || !std::equal(lesson.teaching.begin() + first, lesson.teaching.begin() + last,
                           found->teaching.begin() + first);
    }));
}

void Provenance::add(const Recording& recording, Labelling teaching)
{
    const bool hasLabels = knowsLabelsOf(recording)
        || std::ranges::any_of(teaching, [](Consensus second) { return second != Consensus::unwatched; });
    if (const Taught* found = find(recording)) {
        for (std::size_t second = 0; second < teaching.size(); ++second) {
            if (teaching[second] == Consensus::unwatched && found->mayKnow(second))
                teaching[second] = Consensus::disputed;
        }
        // An entry that shares only one file may be that of another recording of this project.
        if (found->recording.id == recording.id
            || (found->recording.video.fingerprint == recording.video.fingerprint
                && found->recording.chat.fingerprint == recording.chat.fingerprint))
            taught.erase(taught.begin() + (found - taught.data()));
    }
    taught.push_back({recording, hasLabels, std::move(teaching)});
}

void Provenance::writeTo(StoredModel& stored) const
{
    QCborArray entries;
    for (const auto& [recording, hadLabels, teaching] : taught)
        entries.append(QCborMap{{u"id"_s, QString::fromStdString(recording.id)},
                                {u"video"_s, QString::fromStdString(recording.video.fingerprint)},
                                {u"chat"_s, QString::fromStdString(recording.chat.fingerprint)},
                                {u"shift"_s, static_cast<qint64>(recording.sync.shift.count())},
                                {u"points"_s, QString::fromStdString(recording.sync.pointsText())},
                                {u"ends"_s, recording.sync.endsWithVideo},
                                {u"region"_s, QString::fromStdString(recording.region.text())},
                                {u"muted words"_s, linesOf(recording.mutes.words)},
                                {u"muted senders"_s, linesOf(recording.mutes.senders)},
                                {u"labelled"_s, hadLabels},
                                {u"runs"_s, runsOf(teaching)}});
    stored.parts["labels"] = encoded(entries);
}

Result<Detections> heldOutOf(const Project& project, const ModelVersion& version)
{
    UPROAR_TRY(bytes, project.modelPart(version.number, "held-out"));
    Detections detections;
    for (const QCborValue entry : decoded(bytes).toArray()) {
        Detection& detection = detections[textIn(entry[u"features"_s])];
        detection.score = unpacked<float>(entry[u"score"_s]);
        const std::vector<int> edges = unpacked<int>(entry[u"flagged"_s]);
        for (std::size_t at = 0; at + 1 < edges.size(); at += 2) {
            if (edges[at] >= 0 && edges[at] < edges[at + 1] && edges[at] < std::ssize(detection.score))
                detection.flagged.push_back({std::chrono::seconds(edges[at]), std::chrono::seconds(edges[at + 1])});
        }
    }
    return detections;
}

void writeHeldOut(const Detections& byFeatures, StoredModel& stored)
{
    QCborArray entries;
    for (const auto& [features, detection] : byFeatures) {
        std::vector<int> edges;
        for (const TimeSpan span : detection.flagged)
            edges.insert(edges.end(), {secondOf(span.begin), secondsIn(span.end)});
        entries.append(QCborMap{{u"features"_s, QString::fromStdString(features)},
                                {u"score"_s, packed(detection.score)},
                                {u"flagged"_s, packed(edges)}});
    }
    stored.parts["held-out"] = encoded(entries);
}

Result<StoredModel> withoutLabels(const Project& project, const ModelVersion& version)
{
    UPROAR_TRY(stored, project.model(version.number));
    UPROAR_TRY(provenance, Provenance::of(project, version));
    for (Taught& one : provenance.taught)
        one.teaching.clear();
    provenance.writeTo(stored);
    stored.parts.erase("held-out");
    return std::move(stored);
}

} // namespace uproar
