#include "workflow/coverage.h"

#include "base/span_set.h"

using namespace std::chrono_literals;

namespace uproar {

MediaTime Coverage::assignedTime() const
{
    return coveredTime(assigned);
}

MediaTime Coverage::seenTime() const
{
    return assignedTime() - coveredTime(unseen);
}

Coverage coverageOf(const Recording& recording, std::span<const Range> ranges, std::span<const Mark> marks)
{
    Coverage coverage{recording.id, ranges.empty() ? united({recording.watchable()}) : spansOf(ranges, recording.id)};
    coverage.assigned = without(coverage.assigned, recording.gaps());
    std::vector<TimeSpan> seen;
    for (const Mark& mark : marks) {
        if (mark.kind != MarkKind::somewhere)
            seen.push_back(mark.span);
    }
    coverage.unseen = without(coverage.assigned, united(std::move(seen)));
    std::erase_if(coverage.unseen, [](TimeSpan gap) { return gap.length() < 500ms; });
    return coverage;
}

std::vector<Coverage> coverageOf(std::span<const Recording> recordings, std::span<const Range> ranges,
                                 std::span<const Mark> marks)
{
    auto byId = byRecordingId(marks);
    std::vector<Coverage> coverages;
    for (const Recording& recording : recordings)
        coverages.push_back(coverageOf(recording, ranges, byId[recording.id]));
    return coverages;
}

Result<std::vector<Coverage>> coverageOf(const Project& project, const std::string& assessor)
{
    UPROAR_TRY(recordings, project.recordings());
    UPROAR_TRY(ranges, project.rangesOf(assessor));
    UPROAR_TRY(marks, project.marks({.assessor = assessor}));
    return coverageOf(recordings, ranges, marks);
}

std::optional<std::string> nextRecordingFor(const Project& project, const std::string& assessor,
                                            const std::string& last)
{
    std::vector<Coverage> open = coverageOf(project, assessor).value_or(std::vector<Coverage>());
    std::erase_if(open, std::mem_fn(&Coverage::isFinished));
    if (open.empty())
        return std::nullopt;
    return std::ranges::contains(open, last, &Coverage::recording) ? last : open.front().recording;
}

std::optional<Range> nextUnseen(std::span<const Coverage> coverages, const std::string& current, MediaTime time)
{
    std::optional<Range> first;
    bool isPast = false;
    for (const Coverage& coverage : coverages) {
        for (const TimeSpan gap : coverage.unseen) {
            if (isPast || (coverage.recording == current && gap.end > time))
                return Range{coverage.recording, gap};
            first = first.value_or(Range{coverage.recording, gap});
        }
        isPast = isPast || coverage.recording == current;
    }
    return first;
}

} // namespace uproar
