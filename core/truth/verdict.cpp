#include "truth/verdict.h"

#include <algorithm>
#include <functional>

namespace uproar {
namespace {

/// Shared time over the shorter one's, or 0.
double shareOfShorter(TimeSpan a, TimeSpan b)
{
    return a.overlaps(b)
        ? toSeconds(std::min(a.end, b.end) - std::max(a.begin, b.begin)) / toSeconds(std::min(a.length(), b.length()))
        : 0;
}

/// From 0.5 on, they are the same moment. The eruption counts most, since it follows from the chat and not the model.
double likenessOf(const Moment& a, const Moment& b)
{
    const double heard = shareOfShorter(a.eruption, b.eruption);
    return heard >= 0.5 ? 1 + heard : shareOfShorter(a.span, b.span);
}

std::vector<Verdict> standing(std::span<const Verdict> newestFirst)
{
    std::vector<Verdict> verdicts;
    for (const Verdict& verdict : newestFirst) {
        if (!std::ranges::contains(verdicts, verdict.moment.eruption,
                                   [](const Verdict& newer) { return newer.moment.eruption; }))
            verdicts.push_back(verdict);
    }
    std::erase_if(verdicts, std::mem_fn(&Verdict::isBlank));
    return verdicts;
}

} // namespace

std::vector<ReviewItem> reviewOf(const std::string& recording, std::span<const Moment> moments,
                                 std::span<const Verdict> verdicts, std::span<const Moment> candidates)
{
    std::vector<ReviewItem> items;
    for (const Moment& moment : moments)
        items.push_back({{.recording = recording, .moment = moment}, static_cast<int>(items.size()) + 1});
    for (const Moment& candidate : candidates)
        items.push_back({{.recording = recording, .moment = candidate}, 0, true});

    std::vector<Verdict> said = standing(verdicts);
    std::vector<std::tuple<double, std::size_t, std::size_t>> pairs; // the likest first
    for (std::size_t verdict = 0; verdict < said.size(); ++verdict) {
        if (said[verdict].isOwn())
            continue;
        for (std::size_t item = 0; item < items.size(); ++item) {
            if (const double likeness = likenessOf(said[verdict].moment, items[item].moment); likeness >= 0.5)
                pairs.emplace_back(-likeness, verdict, item);
        }
    }
    std::ranges::sort(pairs);
    for (const auto& [likeness, verdict, item] : pairs) {
        if (said[verdict].id.empty() || !items[item].id.empty())
            continue;
        Moment detected = std::move(items[item].moment);
        detected.span = said[verdict].moment.span;
        static_cast<Verdict&>(items[item]) = std::exchange(said[verdict], {});
        items[item].moment = std::move(detected);
    }
    std::ranges::sort(said, {}, [](const Verdict& verdict) { return verdict.moment.span; });
    for (Verdict& verdict : said) {
        if (!verdict.id.empty())
            items.push_back({std::move(verdict)});
    }
    std::ranges::stable_partition(items, std::not_fn(&ReviewItem::isCandidate));
    return items;
}

bool isAmongBest(const ReviewItem& item, int count)
{
    return (item.rank > 0 && item.rank <= count) || item.decision == Decision::kept
        || (item.decision == Decision::open && !item.isBlank());
}

std::vector<Mark> marksFrom(std::span<const Verdict> verdicts)
{
    std::vector<Mark> marks;
    for (const Verdict& verdict : standing(verdicts)) {
        if (verdict.decision == Decision::kept || verdict.decision == Decision::rejected)
            marks.push_back({.id = verdict.id,
                             .recording = verdict.recording,
                             .assessor = verdict.author,
                             .kind = verdict.decision == Decision::kept ? MarkKind::anomaly : MarkKind::watched,
                             .span = verdict.moment.span,
                             .blind = false});
    }
    return marks;
}

} // namespace uproar
