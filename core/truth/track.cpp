#include "truth/track.h"

#include "base/span_set.h"

#include <algorithm>
#include <ranges>

namespace uproar {
namespace {

std::vector<TimeSpan> allBinsTouched(std::vector<TimeSpan> spans, MediaTime bin)
{
    for (TimeSpan& span : spans)
        span = binsTouched(span, bin);
    return united(std::move(spans));
}

std::vector<TimeSpan> binsHalfCovered(std::span<const TimeSpan> spans, MediaTime bin)
{
    std::vector<TimeSpan> bins;
    for (const TimeSpan span : spans) {
        const TimeSpan touched = binsTouched(span, bin);
        bins.push_back({touched.begin + bin, touched.end - bin});
    }
    std::map<MediaTime, MediaTime> covered; // of the bins in which a span begins or ends
    for (const TimeSpan span : spans) {
        const TimeSpan touched = binsTouched(span, bin);
        covered[touched.begin] += std::min(span.end, touched.begin + bin) - span.begin;
        if (touched.length() > bin)
            covered[touched.end - bin] += span.end - (touched.end - bin);
    }
    for (const auto& [begin, time] : covered) {
        if (2 * time >= bin)
            bins.push_back({begin, begin + bin});
    }
    return united(std::move(bins));
}

} // namespace

std::map<std::string, Rating> ratingsOf(std::span<const Mark> marks)
{
    std::map<std::string, Rating> ratings;
    for (const Mark& mark : marks) {
        Rating& rating = ratings[mark.assessor];
        if (mark.kind != MarkKind::somewhere)
            rating.seen.push_back(mark.span);
        if (mark.kind == MarkKind::anomaly)
            rating.labelled.push_back(mark.span);
    }
    for (auto& [name, rating] : ratings)
        rating.labelled = united(std::move(rating.labelled));
    for (const Mark& mark : marks) {
        if (mark.kind == MarkKind::somewhere && overlapping(ratings[mark.assessor].labelled, mark.span).empty())
            ratings[mark.assessor].unsure.push_back(mark.span);
    }
    for (auto& [name, rating] : ratings) {
        rating.seen = united(std::move(rating.seen));
        rating.unsure = united(std::move(rating.unsure));
    }
    return ratings;
}

std::vector<std::span<const Mark>> byRecording(std::span<const Mark> marks)
{
    std::vector<std::span<const Mark>> groups;
    const auto together = [](const Mark& a, const Mark& b) { return a.recording == b.recording; };
    for (const auto group : marks | std::views::chunk_by(together))
        groups.emplace_back(group);
    return groups;
}

std::map<std::string, std::span<const Mark>> byRecordingId(std::span<const Mark> marks)
{
    std::map<std::string, std::span<const Mark>> groups;
    for (const std::span<const Mark> own : byRecording(marks))
        groups[own.front().recording] = own;
    return groups;
}

std::vector<Mark> groundTruthIn(std::vector<Mark> marks)
{
    std::erase_if(marks, [](const Mark& mark) { return !mark.blind && !mark.isRuling; });
    return marks;
}

TimeSpan binsTouched(TimeSpan span, MediaTime bin)
{
    return {span.begin / bin * bin, (span.end + bin - MediaTime(1)) / bin * bin};
}

Track opinionsOf(const Rating& rating, MediaTime bin)
{
    const std::vector<TimeSpan> anomalous = allBinsTouched(rating.labelled, bin);
    const std::vector<TimeSpan> unsure = without(allBinsTouched(rating.unsure, bin), anomalous);
    Track track;
    const auto add = [&](std::span<const TimeSpan> spans, int value) {
        for (const TimeSpan span : spans)
            track.push_back({span, value});
    };
    add(anomalous, opinion::anomaly);
    add(unsure, opinion::unsure);
    add(without(without(binsHalfCovered(rating.seen, bin), anomalous), unsure), opinion::normal);
    std::ranges::sort(track, {}, &Run::span);
    return track;
}

void sweep(std::span<const Track> tracks, const std::function<void(TimeSpan, std::span<const int>)>& visit)
{
    std::vector<std::span<const Run>> ahead(tracks.begin(), tracks.end());
    std::vector<int> values(tracks.size());
    for (MediaTime now = MediaTime::min(); now != MediaTime::max();) {
        MediaTime next = MediaTime::max();
        bool hasAny = false;
        for (std::size_t index = 0; index < ahead.size(); ++index) {
            std::span<const Run>& runs = ahead[index];
            if (!runs.empty() && runs.front().span.end <= now)
                runs = runs.subspan(1);
            const bool isInside = !runs.empty() && runs.front().span.begin <= now;
            values[index] = isInside ? runs.front().value : opinion::unwatched;
            if (!runs.empty())
                next = std::min(next, isInside ? runs.front().span.end : runs.front().span.begin);
            hasAny = hasAny || isInside;
        }
        if (hasAny)
            visit({now, next}, values);
        now = next;
    }
}

} // namespace uproar
