#include "workflow/curriculum.h"

#include "text/vector_file.h"
#include "workflow/analyze.h"
#include "workflow/backbone_weights.h"
#include "workflow/duplicate_broadcasts.h"
#include "workflow/stored_model.h"
#include "workflow/stream_features.h"
#include "workflow/train.h"

#include <QString>

namespace uproar {
namespace {

/// Makes the copies of each broadcast share their broadcast id, channel and pin, and count each second once.
Result<> linkDuplicates(const Project& project, Curriculum& curriculum)
{
    UPROAR_TRY(active, activeVersion(project));
    // The first copy keeps its labels. It is one that the active model has learned from, so that a later copy cannot
    // pass for new data, and else a pinned one, or the one with the most judged time.
    using Entry = Curriculum::Entry;
    std::vector<Entry>& entries = curriculum.entries;
    UPROAR_TRY(
        matches,
        findDuplicateBroadcasts(
            project, std::vector<Recording>(std::from_range, entries | std::views::transform(&Entry::recording))));
    const std::vector<Entry> unlinked = matches.empty() ? std::vector<Entry>() : entries;
    const auto computePriority = [&](const Entry& entry) {
        const bool isLearned
            = active && entry.labels > 0 && std::ranges::contains(active->recordings, entry.recording.id);
        return std::tuple(isLearned, entry.isPinned, countJudgedSeconds(entry.lesson.truth));
    };
    for (ChatMatch match : matches) {
        if (computePriority(unlinked[match.second]) > computePriority(unlinked[match.first]))
            match = {match.second, match.first, -match.offset};
        const Entry& first = entries[match.first];
        Entry& copy = entries[match.second];
        copy.lesson.withholdSharedTime(
            unlinked[match.first].lesson,
            static_cast<int>(std::chrono::round<std::chrono::seconds>(match.offset).count()));
        const std::string broadcastId = first.lesson.getBroadcastId();
        const std::string copyId = copy.lesson.getBroadcastId();
        if (broadcastId == copyId)
            continue;
        curriculum.warnings.push_back(
            message(R"("%1" is a copy of "%2". Where both have labels, only those of "%2" count)", copy.recording.name,
                    first.recording.name));
        const bool isPinned = first.isPinned || copy.isPinned;
        const std::string channel = first.lesson.channel.empty() ? copy.lesson.channel : first.lesson.channel;
        for (Entry& entry : entries) {
            if (entry.lesson.getBroadcastId() == broadcastId || entry.lesson.getBroadcastId() == copyId) {
                entry.lesson.original = broadcastId;
                entry.lesson.channel = channel;
                entry.isPinned = isPinned;
            }
        }
    }
    return {};
}

} // namespace

Result<Curriculum> Curriculum::read(const Project& project, const std::string& snapshot)
{
    UPROAR_CHECK(refuseAssignment(project));
    UPROAR_TRY(labels, chooseLabels(project, {.snapshot = snapshot}));
    UPROAR_TRY(recordings, project.recordings());
    UPROAR_TRY(roles, project.roles());
    auto byId = byRecordingId(labels.marks);
    Curriculum curriculum{.snapshot = labels.snapshot};
    for (const Recording& recording : recordings) {
        const std::span<const Mark> marks = byId[recording.id];
        if (recording.isLive()) {
            curriculum.warnings.push_back(message("\"%1\" is still being recorded, and was left out", recording.name));
            continue;
        }
        const int seconds = secondsIn(recording.duration());
        const auto count = std::ranges::count_if(
            marks, [](const Mark& mark) { return mark.kind != MarkKind::watched && !mark.isRuling; });
        curriculum.entries.push_back(
            {recording,
             roles[recording.id].isPinned,
             static_cast<int>(count),
             {.recording = recording.id,
              .channel = foldedName(roles[recording.id].channel),
              .teaching = teachingOf(marks, seconds, labels.vote),
              .truth = consensusOf(groundTruthIn({marks.begin(), marks.end()}), seconds, labels.vote)}});
        Lesson& lesson = curriculum.entries.back().lesson;
        lesson.somewhere = weakSpansOf(marks, lesson.teaching);
    }
    std::erase_if(curriculum.entries, [](const Entry& entry) { return entry.lesson.truth.empty(); });
    UPROAR_CHECK(linkDuplicates(project, curriculum));
    return curriculum;
}

void Curriculum::thin(const std::function<bool(const Entry&)>& holds, MediaTime most)
{
    MediaTime total{};
    for (const Entry& entry : entries)
        total += holds(entry) ? entry.recording.duration() : MediaTime{};
    double credit = 0;
    std::erase_if(entries, [&](const Entry& entry) {
        if (!holds(entry) || total <= most)
            return false;
        const bool isKept = credit >= 0;
        credit += toSeconds(entry.recording.duration()) * ((toSeconds(most) / toSeconds(total)) - (isKept ? 1 : 0));
        return !isKept;
    });
}

void Curriculum::thinUnlabelled()
{
    thin([](const Entry& entry) { return !entry.lesson.teaches(); },
         std::chrono::seconds(4 * TrainingSet::mostSegments));
}

void Curriculum::passOverPinned(const Entry& entry, int activeModel)
{
    warnings.push_back(message(hasBothKinds(entry.lesson.truth)
                                   ? "\"%1\" is pinned, but cannot judge model %2, which learned from it before that"
                                   : "\"%1\" is pinned, but has no blind labels to judge by",
                               entry.recording.name, activeModel));
}

Result<> Curriculum::load(const Workspace& workspace, const Senses& senses, const Job& job)
{
    for (std::size_t index = 0; index < entries.size(); ++index) {
        auto& [recording, isPinned, labels, lesson] = entries[index];
        const Job step = job.stepOf(message("Reading %1", recording.name), index, entries.size());
        UPROAR_TRY(chat, workspace.project.chat(recording));
        const auto features = std::make_shared<StreamFeatures>(recording, chat, Listening{senses.words, true},
                                                               senses.backbone, workspace.cache, step);
        const bool looksTwice = senses.flips && features->mirrored && !isPinned;
        Result<> watched = features->action.pass(step.part(0, looksTwice ? 0.5 : 1), [](const Matrix&) {});
        if (watched && looksTwice)
            watched = features->mirrored->pass(step.part(0.5, 1), [](const Matrix&) {});
        if (job.isCancelled())
            return cancelled();
        if (!watched && senses.backbone.kind != Backbone::Kind::motion)
            UPROAR_CHECK(netOf(senses.backbone, step));
        if (!watched)
            warnings.push_back(watched.error().message);
        if (!watched && features->mirrored)
            features->mirroredActionRow = [](int) { return Curve(); };
        for (const Message& warning : features->action.warnings()) {
            if (!std::ranges::contains(warnings, warning))
                warnings.push_back(warning);
        }
        lesson.stream = streams.emplace_back(features);
        if (!entries[index].judges())
            continue;
        Curve& counts = heat[recording.id] = Curve(lesson.truth.size());
        for (const Comment& comment : commentsIn(chat.comments, lesson.whole()))
            ++counts[secondOf(comment.time)];
    }
    std::erase_if(entries, [](const Entry& entry) { return entry.lesson.stream->branches() == Branches{}; });
    return {};
}

Result<> Curriculum::checkIntact() const
{
    for (const auto& stream : streams) {
        UPROAR_CHECK(stream->action.checkIntact());
        if (stream->mirrored)
            UPROAR_CHECK(stream->mirrored->checkIntact());
    }
    return {};
}

std::vector<Lesson> Curriculum::lessonsWhere(const std::function<bool(const Entry&)>& holds) const
{
    std::vector<Lesson> lessons;
    for (const Entry& entry : entries) {
        if (holds(entry))
            lessons.push_back(entry.lesson);
    }
    return lessons;
}

const Recording& Curriculum::recordingOf(const Lesson& lesson) const
{
    return std::ranges::find(entries, lesson.recording, [](const Entry& entry) { return entry.recording.id; })
        ->recording;
}

Result<Detections> Curriculum::detect(const std::optional<ModelVersion>& version, std::span<const Lesson> lessons,
                                      const Workspace& workspace, const Job& job) const
{
    Detections detections;
    for (std::size_t index = 0; index < lessons.size(); ++index) {
        Recording recording = recordingOf(lessons[index]);
        if (!lessons[index].stream->branches().action) // as the lesson has it, if the video could not be read
            recording.video = {.end = recording.video.end, .gaps = recording.video.gaps};
        const Job step = job.stepOf(message("Analysing %1", recording.name), index, lessons.size());
        UPROAR_TRY(analysis, analyzeWith(version, workspace, recording, step));
        detections[recording.id] = detectionOf(std::move(analysis));
    }
    return detections;
}

Result<std::shared_ptr<const WordTable>> chooseWords(const std::string& file, const std::optional<Model>& active,
                                                     const Job& job)
{
    if (file.empty() || file == builtInVectors)
        return file.empty() && active ? active->words : nullptr;
    UPROAR_TRY(table, readWordVectors(file, job));
    return std::make_shared<const WordTable>(std::move(table));
}

Result<> saveRoles(Project& project, const std::map<std::string, Role>& roles, std::map<std::string, Role> before)
{
    UPROAR_CHECK(refuseAssignment(project));
    for (const auto& [recording, role] : roles) {
        if (role != before[recording])
            UPROAR_CHECK(project.setRole(
                recording, {QString::fromStdString(role.channel).simplified().toStdString(), role.isPinned}));
    }
    return {};
}

} // namespace uproar
