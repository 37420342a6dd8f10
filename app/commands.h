#pragma once

#include "app/arguments.h"
#include "app/console.h"

namespace uproar {

/// Each has a file of its own. All but the window return what to print.
[[nodiscard]] Result<Report> runChat(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runScan(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runAdd(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runSync(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runWatch(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runAnalyze(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runImport(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runTrain(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runModels(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runEvaluate(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runRecordings(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runNext(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runBackbones(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runExport(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runReview(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runSearch(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runMute(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runLane(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runCache(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runMil(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runBags(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runSetup(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runAssign(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runMerge(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runRelink(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runAgreement(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runSnapshot(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runBackups(const Arguments& arguments, const Job& job);
[[nodiscard]] Result<Report> runRestore(const Arguments& arguments, const Job& job);

/// Those that --recording names, or else those that are finished and pass --channel, --from and --to.
[[nodiscard]] Result<std::vector<Recording>> chosenRecordings(const Project& project, const Arguments& arguments);

/// Returns the exit status.
[[nodiscard]] int runWindow(const Arguments& arguments, char* programName);

} // namespace uproar
