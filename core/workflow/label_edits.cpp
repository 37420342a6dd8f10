#include "workflow/label_edits.h"

#include "base/span_set.h"
#include "truth/disagreements.h"

namespace uproar {

Result<> commit(Project& project, const LabelEdit& edit)
{
    std::vector<Mark> removed = edit.before;
    std::erase_if(removed, [&](const Mark& mark) { return std::ranges::contains(edit.after, mark.id, &Mark::id); });
    return project.edit(edit.after, removed);
}

void applyTo(std::vector<Mark>& marks, const LabelEdit& edit)
{
    std::erase_if(marks, [&](const Mark& mark) {
        return std::ranges::contains(edit.before, mark.id, &Mark::id)
            || std::ranges::contains(edit.after, mark.id, &Mark::id);
    });
    for (const Mark& mark : edit.after)
        marks.insert(std::ranges::upper_bound(marks, mark, isBefore), mark);
}

LabelEdit splitting(const Mark& label, MediaTime time)
{
    LabelEdit edit{{label}, {label, label}};
    edit.after[0].span.end = time;
    edit.after[1].span.begin = time;
    edit.after[1].id = newId();
    return edit;
}

LabelEdit withdrawing(std::span<const Mark> marks, TimeSpan span)
{
    LabelEdit edit;
    for (const Mark& mark : marks) {
        if (!mark.span.overlaps(span))
            continue;
        edit.before.push_back(mark);
        for (const TimeSpan left : without(std::span(&mark.span, 1), std::span(&span, 1))) {
            Mark& part = edit.after.emplace_back(mark);
            part.id = newId();
            part.span = left;
        }
    }
    return edit;
}

LabelEdit ruling(std::span<const Mark> marks, const std::string& recording, TimeSpan span, TimeSpan anomalous)
{
    std::vector<Mark> earlier;
    std::ranges::copy_if(marks, std::back_inserter(earlier), &Mark::isRuling);
    LabelEdit edit = withdrawing(earlier, span);
    for (const auto& [kind, part] : {std::pair(MarkKind::watched, span), std::pair(MarkKind::anomaly, anomalous)}) {
        if (part.length() > MediaTime{})
            edit.after.push_back({.id = newId(), .recording = recording, .kind = kind, .span = part, .isRuling = true});
    }
    return edit;
}

LabelEdit rulingOver(std::span<const Mark> truth, const std::string& recording, TimeSpan anomalous)
{
    TimeSpan span = anomalous;
    for (const Disagreement& one : disagreementsIn(truth, {})) {
        if (one.span.overlaps(anomalous))
            span = {std::min(span.begin, one.span.begin), std::max(span.end, one.span.end)};
    }
    return ruling(truth, recording, span, anomalous);
}

} // namespace uproar
