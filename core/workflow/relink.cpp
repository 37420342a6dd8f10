#include "workflow/relink.h"

#include "media/video_file.h"
#include "workflow/paths.h"
#include "workflow/sources.h"

#include <QFileInfo>

namespace uproar {

bool isVideoMissing(const Recording& recording)
{
    return !std::ranges::all_of(recording.video.files(), [](const FilePart& file) {
        return QFileInfo::exists(QString::fromStdString(file.path));
    });
}

Result<std::vector<Recording>> relink(Project& project, std::span<const std::string> files, const Job& job)
{
    UPROAR_TRY(recordings, project.recordings());
    std::multimap<std::string, Recording*> wanted;
    for (Recording& recording : recordings) {
        if (!recording.video.exists() || recording.isLive() || checkVideo(recording.video))
            continue;
        UPROAR_TRY(prints, project.fingerprintsOf(recording.id));
        for (const FilePart& part : recording.video.parts)
            prints.push_back(part.fingerprint);
        for (const std::string& print : prints)
            wanted.emplace(print, &recording);
    }

    std::vector<Recording> linked;
    double done = 0;
    for (const std::string& file : files) {
        job.report(message("Looking for videos"), done++ / static_cast<double>(files.size()));
        if (job.isCancelled())
            return cancelled();
        if (wanted.empty())
            continue;
        const std::string print = videoFingerprint(file).value_or("");
        for (auto found = wanted.find(print); found != wanted.end(); found = wanted.find(print)) {
            Recording* recording = wanted.extract(found).mapped();
            if (!moveFile(recording->video, print, file)) { // another copy that it has had, on that copy's own clock
                UPROAR_TRY(info, probeVideo(file));
                recording->video = {absolutePathOf(file),
                                    print,
                                    info.duration > MediaTime{} ? info.duration : recording->video.end,
                                    {},
                                    recording->video.gaps};
            }
            UPROAR_CHECK(project.save(*recording));
            if (!checkVideo(recording->video))
                continue; // more parts are missing
            linked.push_back(*recording);
            std::erase_if(wanted, [&](const auto& entry) { return entry.second == recording; });
        }
    }
    return linked;
}

Result<Recording> useCopy(Project& project, Recording recording, const std::string& path, const Job& job)
{
    if (!recording.video.exists())
        return failure("\"%1\" has no video of which %2 could be a copy", recording.name, path);
    std::vector<Message> warnings;
    UPROAR_TRY(copy, examineVideo(path, job, warnings));
    if (std::chrono::abs(copy.end - recording.video.end) > std::chrono::seconds(1))
        return failure("%1 lasts %2 and the video of \"%3\" %4, so labels would land in the wrong place", path,
                       clockText(copy.end, Precision::milliseconds), recording.name,
                       clockText(recording.video.end, Precision::milliseconds));
    copy.gaps = recording.video.gaps; // an encoder fills them with a still picture
    recording.video = copy;
    return project.save(recording);
}

} // namespace uproar
