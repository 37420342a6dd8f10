#include "workflow/model_files.h"

#include "workflow/model_record.h"
#include "workflow/pairing.h"
#include "workflow/provenance.h"
#include "workflow/stored_model.h"
#include "workflow/workspace.h"

#include <QFileInfo>

namespace uproar {
namespace {

bool mayReplace(const std::string& path)
{
    if (!QFileInfo::exists(QString::fromStdString(path)))
        return true;
    const Result<Project> other = Project::openToRead(path);
    return other && other->recordings() == std::vector<Recording>() && other->setting("exported model") == "yes";
}

} // namespace

Result<ModelVersion> exportModel(const Project& project, std::optional<int> number, const std::string& path)
{
    UPROAR_TRY(versions, project.models());
    const auto chosen = std::ranges::find_if(
        versions, [&](const ModelVersion& version) { return number ? version.number == number : version.isActive; });
    if (chosen == versions.end())
        return number ? failure("%1 has no model %2", project.path(), *number)
                      : failure("%1 has no active model", project.path());
    if (!mayReplace(path) || isSameFile(path, project.path()))
        return failure("%1 exists, and is not an exported model. Choose another name", path);
    UPROAR_TRY(stored, withoutLabels(project, *chosen));
    UPROAR_TRY(file, Project::openCopy({}, Project::IfMissing::create));
    ModelVersion version = *chosen;
    version.isActive = true;
    version.snapshot.clear();
    UPROAR_CHECK(file.add(version, stored));
    UPROAR_CHECK(file.setSetting("exported model", "yes"));
    UPROAR_CHECK(file.saveCopy(path));
    return *chosen;
}

Result<ModelVersion> importModel(Project& project, const std::string& path, const Job& job)
{
    UPROAR_CHECK(refuseAssignment(project));
    UPROAR_TRY(other, Project::openToRead(path));
    UPROAR_TRY(version, activeVersion(other));
    if (!version)
        return failure("%1 has no active model", path);
    UPROAR_CHECK(loadModel(other, version));
    UPROAR_TRY(versions, project.models());
    if (const auto same = std::ranges::find(versions, version->id, &ModelVersion::id); same != versions.end())
        return *same;

    UPROAR_TRY(stored, withoutLabels(other, *version));
    UPROAR_TRY(provenance, Provenance::of(other, version));
    UPROAR_TRY(recordings, project.recordings());
    version->recordings.clear();
    for (const Recording& recording : recordings) {
        if (provenance.find(recording) != nullptr)
            version->recordings.push_back(recording.id);
    }
    ModelRecord record = ModelRecord::of(*version);
    record.origin = ModelRecord::Origin::imported;
    record.parent = 0;
    record.trial = {};
    record.verdict = message("it comes from %1, and has not been tested here", stemOf(path));
    version->record = record.text();
    version->isActive = false;
    version->snapshot.clear();
    return project.add(*version, stored, job);
}

} // namespace uproar
