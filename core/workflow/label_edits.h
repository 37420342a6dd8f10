#pragma once

#include "store/project.h"

namespace uproar {

/// One step of undo: `after` takes the place of `before`.
struct LabelEdit {
    std::vector<Mark> before;
    std::vector<Mark> after;

    [[nodiscard]] LabelEdit reversed() const { return {after, before}; }
};

/// All of it or none.
[[nodiscard]] Result<> commit(Project& project, const LabelEdit& edit);
/// The same on one recording's sorted marks.
void applyTo(std::vector<Mark>& marks, const LabelEdit& edit);

/// Two labels with the same category and note. `time` must lie inside the label.
[[nodiscard]] LabelEdit splitting(const Mark& label, MediaTime time);
/// Cuts `span` out of each of the marks.
[[nodiscard]] LabelEdit withdrawing(std::span<const Mark> marks, TimeSpan span);

/// Rules `anomalous`, which may be empty, an anomaly, and the rest of `span` normal. Earlier rulings there give way.
[[nodiscard]] LabelEdit ruling(std::span<const Mark> marks, const std::string& recording, TimeSpan span,
                               TimeSpan anomalous);

/// The same for edges of the lead's own: the rest of each disagreement that they touch is ruled normal.
[[nodiscard]] LabelEdit rulingOver(std::span<const Mark> truth, const std::string& recording, TimeSpan anomalous);

} // namespace uproar
