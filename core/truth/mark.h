#pragma once

#include "base/time.h"

#include <array>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace uproar {

enum class MarkKind {
    anomaly, // a label
    watched, // watched and unmarked means normal; unwatched means unknown
    somewhere, // a weak label: the span holds an anomaly
};

/// As label tables and project files spell the kinds.
constexpr std::array<std::string_view, 3> markKindNames{"anomaly", "watched", "somewhere"};

[[nodiscard]] constexpr std::string_view nameOf(MarkKind kind)
{
    return markKindNames[std::to_underlying(kind)];
}

/// What one assessor said about a span of one recording: a row of the label table.
struct Mark {
    std::string id; // a UUID
    std::string recording; // its UUID
    std::string assessor; // the name
    MarkKind kind = MarkKind::anomaly;
    TimeSpan span;
    std::string category;
    std::string note;
    bool blind = true; // made without seeing the detector or anyone else's labels
    /// The lead's word, which has no assessor and overrides the vote: `watched` rules a span normal, `anomaly`
    /// anomalous.
    bool isRuling = false;

    friend bool operator==(const Mark&, const Mark&) = default;
};

/// The order of one recording's marks: by time.
[[nodiscard]] inline bool isBefore(const Mark& a, const Mark& b)
{
    return std::tie(a.span, a.assessor, a.kind, a.id) < std::tie(b.span, b.assessor, b.kind, b.id);
}

} // namespace uproar
