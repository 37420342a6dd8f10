#include "workflow/analysis_bytes.h"

namespace uproar {
namespace {

/// Walks an analysis's fields in one fixed order, for writing and for reading alike. `move` transfers raw bytes.
template <class Move>
struct Walk {
    Move move;

    template <class T>
        requires std::is_trivially_copyable_v<T>
    void field(T& value)
    {
        move(&value, sizeof value);
    }

    template <std::ranges::contiguous_range List>
    void field(List& list)
    {
        std::uint64_t size = list.size();
        field(size);
        list.resize(size);
        for (auto& item : list)
            field(item);
    }

    void field(Message& value) { fields(value.pattern, value.arguments, value.isVerbatim); }
    void field(Moment& value)
    {
        fields(value.span, value.eruption, value.score, value.kind, value.reason, value.typicalComment);
    }
    void field(Analysis& value)
    {
        fields(value.reI, value.reA, value.reIA, value.score, value.omega, value.threshold, value.moments,
               value.driftTests, value.driftTrigger, value.isComplete, value.warnings, value.weak, value.candidates,
               value.excludedSpans);
    }

    void fields(auto&... values) { (field(values), ...); }
};

} // namespace

std::string bytesOf(const Analysis& analysis)
{
    std::string bytes;
    Analysis copy = analysis;
    Walk{[&](const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); }}.field(copy);
    return bytes;
}

Analysis analysisFrom(const std::string& bytes)
{
    Analysis analysis;
    std::size_t at = 0;
    Walk{[&](void* data, std::size_t size) { at += bytes.copy(static_cast<char*>(data), size, at); }}.field(analysis);
    return analysis;
}

} // namespace uproar
