#include "workflow/suggestions.h"

#include "detect/ranker.h"
#include "workflow/analyze.h"
#include "workflow/curriculum.h"
#include "workflow/stored_model.h"

#include <ranges>

namespace uproar {
namespace {

constexpr int stretchSeconds = 300;
constexpr int shortestSeconds = 60;

/// For a logistic model, what a second's label would tell grows with p (1 - p).
std::vector<Suggestion> stretchesOf(const Curriculum::Entry& entry, const Curve& score, float prevalence)
{
    const int seconds = std::min(secondsIn(entry.recording.watchable().end), static_cast<int>(score.size()));
    const Labelling& teaching = entry.lesson.teaching;
    std::vector<Suggestion> stretches;
    for (int first = 0, end = 0; first < seconds; first = std::max(end, first + 1)) {
        double doubt = 0;
        for (end = first; end < std::min(seconds, first + stretchSeconds) && teaching[end] == Consensus::unwatched;
             ++end) {
            const float chance = std::clamp(std::fmax(score[end], 0.0F) * prevalence, 0.0F, 0.95F);
            doubt += chance * (1 - chance);
        }
        if (end - first >= shortestSeconds)
            stretches.push_back(
                {{entry.recording.id, {std::chrono::seconds(first), std::chrono::seconds(end)}}, doubt});
    }
    return stretches;
}

} // namespace

Result<Suggestions> suggestStretches(const Workspace& workspace, std::size_t count, const Job& job)
{
    UPROAR_TRY(curriculum, Curriculum::read(workspace.project, {}));
    UPROAR_TRY(active, activeVersion(workspace.project));
    UPROAR_TRY(model, loadModel(workspace.project, active));
    const float prevalence = model && model->ranker ? model->ranker->prevalence : 0.1F;
    std::erase_if(curriculum.entries, [](const Curriculum::Entry& entry) {
        return entry.isPinned || std::ranges::count(entry.lesson.teaching, Consensus::unwatched) < shortestSeconds;
    });

    Suggestions result;
    std::vector<std::pair<double, Suggestion>> ranked;
    double doubt = 1e-9;
    MediaTime length{};
    for (std::size_t index = 0; index < curriculum.entries.size(); ++index) {
        const Curriculum::Entry& entry = curriculum.entries[index];
        const Job step = job.stepOf(message("Analysing %1", entry.recording.name), index, curriculum.entries.size());
        const Result<Analysis> analysis = analyze(workspace, entry.recording, step);
        if (job.isCancelled())
            return cancelled();
        if (!analysis) {
            result.warnings.push_back(analysis.error().message);
            continue;
        }
        std::vector<Suggestion> stretches = stretchesOf(entry, analysis->score, prevalence);
        std::ranges::stable_sort(stretches, std::greater(), &Suggestion::worth);
        double novelty = 1; // a further stretch of the same recording teaches less
        for (const Suggestion& stretch : stretches) {
            ranked.emplace_back(std::exchange(novelty, 0.85 * novelty) * stretch.worth, stretch);
            doubt += stretch.worth;
            length += stretch.range.span.length();
        }
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
    for (auto& [priority, stretch] : ranked | std::views::take(count)) {
        stretch.worth *= toSeconds(length) / toSeconds(stretch.range.span.length()) / doubt;
        result.stretches.push_back(stretch);
    }
    return result;
}

} // namespace uproar
