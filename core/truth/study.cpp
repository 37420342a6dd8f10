#include "truth/study.h"

#include "base/span_set.h"

#include <algorithm>

namespace uproar {

std::vector<TimeSpan> spansOf(std::span<const Range> ranges, const std::string& recording)
{
    std::vector<TimeSpan> spans;
    for (const Range& range : ranges) {
        if (range.recording == recording)
            spans.push_back(range.span);
    }
    return united(std::move(spans));
}

std::vector<Mark> cutTo(std::span<const Mark> marks, Side side, std::span<const Range> ranges)
{
    std::vector<Mark> parts;
    for (const std::span<const Mark> own : byRecording(marks)) {
        const std::vector<TimeSpan> spans = spansOf(ranges, own.front().recording);
        for (const Mark& mark : own) {
            for (const TimeSpan part : (side == Side::inside ? within : without)(std::span(&mark.span, 1), spans))
                parts.emplace_back(mark).span = part;
        }
    }
    return parts;
}

std::vector<Mark> withoutLeftOut(std::vector<Mark> marks, const Study& study)
{
    for (const Assessor& assessor : study.assessors) {
        if (assessor.isLeftOut)
            std::erase_if(marks, [&](const Mark& mark) { return mark.assessor == assessor.name; });
    }
    return marks;
}

std::vector<Mark> withoutGlances(std::vector<Mark> marks)
{
    constexpr MediaTime glance = std::chrono::seconds(10);
    std::map<std::string, MediaTime> effort;
    for (const Mark& mark : marks) {
        if (mark.blind)
            effort[mark.assessor] += mark.kind == MarkKind::watched ? mark.span.length() : glance;
    }
    std::erase_if(marks,
                  [&](const Mark& mark) { return mark.blind && !mark.isRuling && effort[mark.assessor] < glance; });
    return marks;
}

bool hasBlindWork(const std::string& assessor, const std::string& recording, std::span<const Mark> marks,
                  std::span<const Range> ranges)
{
    return std::ranges::contains(ranges, recording, &Range::recording)
        || std::ranges::any_of(marks, [&](const Mark& mark) {
               return mark.recording == recording && mark.blind && mark.assessor == assessor;
           });
}

} // namespace uproar
