#include "workflow/train.h"
#include "app/commands.h"

using namespace Qt::StringLiterals;

namespace uproar {

Result<Report> runTrain(const Arguments& arguments, const Job& job)
{
    const auto start = std::chrono::steady_clock::now();
    UPROAR_TRY(workspace, Workspace::open(arguments.project));
    UPROAR_TRY(trained, train(workspace, {arguments.training, arguments.incremental, arguments.untested}, job));
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    const ModelVersion& version = trained.version;
    Report report{.json = {{u"model"_s, version.number},
                           {u"activated"_s, trained.isNew && version.isActive},
                           {u"seconds"_s, seconds},
                           {u"segments"_s, version.segments},
                           {u"held_out_loss"_s, version.heldOutLoss},
                           {u"test"_s, trained.isNew ? ModelRecord::of(version).json()[u"test"] : QJsonValue()},
                           {u"reason"_s, text(trained.verdict.text())}},
                  .lines = {message("No model was made: %1", trained.verdict).shown()},
                  .warnings = trained.warnings};
    if (!trained.isNew)
        return report;
    report.lines = {
        message("Trained model %1 in %2 s. %3", version.number, seconds, ModelRecord::of(version).settings()).shown(),
        message(version.isActive ? "It is now active: %1"
                                 : "It was not activated: %1. \"uproar models --use %2\" switches to it all the same",
                trained.verdict, version.number)
            .shown()};
    return report;
}

} // namespace uproar
