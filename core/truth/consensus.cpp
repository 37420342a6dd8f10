#include "truth/consensus.h"

#include "base/span_set.h"

#include <algorithm>
#include <charconv>
#include <set>

namespace uproar {

Result<VoteRule> VoteRule::parse(std::string_view text)
{
    if (text == "majority" || text == "all")
        return VoteRule{text == "all" ? Kind::all : Kind::majority};
    int votes = 1;
    if (text != "any"
        && (std::from_chars(text.begin(), text.end(), votes).ptr != text.end() || text.empty() || text.size() > 3
            || votes < 1))
        return failure("\"%1\" is not a vote rule. Use majority, all, any or a number of votes", excerpt(text));
    return VoteRule{Kind::atLeast, votes};
}

std::string VoteRule::text() const
{
    if (kind == Kind::atLeast)
        return votes == 1 ? "any" : std::to_string(votes);
    return kind == Kind::all ? "all" : "majority";
}

Consensus vote(std::span<const int> opinions, VoteRule rule)
{
    const auto yes = std::ranges::count(opinions, opinion::anomaly);
    const auto no = std::ranges::count(opinions, opinion::normal);
    const auto unsure = std::ranges::count(opinions, opinion::unsure);
    if (yes + no == 0)
        return unsure > 0 ? Consensus::disputed : Consensus::unwatched;
    const auto by = [](bool isAnomaly, bool isNormal) {
        if (isAnomaly)
            return Consensus::anomaly;
        return isNormal ? Consensus::normal : Consensus::disputed;
    };
    if (rule.kind == VoteRule::Kind::atLeast)
        return by(yes >= rule.votes, (yes == 0 || yes + no >= rule.votes) && yes + unsure < rule.votes);
    return rule.kind == VoteRule::Kind::all ? by(no == 0, true) : by(yes > no, no > yes + unsure);
}

Track consensusTrack(std::span<const Mark> marks, VoteRule rule, MediaTime bin)
{
    std::map<std::string, Rating> ratings = ratingsOf(marks);
    ratings.try_emplace({}); // the rulings come first
    const std::vector<TimeSpan>& ruled = ratings.begin()->second.seen;
    std::vector<TimeSpan> found;
    for (const auto& [name, rating] : ratings)
        found.insert(found.end(), rating.labelled.begin(), rating.labelled.end());
    found = united(std::move(found));
    std::vector<Track> tracks;
    tracks.reserve(ratings.size());
    for (auto& [name, rating] : ratings) {
        if (!name.empty()) { // before binning, so that a ruling holds however little of a bin it covers
            rating.labelled = without(rating.labelled, ruled);
            // A weak label abstains where someone else has found the place.
            std::vector<TimeSpan> settled = rating.unsure;
            std::erase_if(settled, [&](TimeSpan span) { return overlapping(found, span).empty(); });
            rating.seen = without(rating.seen, settled);
            rating.unsure = without(without(rating.unsure, settled), ruled);
        }
        tracks.push_back(opinionsOf(rating, bin));
    }

    Track consensus;
    sweep(tracks, [&](TimeSpan span, std::span<const int> opinions) {
        const Consensus voted = vote(opinions.subspan(1), rule);
        const bool isRuled = opinions[0] == opinion::anomaly || voted == Consensus::unwatched;
        const int value = std::to_underlying(isRuled ? vote(opinions.first(1), {}) : voted);
        if (!consensus.empty() && consensus.back().value == value && consensus.back().span.end == span.begin)
            consensus.back().span.end = span.end;
        else
            consensus.push_back({span, value});
    });
    return consensus;
}

std::vector<Consensus> consensusOf(std::span<const Mark> marks, int seconds, VoteRule rule)
{
    std::vector<Consensus> consensus(static_cast<std::size_t>(seconds), Consensus::unwatched);
    const auto at = [&](MediaTime time) { return consensus.begin() + std::clamp(secondOf(time), 0, seconds); };
    for (const Run& run : consensusTrack(marks, rule))
        std::fill(at(run.span.begin), at(run.span.end), static_cast<Consensus>(run.value));
    return consensus;
}

std::vector<Mark> consensusMarks(std::span<const Mark> marks, VoteRule rule, MediaTime bin, const std::string& name)
{
    std::vector<Mark> agreed;
    std::size_t watched = 0; // the latest watched span's place
    for (const Run& run : consensusTrack(marks, rule, bin)) {
        const auto value = static_cast<Consensus>(run.value);
        if (value == Consensus::disputed)
            continue;
        Mark mark{.recording = marks.front().recording, .assessor = name, .kind = MarkKind::watched, .span = run.span};
        if (!agreed.empty() && agreed[watched].span.end == run.span.begin) {
            agreed[watched].span.end = run.span.end;
        } else {
            watched = agreed.size();
            agreed.push_back(mark);
        }
        mark.kind = MarkKind::anomaly;
        if (value == Consensus::anomaly)
            agreed.push_back(mark);
    }
    return agreed;
}

Labelling teachingOf(std::span<const Mark> marks, int seconds, VoteRule rule)
{
    Labelling teaching = consensusOf(marks, seconds, rule);
    const std::vector<Mark> blind = groundTruthIn({marks.begin(), marks.end()});
    if (blind.size() == marks.size())
        return teaching;
    const Labelling truth = consensusOf(blind, seconds, rule);
    const Labelling majority = consensusOf(marks, seconds);
    for (int second = 0; second < seconds; ++second) {
        if (truth[second] == Consensus::unwatched)
            teaching[second] = majority[second];
    }
    return teaching;
}

std::vector<TimeSpan> weakSpansOf(std::span<const Mark> marks, const Labelling& teaching)
{
    const auto at
        = [&](int second) { return teaching.begin() + std::clamp(second, 0, static_cast<int>(teaching.size())); };
    std::set<TimeSpan> spans;
    for (const Mark& mark : marks) {
        if (mark.kind != MarkKind::somewhere)
            continue;
        const std::span seconds(at(secondOf(mark.span.begin)), at(secondsIn(mark.span.end)));
        if (std::ranges::count(seconds, Consensus::normal) < std::ssize(seconds))
            spans.insert({std::chrono::seconds(seconds.data() - teaching.data()),
                          std::chrono::seconds(seconds.data() - teaching.data() + std::ssize(seconds))});
    }
    return {spans.begin(), spans.end()};
}

std::vector<TimeSpan> eventsIn(std::span<const Consensus> labelling)
{
    std::vector<TimeSpan> events;
    for (int second = 0; second < std::ssize(labelling); ++second) {
        if (labelling[second] != Consensus::anomaly)
            continue;
        if (second == 0 || labelling[second - 1] != Consensus::anomaly)
            events.push_back({std::chrono::seconds(second), {}});
        events.back().end = std::chrono::seconds(second + 1);
    }
    return events;
}

} // namespace uproar
